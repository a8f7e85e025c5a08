## Baking static bodies, and paths, with Godot's default agent and cells on both sides. Its own defaults hold for all else.
extends Node3D

const PATHS := 200

var _random := RandomNumberGenerator.new()


func run(race: SceneTree) -> void:
	await _race_on(race, "a town of 120 m", _town())
	for file: String in ["dungeon.obj", "nav_test.obj"]:
		if ResourceLoader.exists("res://" + file):
			await _race_on(race, file, _body(load("res://" + file).create_trimesh_shape()))


func _body(shape: Shape3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.add_child(CollisionShape3D.new())
	body.get_child(0).shape = shape
	return body


func _town() -> Node3D:
	_random.seed = 1
	var town := Node3D.new()
	for index in 301:
		var box := BoxShape3D.new()
		box.size = Vector3(120, 1, 120) if index == 0 else Vector3(_random.randf_range(1, 6), 4, _random.randf_range(1, 6))
		var block := _body(box)
		if index > 0:
			block.position = Vector3(_random.randf_range(-56, 56), 2, _random.randf_range(-56, 56))
			block.rotation.y = _random.randf() * TAU
		town.add_child(block)
	return town


func _area(faces: PackedVector3Array) -> float:
	var area := 0.0
	for index in range(0, faces.size(), 3):
		area += (faces[index + 1] - faces[index]).cross(faces[index + 2] - faces[index]).length() / 2
	return area


func _length(path: PackedVector3Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length


func _race_on(race: SceneTree, title: String, level: Node3D) -> void:
	var holder := Node3D.new()
	add_child(holder)
	holder.add_child(level)
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var regions: Array[IgraRegion3D] = []
	var godot_bake := func() -> void:
		var source := NavigationMeshSourceGeometryData3D.new()
		NavigationServer3D.parse_source_geometry_data(mesh, source, holder)
		NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var igra_bake := func() -> void:
		var region := IgraRegion3D.new()
		region.agent_radius = mesh.agent_radius
		region.agent_height = mesh.agent_height
		region.agent_max_climb = mesh.agent_max_climb
		region.cell_size = mesh.cell_size
		holder.add_child(region)
		region.bake()
		regions.append(region)
	var same_floor := func() -> Array:
		var faces := PackedVector3Array()
		var vertices := mesh.vertices
		for index in mesh.get_polygon_count():
			faces.append_array(Array(mesh.get_polygon(index)).map(func(corner: int) -> Vector3: return vertices[corner]))
		var areas := [_area(faces), _area(regions[-1].get_faces())]
		# Igra may have more, since it takes both sides of a sheet for floor. Godot has floor inside houses.
		return [areas[0] > 0 and areas[1] > 0.85 * areas[0], "floors of %d and %d m²" % areas]
	godot_bake.call()
	igra_bake.call()
	await race.row("Bake " + title, race.timed(godot_bake), race.timed(igra_bake), same_floor)
	Igra.set_thread_count(1)
	await race.row("Bake %s, with Igra on one thread" % title, race.timed(godot_bake), race.timed(igra_bake), same_floor)
	Igra.set_thread_count(0)
	await _race_paths(race, title, mesh, regions[-1])
	if level is not StaticBody3D:
		var move_and_bake := func() -> void:
			level.get_child(-1).position.x += 0.5
			regions[-1].bake()
		await race.row("Bake %s again, after one house has moved" % title, race.timed(godot_bake), race.timed(move_and_bake), same_floor)
	holder.free()


func _race_paths(race: SceneTree, level: String, mesh: NavigationMesh, region: IgraRegion3D) -> void:
	var theirs := NavigationRegion3D.new()
	theirs.navigation_mesh = mesh
	add_child(theirs)
	var map := get_world_3d().navigation_map
	var faces := region.get_faces()
	# Godot builds its map on another thread.
	while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point_owner(map, faces[0]) != theirs.get_rid():
		await get_tree().physics_frame
	# Only the pairs that both sides join are raced, since Godot searches the whole mesh for any other.
	var from := PackedVector3Array()
	var to := PackedVector3Array()
	var lengths := Vector2.ZERO
	_random.seed = 2
	while from.size() < PATHS:
		var start := faces[_random.randi() % faces.size()]
		var goal := faces[_random.randi() % faces.size()]
		var paths: Array[PackedVector3Array] = [NavigationServer3D.map_get_path(map, start, goal, true), region.find_path(start, goal)]
		if paths.all(func(path: PackedVector3Array) -> bool: return path and path[0].distance_to(start) < 1 and path[-1].distance_to(goal) < 1):
			from.append(start)
			to.append(goal)
			lengths += Vector2(_length(paths[0]), _length(paths[1])) / PATHS
	var godot_paths := func() -> void:
		for index in PATHS:
			NavigationServer3D.map_get_path(map, from[index], to[index], true)
	var igra_paths := func() -> void:
		for index in PATHS:
			region.find_path(from[index], to[index])
	var same_lengths := func() -> Array: return [absf(lengths.x / lengths.y - 1) < 0.25, "mean lengths of %.1f and %.1f m" % [lengths.x, lengths.y]]
	await race.row("%d paths across %s" % [PATHS, level], race.timed(godot_paths), race.timed(igra_paths), same_lengths)
	theirs.free()
