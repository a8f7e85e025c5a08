## The kinds of geometry that only 3D has.
extends TestCase

const DIMENSIONS := [3]


func ground_below(position: Vector3) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(position + Vector3.UP, position + Vector3.DOWN)
	return physics().intersect_ray(ray).get("position", Vector3.INF)


func test_a_path_climbs_csg_to_an_upper_floor_in_the_first_frame() -> void:
	add("CSGBox", {"size": Vector3(30, 1, 20), "position": Vector3(0, -0.5, 0), "use_collision": true})
	add("CSGBox", {"size": Vector3(10, 0.2, 20), "position": Vector3(10, 2.9, 0), "use_collision": true})
	var ramp := Transform3D(Basis(Vector3.BACK, atan2(3, 10)), Vector3(0, 1.4, 8))
	add("CSGBox", {"size": Vector3(10.5, 0.2, 4), "transform": ramp, "use_collision": true})
	var path: PackedVector3Array = add("IgraRegion").find_path(Vector3(10, 0, -5), Vector3(10, 3, -5))
	check(length_of(path) > 40, "the path took no ramp: %s" % path)
	await ticks(2)
	for point in path:
		near(point, ground_below(point), 0.25, "a point's height")


func test_csg_that_was_just_resized_is_baked_at_its_new_size() -> void:
	var ground := add("CSGBox", {"size": Vector3(10, 1, 10), "use_collision": true})
	var region := add("IgraRegion")
	await ticks(2)
	ground.size.x = 40
	region.bake()
	near(region.get_closest_point(Vector3(15, 0.5, 0)), Vector3(15, 0.5, 0), 0.05, "the new floor")


func test_a_height_map_is_followed() -> void:
	var heights := PackedFloat32Array(range(21 * 15).map(func(at: int) -> float: return sin(at % 21 * 0.4) + 0.1 * floor(at / 21.0)))
	body(make("HeightMapShape", {"map_width": 21, "map_depth": 15, "map_data": heights}), pose(at(3, 4, 5), 0.5))
	var region := add("IgraRegion")
	await ticks(2)
	var points: PackedVector3Array = region.get_random_points(region.get_closest_point(at(3, 4, 5)), INF, 100, 1)
	equal(points.size(), 100, "points")
	for point in points:
		near(point, ground_below(point), 0.2, "a point's height")


func test_a_closed_mesh_is_solid_even_when_mirrored_and_faces_are_clockwise() -> void:
	var region := arena(10)
	var mesh := BoxMesh.new()
	mesh.size = Vector3(5, 8, 5)
	add("MeshInstance", {"mesh": mesh, "position": at(-5, 0, 3)})
	add("MeshInstance", {"mesh": mesh, "position": at(5, 0, 3), "scale": Vector3(-1, 1, 1)})
	body(mesh.create_trimesh_shape(), pose(at(0, 6, 3)))
	region.geometry = 2
	for inside: Vector3 in [at(-5, 0), at(5, 0), at(0, 6)]:
		check(region.get_closest_point(inside).distance_to(inside) > 2.9, "there is floor inside the box at %s" % inside)
	var faces: PackedVector3Array = region.get_faces()
	check(Plane(faces[0], faces[1], faces[2]).normal.y > 0.99, "a face looks down")


func test_an_endless_plane_is_floor_and_ledges_get_drops() -> void:
	body(WorldBoundaryShape3D.new(), pose(at(0, 0, -1)))
	body(box(6, 6, 2), pose(at(0, 0, 0)))
	var region := add("IgraRegion", {"bounds": AABB(Vector3(-10, -2, -10), Vector3(20, 8, 20)), "max_drop": 2.5, "snap_distance": 0.5})
	near(region.find_path(at(0, 0, 1), at(8, 0, -1))[-1], at(8, 0, -1), 0.05, "the end of the way down")
	check(region.find_path(at(8, 0, -1), at(0, 0, 1)).is_empty(), "a drop was climbed")


func test_a_grid_maps_shapes_are_baked() -> void:
	var map := Tiles.grid_map(self, Vector3(2, 3, 2))
	map.transform = pose(at(7, 3, 2), 0.7)
	for x in 7:
		for z in 7:
			map.set_cell_item(Vector3i(x, 0, z), Tiles.WALL if x == 3 and z < 5 else Tiles.FLOOR)
	var ends := [Vector3i(1, 0, 1), Vector3i(5, 0, 1)].map(func(cell: Vector3i) -> Vector3: return map.to_global(map.map_to_local(cell)))
	for geometry in 2:
		var path: PackedVector3Array = add("IgraRegion", {"geometry": geometry}).find_path(ends[0], ends[1])
		await ticks(2)
		check(length_of(path) > 17 and keeps_clear(path, 0.45), "the path %s does not round the wall" % path)
