extends TestCase


func random_shape() -> Resource:
	match random.randi() % 4:
		0: return ball(random.randf_range(1, 2))
		1: return make("CapsuleShape", {"radius": 0.8 * metre, "height": 4 * metre})
		2 when is_3d: return make("CylinderShape", {"radius": 1.2, "height": 3.0})
		2: return make("ConvexPolygonShape", {"points": pack([at(-1, -1), at(2, 0), at(0, 2)])})
	return box(random.randf_range(0.2, 5), random.randf_range(0.2, 5))


func test_paths_keep_their_radius_from_godots_own_colliders() -> void:
	for place: Variant in [pose(at(0, 0)), pose(at(900, -700, 40), 0.6), pose(at(-50, 20), 2.0, 1.5)]:
		var level := add("Node", {"transform": place})
		for position: Variant in scatter(25, 17):
			body(random_shape(), pose(position + at(0, 0, 1), random.randf() * TAU), level)
		var region := arena(20, level)
		await ticks(2)
		var found := 0
		for radius: float in [0.5, 1.1]:
			var from: Variant = place * scatter(20, 18)
			var to: Variant = place * scatter(20, 18)
			var paths: Array = region.find_paths(from, to, radius * metre)
			for index in paths.size():
				equal(region.find_path(from[index], to[index], radius * metre), paths[index], "one path of a batch")
				check(keeps_clear(paths[index], 0.95 * radius), "path %s touches a wall" % [paths[index]])
				found += mini(paths[index].size(), 1)
		check(found > 25, "only %d of 40 paths were found" % found)
		level.free()


func test_a_wide_agent_takes_the_wide_door() -> void:
	var region := two_doors()
	near(length_of(region.find_path(at(-5, 0), at(5, 0))), 10.0, 0.01, "the narrow agent's path")
	check(length_of(region.find_path(at(-5, 0), at(5, 0), 1.5 * metre)) > 16, "the wide agent squeezed through")
	check(region.find_path(at(-5, 0), at(5, 0), 3 * metre).is_empty(), "a giant found a door")
	check(flat(region.find_path(at(-5, 0), at(5, 0), 3 * metre, true)[-1]).x < 0, "the giant's partial path")


func test_point_queries() -> void:
	var region := two_doors()
	near(flat(region.get_closest_point(at(-0.3, -6))), Vector2(-1.1, -6), 0.25, "the closest point")
	near(flat(region.walk_towards(at(-5, -6), at(5, -6))), Vector2(-1.1, -6), 0.25, "a walk into the wall")
	near(flat(region.walk_towards(at(-5, 0), at(5, 0))), Vector2(5, 0), 0.01, "a walk through the door")
	var points: Variant = region.get_random_points(at(-3, -8), 5 * metre, 50, 7)
	equal(points.size(), 50, "random points")
	equal(region.get_random_points(at(-3, -8), 5 * metre, 50, 7), points, "the same seed")
	for point: Variant in points:
		check(flat(point).x < -0.99 and flat(point).distance_to(Vector2(-3, -8)) < 5.01, "%s is out of reach" % point)


func test_obstacles_are_followed_as_they_come_change_and_go() -> void:
	var region := two_doors()
	var is_open := func() -> bool: return length_of(region.find_path(at(-5, 0), at(5, 0))) < 10.01
	var obstacle := add("IgraObstacle", {"shape": box(2, 2)})
	var changes: Array[Callable] = [
		func() -> void: obstacle.position = at(0, -4),
		func() -> void: obstacle.shape.size = at(2, 12, 3),
		func() -> void: obstacle.enabled = false,
		func() -> void: obstacle.enabled = true,
		func() -> void: remove_child(obstacle),
		func() -> void: add_child(obstacle),
		func() -> void: obstacle.cost = 1,
		func() -> void: obstacle.cost = 30,
		func() -> void: obstacle.free(),
	]
	check(not is_open.call(), "the first query missed the obstacle")
	for index in changes.size():
		changes[index].call()
		await ticks(1)
		equal(is_open.call(), index % 2 == 0, "the door after change %d" % index)


func test_an_obstacle_takes_its_parents_shapes_and_keeps_it_out_of_the_bake() -> void:
	var region := two_doors()
	var gate := wall(0, 0, 1, 2)
	add("IgraObstacle", {}, gate)
	check(length_of(region.find_path(at(-5, 0), at(5, 0))) > 12, "the gate is open")
	gate.get_child(0).disabled = true
	region.update()
	near(length_of(region.find_path(at(-5, 0), at(5, 0))), 10.0, 0.01, "the path through the open gate")


func test_a_link_crosses_a_wall_one_way_and_survives_a_bake() -> void:
	var region := arena(10)
	wall(0, 0, 1, 20)
	var link := add("IgraLink", {"start_position": at(-2, 0), "end_position": at(2, 0), "bidirectional": false})
	for radius: float in [0.5, 0.4]:
		region.agent_radius = radius * metre
		await region.baked
		near(length_of(region.find_path(at(-5, 0), at(5, 0))), 10.0, 0.05, "over the link")
		check(region.find_path(at(5, 0), at(-5, 0)).is_empty(), "it was crossed backwards")
	link.free()
	region.update()
	check(region.find_path(at(-5, 0), at(5, 0)).is_empty(), "the link outlived its node")


