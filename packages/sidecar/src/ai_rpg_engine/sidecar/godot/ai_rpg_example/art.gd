extends RefCounted
## Everything on the board, drawn from polygons. Replace these with your own sprites.

const TILE := Vector2(256, 128)
const NIGHT := Color("0d1020")
const PAPER := Color("efe6d2")
const GOLD := Color("f0b95a")
const FRIEND := Color("6fb7b0")
const FOE := Color("d2574d")
const STONES: Array[Color] = [Color("8b8496"), Color("9a8c7c"), Color("7b8c98"), Color("84917f")]


static func to_screen(cell: Vector2) -> Vector2:
	return Vector2(cell.x - cell.y, cell.x + cell.y) * TILE / 2


static func diamond(cell: Vector2, size: float) -> PackedVector2Array:
	var middle := to_screen(cell)
	var half := TILE * size / 2
	return [middle - Vector2(0, half.y), middle + Vector2(half.x, 0), middle + Vector2(0, half.y), middle - Vector2(half.x, 0)]


## A floor of [param size] by [param size] tiles. [param seen] runs from 0, lost in the dark, to 1.
static func slab(on: CanvasItem, cell: Vector2, size: float, zone: Dictionary, seen: float) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = hash(zone.id)
	var light := clampf(0.7 + 0.06 * zone.get("light", 4.0), 0.7, 1.0)
	var stone := NIGHT.lerp(STONES[dice.randi() % STONES.size()], seen * light)
	var top := diamond(cell, size)
	for face: Array in [[top[3], top[2], 0.45], [top[2], top[1], 0.62]]:
		var shade := stone.lerp(NIGHT, face[2])
		var drop := Vector2(0, 30 * size + 14)
		on.draw_polygon([face[0], face[1], face[1] + drop, face[0] + drop], [shade, shade, Color(shade, 0), Color(shade, 0)])
		on.draw_line(face[0] + Vector2(0, 18), face[1] + Vector2(0, 18), Color(NIGHT, 0.35), 2, true)
	on.draw_colored_polygon(top, stone.lerp(NIGHT, 0.55))
	for at in int(size * size):
		var tile := cell + Vector2(at % int(size), floorf(at / size)) - Vector2.ONE * (size - 1) / 2
		for corner: Vector2 in [Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)]:
			var flag := diamond(tile + corner * 0.243, 0.468)
			var color := stone.lerp(NIGHT, dice.randf() * 0.2)
			on.draw_colored_polygon(flag, color)
			on.draw_polyline([flag[3], flag[0], flag[1]], color.lightened(0.12 * seen), 1.5, true)
			on.draw_polyline([flag[1], flag[2], flag[3]], color.darkened(0.15), 1.5, true)
			if dice.randf() < 0.2:
				var bend := to_screen(tile + corner * 0.243) + Vector2(dice.randf_range(-20, 20), dice.randf_range(-8, 8))
				on.draw_polyline([flag[0].lerp(flag[1], dice.randf()), bend, bend + Vector2(-22, 3)], color.darkened(0.25), 1, true)
	on.draw_polyline([top[3], top[2], top[1]], stone.lightened(0.15 * seen), 2, true)


static func signpost(on: CanvasItem, cell: Vector2, size: float, zone: Dictionary, pointed: bool) -> void:
	if pointed:
		var edge := diamond(cell, size)
		on.draw_colored_polygon(edge, Color(GOLD, 0.08))
		on.draw_polyline(edge + edge.slice(0, 1), Color(GOLD, 0.8), 3, true)
	words(on, to_screen(cell) + Vector2(0, 6), zone.name, 27, GOLD if pointed else Color(PAPER, 0.85))
	if zone.get("unexplored"):
		words(on, to_screen(cell) + Vector2(0, 33), "unexplored", 18, Color(PAPER, 0.5))


static func brazier(on: CanvasItem, foot: Vector2) -> void:
	_block(on, foot, 0.2, 12)
	_block(on, foot - Vector2(0, 12), 0.13, 62)
	_block(on, foot - Vector2(0, 74), 0.19, 9)
	var fire := foot - Vector2(0, 92)
	var flicker := sin(Time.get_ticks_msec() / 90.0 + foot.x) * 2.0
	glow(on, fire, Vector2.ONE * (95 + flicker * 2), Color(1.0, 0.62, 0.25, 0.4))
	for flame: Array in [[9.0, Color("f08a3c")], [5.0, Color("ffe9a8")]]:
		var width: float = flame[0]
		on.draw_circle(fire, width, flame[1], true, -1, true)
		on.draw_colored_polygon([fire + Vector2(-width, -1), fire + Vector2(flicker, -width * 3), fire + Vector2(width, -1)], flame[1])


