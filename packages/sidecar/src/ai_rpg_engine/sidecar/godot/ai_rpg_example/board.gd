extends Node2D
## The current zone and its neighbours, on 2:1 dimetric tiles. The simulation has no cells: the layout is made up here.

const Art := preload("art.gd")

const TILE := Art.TILE
## In tiles: the width of the current zone and of a neighbour, and how far off a bridge and a neighbour lie.
const HERE := 4.0
const THERE := 2.0
const BRIDGE := HERE / 2 + 0.5
const PITCH := HERE / 2 + 1 + THERE / 2
## Where neighbours go. Doors beyond these eight are on the plaque only.
const SIDES: Array[Vector2i] = [
	Vector2i(0, -1), Vector2i(1, 0), Vector2i(-1, 0), Vector2i(0, 1),
	Vector2i(1, -1), Vector2i(-1, 1), Vector2i(-1, -1), Vector2i(1, 1),
]
const SPOTS: Array[Vector2] = [
	Vector2(-0.95, 0.6), Vector2(0.6, -0.95), Vector2(-1.3, -1.1), Vector2(1.2, 1.45),
	Vector2(-1.5, 1.5), Vector2(1.5, -1.5), Vector2(0.0, 1.2), Vector2(1.2, 0.0),
]
const TILES_A_SECOND := 4.0

var zone_id := ""
## In tiles from the middle of the zone.
var hero_at := Vector2.ZERO
var facing := Vector2(1, 0)
## The side that each neighbour lies on.
var sides: Dictionary[String, Vector2i] = {}

var _place := {}
var _layouts := {}
var _goal := Vector2.ZERO
var _pointed := ""
var _centre := Vector2.ZERO
var _bounds := Rect2(-TILE * 3, TILE * 6)
var _figures := Node2D.new()


static func to_cell(point: Vector2) -> Vector2:
	return Vector2(point.y / TILE.y + point.x / TILE.x, point.y / TILE.y - point.x / TILE.x)


func _ready() -> void:
	# The floor is drawn once for each change, and what moves on it is drawn every frame.
	add_child(_figures)
	_figures.draw.connect(_draw_figures)


func _process(delta: float) -> void:
	hero_at = hero_at.move_toward(_goal, TILES_A_SECOND * delta)
	_centre = _centre.lerp(_bounds.get_center(), 1.0 - exp(-6.0 * delta))
	_figures.queue_redraw()


func fit(area: Rect2) -> void:
	var zoom := clampf(minf(area.size.x / _bounds.size.x, area.size.y / _bounds.size.y), 0.1, 1.0)
	scale = scale.lerp(Vector2.ONE * zoom, 1.0 - exp(-6.0 * get_process_delta_time()))
	position = area.get_center() - _centre * scale


func show_place(place: Dictionary) -> void:
	var came_from := zone_id
	var way: Vector2i = sides.get(place.zone.id, Vector2i.ZERO)
	_place = place
	zone_id = place.zone.id
	_lay_out(came_from, -way)
	if zone_id != came_from:
		_centre -= Art.to_screen(way * PITCH)
		hero_at = -way * BRIDGE
		_goal = Vector2.ZERO
	_bounds = Rect2(-TILE * HERE / 2, TILE * HERE).grow_side(SIDE_TOP, 80)
	for side: Vector2i in sides.values():
		_bounds = _bounds.merge(Rect2(Art.to_screen(side * PITCH) - TILE * THERE / 2, TILE * THERE))
	queue_redraw()


## Highlights the zone under a point, and returns its id, or "".
func point_at(point: Vector2) -> String:
	var cell := to_cell(point)
	_pointed = zone_id if _square(Vector2.ZERO, HERE).has_point(cell) else ""
	for id in sides:
		if _square(sides[id] * PITCH, THERE).has_point(cell) or _square(sides[id] * BRIDGE, 1).has_point(cell):
			_pointed = id
	return _pointed


func walk_to(point: Vector2) -> void:
	_goal = to_cell(point).clampf(0.3 - HERE / 2, HERE / 2 - 0.3)
	if _goal != hero_at:
		facing = hero_at.direction_to(_goal)


func face_door(id: String) -> void:
	if id in sides:
		_goal = hero_at
		facing = hero_at.direction_to(sides[id] * BRIDGE)


# A zone keeps its layout between visits, and the way back starts behind you.
func _lay_out(came_from: String, behind: Vector2i) -> void:
	var kept: Dictionary = _layouts.get_or_add(zone_id, {came_from: behind} if behind else {})
	sides = {}
	for door: Dictionary in _place.doors:
		var free := SIDES.filter(func(side: Vector2i) -> bool: return side not in kept.values())
		if door.id not in kept and free:
			kept[door.id] = free[0]
		if door.id in kept:
			sides[door.id] = kept[door.id]


static func _square(middle: Vector2, size: float) -> Rect2:
	return Rect2(middle, Vector2.ZERO).grow(size / 2)


func _draw() -> void:
	if not _place:
		return
	Art.glow(self, Vector2(0, 80), Vector2(1300, 760), Color("2c3566", 0.6))
	var slabs := [[Vector2.ZERO, HERE, _place.zone, 1.0]]
	for door: Dictionary in _place.doors:
		if door.id in sides:
			slabs.append([sides[door.id] * PITCH, THERE, door, 0.3 if door.get("unexplored") else 0.55])
			slabs.append([sides[door.id] * BRIDGE, 1.0, _place.zone, 0.65])
	slabs.sort_custom(func(a: Array, b: Array) -> bool: return a[0].x + a[0].y < b[0].x + b[0].y)
	for slab: Array in slabs:
		Art.slab(self, slab[0], slab[1], slab[2], slab[3])


func _draw_figures() -> void:
	if not _place:
		return
	var standing := [[hero_at, Art.person.bind(_place.hero, Art.GOLD, facing, hero_at != _goal)]]
	for at: int in _place.people.size():
		var person: Dictionary = _place.people[at]
		var spot := SPOTS[at % SPOTS.size()] * pow(0.6, floorf(at / float(SPOTS.size())))
		standing.append([spot, Art.person.bind(person, Art.FOE if person.foe else Art.FRIEND, hero_at - spot, false)])
	for door: Dictionary in _place.doors:
		if door.id in sides:
			var side := Vector2(sides[door.id])
			Art.signpost(_figures, side * PITCH, THERE, door, door.id == _pointed)
			for hand: float in [-0.65, 0.65]:
				var spot := side * (HERE / 2 - 0.15) + side.orthogonal() * hand
				standing.append([spot.clampf(0.15 - HERE / 2, HERE / 2 - 0.15), Art.brazier])
	Art.glow(_figures, Art.to_screen(hero_at), Vector2(460, 230), Color(Art.GOLD, 0.2))
	standing.sort_custom(func(a: Array, b: Array) -> bool: return a[0].x + a[0].y < b[0].x + b[0].y)
	for figure: Array in standing:
		figure[1].call(_figures, Art.to_screen(figure[0]))
