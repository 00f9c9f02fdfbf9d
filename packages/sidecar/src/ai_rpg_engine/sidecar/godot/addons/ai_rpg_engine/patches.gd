extends RefCounted
## Applies a delta to a mirror.


## Changes [param target] in place. Values are copied, so a host may keep or change the message they came in.
static func apply(target: Dictionary, patches: Array) -> void:
	for patch: Dictionary in patches:
		var path: Array = patch.get("path", [])
		var removing: bool = patch.get("op") == "remove"
		var value: Variant = patch.get("value")
		if value is Dictionary or value is Array:
			value = value.duplicate(true)
		if path.is_empty():
			target.clear()
			if value is Dictionary and not removing:
				target.merge(value)
			continue
		var parent: Variant = target
		for at in path.size() - 1:
			parent = _enter(parent, path[at], path[at + 1])
		if removing:
			_remove(parent, path[-1])
		else:
			_put(parent, path[-1], value)


static func _enter(parent: Variant, key: Variant, next: Variant) -> Variant:
	var child: Variant = null
	if parent is Dictionary:
		child = parent.get(key)
	elif _is_index(key) and key < parent.size():
		child = parent[int(key)]
	if not (child is Dictionary or child is Array):
		child = [] if _is_index(next) else {}
		_put(parent, key, child)
	return child


# A patch that does not fit the mirror is left out. The digest then shows that the mirror is stale.
static func _put(parent: Variant, key: Variant, value: Variant) -> void:
	if parent is Dictionary:
		parent[key] = value
	elif _is_index(key):
		if key >= parent.size():
			parent.resize(int(key) + 1)
		parent[int(key)] = value


static func _remove(parent: Variant, key: Variant) -> void:
	if parent is Dictionary:
		parent.erase(key)
	elif _is_index(key) and key < parent.size():
		parent.remove_at(int(key))


static func _is_index(key: Variant) -> bool:
	return (key is float or key is int) and key >= 0
