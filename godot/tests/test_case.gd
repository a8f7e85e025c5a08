## Checks, and scenes that are written once for 2D and 3D. Lengths are in metres, seen from above.
class_name TestCase
extends Node

const PIXELS_PER_METRE := 20.0

var is_3d: bool
var errors: Errors
var checks := 0
var faults := PackedStringArray()
var random := RandomNumberGenerator.new()
var metre: float:
	get: return 1.0 if is_3d else PIXELS_PER_METRE


class Errors extends Logger:
	var _lines := PackedStringArray()
	var _mutex := Mutex.new()

	func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String, _notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
		_mutex.lock()
		_lines.append(code + rationale)
		_mutex.unlock()

	func take() -> PackedStringArray:
		var lines := _lines
		_lines = PackedStringArray()
		return lines


func _init() -> void:
	random.seed = 1


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append(what)


func equal(actual: Variant, expected: Variant, what: String) -> void:
	check(actual == expected, "%s: %s, not %s" % [what, str(actual).left(200), str(expected).left(200)])


func near(actual: Variant, expected: Variant, tolerance: float, what: String) -> void:
	var gap: float = absf(actual - expected) if actual is float else actual.distance_to(expected)
	check(gap <= tolerance, "%s: %s, not %s" % [what, actual, expected])


## Claims exactly one error, which names its cause.
func logged(cause: String) -> void:
	var lines := errors.take()
	check(lines.size() == 1 and cause in lines[0], "expected one error with \"%s\", got %s" % [cause, lines])


func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame
	await get_tree().process_frame


## Waits for a condition, and fails if it takes longer than some seconds of the game.
func until(condition: Callable, seconds: float, what: String) -> void:
	for tick in int(seconds * 60):
		if condition.call():
			break
		await get_tree().process_frame
	check(condition.call(), "%s: not within %s seconds" % [what, seconds])


## An object of the class with this name in the test's dimension.
func make(kind: String, properties := {}) -> Object:
	var object: Object = ClassDB.instantiate(kind + ("3D" if is_3d else "2D"))
	for property: String in properties:
		assert(property in object, property)
		object.set(property, properties[property])
	return object


func add(kind: String, properties := {}, parent: Node = self) -> Node:
	var node: Node = make(kind, properties)
	parent.add_child(node)
	return node


func at(x: float, y: float, height := 0.0) -> Variant:
	if is_3d:
		return Vector3(x, height, y)
	return Vector2(x, y) * metre


func flat(position: Variant) -> Vector2:
	return Vector2(position.x, position.z) if is_3d else position / metre


func pack(positions: Array) -> Variant:
	if is_3d:
		return PackedVector3Array(positions)
	return PackedVector2Array(positions)


func scatter(count: int, half_side: float) -> Variant:
	var spread := func(_index: int) -> Variant:
		return at(random.randf_range(-half_side, half_side), random.randf_range(-half_side, half_side))
	return pack(range(count).map(spread))


func pose(position: Variant, angle := 0.0, scale := 1.0) -> Variant:
	if is_3d:
		return Transform3D(Basis(Vector3.UP, -angle) * scale, position)
	return Transform2D(angle, Vector2.ONE * scale, 0.0, position)


func box(width: float, depth: float, height := 3.0) -> Resource:
	return make("BoxShape" if is_3d else "RectangleShape", {"size": at(width, depth, height)})


func ball(radius: float) -> Resource:
	return make("SphereShape" if is_3d else "CircleShape", {"radius": radius * metre})


func body(shape: Resource, transform: Variant, parent: Node = self, kind := "StaticBody") -> Node:
	var node := add(kind, {"transform": transform}, parent)
	add("CollisionShape", {"shape": shape}, node)
	return node


func wall(x: float, y: float, width: float, depth: float, parent: Node = self) -> Node:
	return body(box(width, depth), pose(at(x, y, 1.5)), parent)


## A region over a square floor, which in 3D is a body on the second layer.
func arena(half_side: float, parent: Node = self) -> Node:
	if not is_3d:
		return add("IgraRegion", {"bounds": Rect2(at(-half_side, -half_side), at(half_side, half_side) * 2)}, parent)
	body(box(2 * half_side, 2 * half_side, 1), pose(at(0, 0, -0.5)), parent).collision_layer = 2
	return add("IgraRegion", {}, parent)


## An arena with a wall along x = 0, which has a door of 2 metres at y = 0 and one of 5 metres at y = 7.5.
func two_doors(parent: Node = self) -> Node:
	wall(0, -6.5, 1, 11, parent)
	wall(0, 3, 1, 4, parent)
	wall(0, 11, 1, 2, parent)
	return arena(12, parent)


func length_of(path: Variant) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length / metre


func physics() -> Object:
	return (get_viewport().world_3d if is_3d else get_viewport().world_2d).direct_space_state


## Whether Godot's own physics finds a wall within a radius of an agent's centre.
func touches_wall(position: Variant, radius: float) -> bool:
	var query := make("PhysicsShapeQueryParameters", {"shape": ball(radius), "collision_mask": 1})
	query.transform = pose(position + at(0, 0, 1))
	return not physics().intersect_shape(query, 1).is_empty()


func keeps_clear(path: Variant, radius: float) -> bool:
	for index in range(1, path.size()):
		var samples := ceili(4 * path[index - 1].distance_to(path[index]) / metre) + 1
		for sample in samples:
			if touches_wall(path[index - 1].lerp(path[index], float(sample) / samples), radius):
				return false
	return true
