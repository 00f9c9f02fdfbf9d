extends CanvasLayer
## The plaque, the toast and the last few sentences. All text is plain, so a name can never be read as markup.

signal door_chosen(zone_id: String)
signal action_chosen(verb: String, extra: Dictionary)

const Art := preload("art.gd")

const WIDTH := 400
const _FIRST_VERBS := ["choose", "speak"]
const _SENTENCES := 5
const _TOAST_SECONDS := 4.0

var zone_name := _label(30, Art.PAPER)
var toast_text := _label(21, Art.PAPER)
var doors := VBoxContainer.new()
var actions := VBoxContainer.new()
var story := VBoxContainer.new()

var _title := _label(14, Art.GOLD)
var _description := _label(17, Color(Art.PAPER, 0.75))
var _health := _label(16, Art.GOLD)
var _toast := PanelContainer.new()
var _toast_fade: Tween
var _wash := ColorRect.new()


func _ready() -> void:
	RenderingServer.set_default_clear_color(Art.NIGHT)
	var column := VBoxContainer.new()
	column.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	column.add_theme_constant_override("separation", 10)
	for part: Control in [_title, zone_name, _description, _health, _heading("DOORS"), doors, _heading("ACTIONS"), actions]:
		column.add_child(part)
	var scroll := ScrollContainer.new()
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_theme_constant_override("scrollbar_h_separation", 10)
	scroll.add_child(column)
	var plaque := PanelContainer.new()
	plaque.add_theme_stylebox_override("panel", _box(Color("161a2e"), Color(Art.GOLD, 0.35), 24, 22))
	plaque.add_child(scroll)
	_pin(plaque, Control.PRESET_LEFT_WIDE, Vector4(24, 24, WIDTH, -24))
	_pin(story, Control.PRESET_BOTTOM_WIDE, Vector4(WIDTH + 40, -30, -40, -30))
	story.grow_vertical = Control.GROW_DIRECTION_BEGIN
	_toast.add_theme_stylebox_override("panel", _box(Color("3a1c22"), Art.FOE, 24, 14))
	_toast.add_child(toast_text)
	_toast.modulate.a = 0
	toast_text.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_pin(_toast, Control.PRESET_TOP_WIDE, Vector4(WIDTH + 160, 24, -160, 24))
	_wash.color = Color.TRANSPARENT
	_pin(_wash, Control.PRESET_FULL_RECT, Vector4())
	for overlay: Control in [story, _toast, _wash]:
		overlay.mouse_filter = Control.MOUSE_FILTER_IGNORE
	zone_name.text = "Opening…"


func show_place(place: Dictionary) -> void:
	_title.text = place.title.to_upper()
	zone_name.text = place.zone.name
	_description.text = place.description
	var resources: Dictionary = place.hero.get("resources", {})
	var gauges := PackedStringArray()
	for key: String in ["hp", "stamina"]:
		if key in resources:
			gauges.append("%d %s" % [resources[key], key])
	_health.text = "  ·  ".join(PackedStringArray([place.hero.name]) + gauges)
	_empty(doors)
	for door: Dictionary in place.doors:
		doors.add_child(_button(door.name, door_chosen.emit.bind(door.id)))


func show_actions(rows: Array) -> void:
	_empty(actions)
	var talk := rows.filter(func(row: Dictionary) -> bool: return row.verb in _FIRST_VERBS)
	for row: Dictionary in talk + rows.filter(func(row: Dictionary) -> bool: return row.verb not in _FIRST_VERBS):
		if row.verb == "move" or not row.available:
			continue
		for choice: Dictionary in row.get("expansions", [{}]):
			var extra := {}
			for key: String in ["targetIds", "toolId", "parameters"]:
				if key in choice:
					extra[key] = choice[key]
			var text: String = choice.get("label", row.verb.capitalize())
			if choice.has("odds"):
				text += "  ·  %d%%" % choice.odds
			for resource: String in choice.get("costs", {}):
				text += "  ·  %d %s" % [choice.costs[resource], resource]
			actions.add_child(_button(text, action_chosen.emit.bind(row.verb, extra)))


func narrate(sentence: String) -> void:
	var line := _label(18, Art.PAPER)
	line.text = sentence
	story.add_child(line)
	if story.get_child_count() > _SENTENCES:
		story.get_child(0).free()
	for age in story.get_child_count():
		story.get_child(-1 - age).modulate.a = 1.0 - 0.16 * age


func toast(text: String, lasting := false) -> void:
	toast_text.text = text
	_toast.modulate.a = 1
	if _toast_fade:
		_toast_fade.kill()
	if not lasting:
		_toast_fade = create_tween()
		_toast_fade.tween_property(_toast, "modulate:a", 0.0, 0.5).set_delay(_TOAST_SECONDS)


## Every kind of effect is shown as one soft wash of colour.
func play_effect(effect: Dictionary) -> void:
	_wash.color = Color(Color.from_string(effect.get("color", ""), Art.PAPER), 0.12)
	create_tween().tween_property(_wash, "color:a", 0.0, effect.get("durationMs", 200.0) / 1000.0)


## [param offsets] holds left, top, right and bottom.
func _pin(control: Control, preset: Control.LayoutPreset, offsets: Vector4) -> void:
	add_child(control)
	control.set_anchors_preset(preset)
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		control.set_offset(side, offsets[side])


static func _empty(box: Control) -> void:
	for child in box.get_children():
		box.remove_child(child)
		child.queue_free()


static func _label(size: int, color: Color) -> Label:
	var label := Label.new()
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.add_theme_font_size_override("font_size", size)
	label.add_theme_color_override("font_color", color)
	return label


static func _heading(text: String) -> Label:
	var label := _label(13, Color(Art.PAPER, 0.5))
	label.text = text
	label.custom_minimum_size.y = 30
	label.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM
	return label


static func _button(text: String, pressed: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.add_theme_color_override("font_color", Art.PAPER)
	button.add_theme_stylebox_override("normal", _box(Color("20263f"), Color("2e3556"), 14, 7))
	button.add_theme_stylebox_override("hover", _box(Color("2b3150"), Art.GOLD, 14, 7))
	button.pressed.connect(pressed)
	return button


static func _box(fill: Color, edge: Color, across: int, down: int) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.border_color = edge
	box.set_border_width_all(1)
	box.set_corner_radius_all(6)
	box.set_content_margin_all(across)
	box.content_margin_top = down
	box.content_margin_bottom = down
	return box