static func person(on: CanvasItem, at: Vector2, who: Dictionary, cloak: Color, facing: Vector2, walking: bool) -> void:
	var resources: Dictionary = who.get("resources", {})
	var hp: float = resources.get("hp", 1.0)
	glow(on, at, Vector2(62, 31), Color(NIGHT, 0.85))
	if hp <= 0:
		on.draw_set_transform(at, 0, Vector2(1, 0.45))
		on.draw_circle(Vector2.ZERO, 32, cloak.lerp(NIGHT, 0.6), true, -1, true)
		on.draw_circle(Vector2(34, -8), 17, cloak.lerp(NIGHT, 0.45), true, -1, true)
		on.draw_set_transform(Vector2.ZERO)
		return
	var ahead := facing.normalized()
	var wedge := [ahead * 0.4, ahead * 0.26 + ahead.orthogonal() * 0.08, ahead * 0.26 - ahead.orthogonal() * 0.08]
	on.draw_set_transform(at)
	on.draw_colored_polygon(wedge.map(to_screen), Color(cloak, 0.85))
	on.draw_set_transform(at - Vector2(0, absf(sin(Time.get_ticks_msec() / 90.0)) * 7 if walking else 0.0))
	var robe := PackedVector2Array([
		Vector2(-11, -80), Vector2(-21, -66), Vector2(-30, -2), Vector2(-17, 8), Vector2(0, 11),
		Vector2(17, 8), Vector2(30, -2), Vector2(21, -66), Vector2(11, -80),
	])
	on.draw_colored_polygon(robe, cloak.darkened(0.12))
	on.draw_colored_polygon(robe.slice(4) + PackedVector2Array([Vector2(4, -70)]), cloak.darkened(0.38))
	on.draw_polyline(robe, cloak.darkened(0.65), 2, true)
	on.draw_polyline([Vector2(-24, -42), Vector2(0, -35), Vector2(24, -42)], cloak.darkened(0.62), 4, true)
	var head := Vector2(0, -90)
	on.draw_circle(head, 20, cloak.darkened(0.65), true, -1, true)
	on.draw_circle(head, 18, cloak, true, -1, true)
	var look := to_screen(ahead).normalized()
	if look.y > -0.25:
		var face := head + Vector2(look.x * 6, 2)
		on.draw_circle(face, 11.5, NIGHT, true, -1, true)
		for eye: float in [-4.0, 4.0]:
			on.draw_circle(face + Vector2(eye + look.x * 2, 0), 1.8, cloak.lightened(0.7), true, -1, true)
	words(on, Vector2(0, -130), who.name, 21, PAPER)
	if resources.get("maxHp", 0.0) > 0:
		on.draw_rect(Rect2(-28, -123, 56, 7), NIGHT)
		on.draw_rect(Rect2(-27, -122, 54 * minf(1.0, hp / resources.maxHp), 5), cloak)
	on.draw_set_transform(Vector2.ZERO)


static func glow(on: CanvasItem, at: Vector2, radii: Vector2, color: Color) -> void:
	var clear := Color(color, 0)
	for step in 24:
		var rim := [step, step + 1].map(func(turn: int) -> Vector2: return at + Vector2.from_angle(TAU * turn / 24) * radii)
		on.draw_primitive([at, rim[0], rim[1]], [color, clear, clear], [])


static func words(on: CanvasItem, at: Vector2, text: String, size: int, color: Color) -> void:
	var left := at - Vector2(300, 0)
	on.draw_string_outline(ThemeDB.fallback_font, left, text, HORIZONTAL_ALIGNMENT_CENTER, 600, size, 8, Color(NIGHT, 0.7))
	on.draw_string(ThemeDB.fallback_font, left, text, HORIZONTAL_ALIGNMENT_CENTER, 600, size, color)


static func _block(on: CanvasItem, foot: Vector2, size: float, height: float) -> void:
	var base := Transform2D(0, foot) * diamond(Vector2.ZERO, size)
	var top := Transform2D(0, Vector2(0, -height)) * base
	on.draw_colored_polygon([base[3], base[2], top[2], top[3]], Color("6c6472"))
	on.draw_colored_polygon([base[2], base[1], top[1], top[2]], Color("454256"))
	on.draw_colored_polygon(top, Color("b09a84"))