func test_baking_changes_gives_the_mesh_of_a_fresh_bake() -> void:
	var level := add("Node")
	var region := arena(30, level)
	var walls: Array[Node] = []
	for position: Variant in scatter(30, 25):
		walls.append(body(box(4, 1), pose(position + at(0, 0, 1.5), random.randf() * TAU), level))
	for edit in 6:
		var before: Variant = region.get_faces()
		walls.pop_back().queue_free()
		walls[edit].position += at(2, 1)
		walls[edit + 6].get_child(0).shape.size = at(1, 3, 3)
		check(region.bake(), "the bake failed")
		var fresh := add("IgraRegion", {"bounds": region.bounds}, level)
		check(region.get_faces() != before, "nothing changed")
		equal(region.get_faces(), fresh.get_faces(), "the mesh after edit %d" % edit)
		fresh.free()


func test_masks_groups_and_moving_bodies_are_left_out() -> void:
	var region := arena(10)
	region.collision_mask = 3
	wall(-3, 0, 1, 4).collision_layer = 4
	wall(-1, 0, 1, 4).add_to_group("igra_not_baked")
	body(box(1, 4), pose(at(1, 0, 1.5)), self, "CharacterBody")
	body(box(1, 4), pose(at(3, 0, 1.5)), self, "Area")
	near(length_of(region.find_path(at(-6, 0), at(6, 0))), 12.0, 0.01, "the path")


func test_meshes_are_baked_when_asked_for() -> void:
	var region := arena(10)
	var mesh: Mesh = BoxMesh.new() if is_3d else QuadMesh.new()
	mesh.size = at(4, 4, 6)
	add("MeshInstance", {"mesh": mesh, "transform": pose(at(0, 0), 0.3)})
	near(length_of(region.find_path(at(-6, 0), at(6, 0))), 12.0, 0.01, "with static bodies alone")
	region.geometry = 2
	region.update()
	check(length_of(region.find_path(at(-6, 0), at(6, 0))) > 13, "the mesh is no wall")


func test_threads_ask_at_once_while_obstacles_move() -> void:
	var region := two_doors()
	var obstacle := add("IgraObstacle", {"shape": ball(1), "position": at(-9, -9)})
	region.update()
	var lengths := []
	lengths.resize(2000)
	var ask := func(index: int) -> void: lengths[index] = length_of(region.find_path(at(-5, 0), at(5, 0)))
	var task := WorkerThreadPool.add_group_task(ask, lengths.size(), 4)
	for move in 50:
		obstacle.position = at(-9, -9 + 0.02 * move)
		region.update()
	WorkerThreadPool.wait_for_group_task_completion(task)
	check(lengths.all(func(length: float) -> bool: return absf(length - 10) < 0.01), "a thread got a wrong path")


func test_debug_drawing_is_not_baked_saved_or_duplicated() -> void:
	var region := two_doors()
	region.geometry = 2
	region.debug_enabled = true
	var faces: Variant = region.get_faces()
	equal([region.get_child_count(), region.get_child(0, true).mesh.get_surface_count()], [0, 2], "faces and lines")
	region.bake()
	equal(region.get_faces(), faces, "the mesh")
	var copy := region.duplicate()
	equal(copy.get_child_count(true), 0, "the copy's children")
	copy.free()
	region.debug_enabled = false
	region.update()
	equal(region.get_child(0, true).mesh.get_surface_count(), 0, "surfaces when it is off")


func test_a_level_that_is_built_after_an_early_query_is_baked_in_the_first_tick() -> void:
	var region := arena(10)
	check(not region.find_path(at(-5, 0), at(5, 0)).is_empty(), "the early query")
	wall(0, 0, 1, 20)
	await ticks(1)
	check(region.find_path(at(-5, 0), at(5, 0)).is_empty(), "the wall was missed")


func test_a_link_lasts_while_any_node_has_it_and_however_often_it_moves() -> void:
	var region := arena(4)
	wall(0, 0, 1, 8)
	var twins := range(2).map(func(_index: int) -> Node: return add("IgraLink", {"start_position": at(-2, 0), "end_position": at(2, 0)}))
	var is_open := func() -> bool:
		region.update()
		return not region.find_path(at(-3, 0), at(3, 0)).is_empty()
	check(is_open.call(), "two links give no way")
	twins[0].enabled = false
	check(is_open.call(), "one link has switched off the other")
	for move in 40:
		twins[1].position = at(0, move / 40.0)
		region.update()
	twins[1].position = at(0, 1 / 40.0)
	check(is_open.call(), "a link is lost where it has been before")
	twins[1].free()
	check(not is_open.call(), "a link has left a way behind")
	twins[0].enabled = true
	check(is_open.call(), "the disabled link was forgotten")


func test_an_update_leaves_out_what_is_queued_for_deletion() -> void:
	var region := arena(10)
	var crate := body(box(2, 2), pose(at(0, 0, 1.5)))
	add("IgraObstacle", {}, crate)
	for doomed: Node in [crate, add("IgraObstacle", {"shape": box(2, 2)})]:
		check(length_of(region.find_path(at(-5, 0), at(5, 0))) > 10.2, "the way is clear")
		doomed.queue_free()
		region.update()
	near(length_of(region.find_path(at(-5, 0), at(5, 0))), 10.0, 0.01, "once both are queued")
