extends TestCase


func block(x: float, y: float, side: int, spacing: float) -> Variant:
	return pack(range(side * side).map(func(index: int) -> Variant: return at(x + spacing * (index % side), y + spacing * floori(float(index) / side))))


func have_status(crowd: Node, ids: PackedInt32Array, status: int) -> Callable:
	return func() -> bool: return crowd.get_statuses(ids).count(status) == ids.size()


func test_mixed_sizes_cross_without_touching_walls_and_reroute_round_a_crate() -> void:
	two_doors()
	var crowd := add("IgraCrowd")
	var small: PackedInt32Array = crowd.add_agents(block(-10, -6, 5, 1.2))
	var large: PackedInt32Array = crowd.add_agents(pack([at(-8, 3)]), 1.4 * metre)
	var arrived := {}
	crowd.agent_arrived.connect(func(id: int) -> void: arrived[id] = true)
	crowd.move_to(small + large, at(7, -3), 4 * metre)
	await ticks(15)
	check(length_of(crowd.get_agent_path(small[24])) < 13, "the way through the near door")
	var crate := body(box(2, 2, 2), pose(at(0, 0, 1)), self, "RigidBody")
	crate.freeze = true
	add("IgraObstacle", {}, crate)
	await ticks(2)
	var is_there := func() -> bool:
		for position: Variant in crowd.get_positions(small):
			check(not touches_wall(position, 0.45), "an agent is in a wall at %s" % position)
		check(not touches_wall(crowd.get_positions(large)[0], 1.3), "the large agent is in a wall")
		return arrived.size() == 26
	await until(is_there, 40, "all arrive")
	check(Array(crowd.get_positions(small + large)).all(func(position: Variant) -> bool: return flat(position).x > 0), "one stayed behind")


func test_a_shut_way_is_reported_and_taken_once_it_opens() -> void:
	arena(10)
	wall(0, 0, 1, 20)
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack([at(-5, 0)]))
	var heard := []
	for what: String in ["agent_found_no_path", "agent_reached_link", "agent_arrived"]:
		crowd.connect(what, func(id: int) -> void: heard.append([what, id]))
	crowd.move_each_to(ids, pack([at(5, 0)]))
	await until(have_status(crowd, ids, IgraCrowd3D.STATUS_NO_PATH), 5, "no path")
	add("IgraLink", {"start_position": at(-2, 4), "end_position": at(2, 4)})
	await until(have_status(crowd, ids, IgraCrowd3D.STATUS_ARRIVED), 10, "arrival")
	equal(heard, [["agent_found_no_path", 0], ["agent_reached_link", 0], ["agent_arrived", 0]], "the signals")


func test_an_agent_that_others_shut_in_is_stuck() -> void:
	var crowd := add("IgraCrowd", {"stuck_time": 0.5})
	var ring := range(8).map(func(index: int) -> Variant: return at(1.4 * cos(index * TAU / 8), 1.4 * sin(index * TAU / 8)))
	crowd.hold(crowd.add_agents(pack(ring)))
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 0)]))
	var stuck := []
	crowd.agent_stuck.connect(stuck.append)
	crowd.move_to(ids, at(9, 0))
	await until(func() -> bool: return stuck == [8], 5, "the signal")


func test_orders_on_open_ground() -> void:
	var crowd := add("IgraCrowd", {"auto_step": false})
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 0), at(0, 20)]))
	var first := ids.slice(0, 1)
	var place := func(index: int) -> Vector2: return flat(crowd.get_positions(ids)[index])
	crowd.set_max_speed(first, 2 * metre)
	crowd.set_velocities(first, pack([at(9, 0)]))
	crowd.step(2)
	near(place.call(0), Vector2(3.9, 0), 0.15, "after a long step")
	near(flat(crowd.get_velocities(first)[0]), Vector2(2, 0), 0.01, "the velocity")
	crowd.stop(first)
	crowd.teleport(first, pack([at(-9, 0)]))
	crowd.knock(first, pack([at(0, 10)]))
	crowd.step(2)
	near(place.call(0), Vector2(-9, 2.5), 0.6, "after a knock")
	crowd.chase(ids.slice(1), ids[0], metre)
	for second in 8:
		crowd.step(1)
	near(place.call(0).distance_to(place.call(1)), 2.0, 0.4, "the chaser's distance")
	crowd.move_group(ids, at(5, 5))
	for second in 12:
		crowd.step(1)
	near((place.call(0) + place.call(1)) / 2, Vector2(5, 5), 1.0, "the group's centre")
	crowd.remove_agents(first)
	equal(crowd.get_agent_ids(), ids.slice(1), "who is left")


func test_the_multimesh_shows_each_agent_at_its_place_size_and_heading() -> void:
	var mesh: Mesh = BoxMesh.new() if is_3d else QuadMesh.new()
	mesh.size *= 4
	var crowd := add("IgraCrowd", {"mesh": mesh, "transform": pose(at(3, 4), 1)})
	var ids: PackedInt32Array = crowd.add_agents(block(0, 0, 50, 3), 0.8 * metre)
	crowd.set_color(ids.slice(7, 8), Color.RED)
	crowd.set_velocities(ids, pack(range(2500).map(func(_index: int) -> Variant: return at(0, 2))))
	crowd.remove_agents(ids.slice(3, 4))
	await ticks(10)
	var multimesh: MultiMesh = crowd.get_multimesh()
	equal([multimesh.visible_instance_count, multimesh.mesh], [2500, mesh], "what is drawn")
	near(crowd.get_child(0, true).global_transform * at(1, 1), at(1, 1), 0.001, "the instance's space")
	var stride := 16 if is_3d else 12
	var position: Variant = crowd.get_positions(ids.slice(7, 8))[0]
	var expected := [0, -8, 0, position.x, 8, 0, 0, position.y, 1, 0, 0, 1] if not is_3d else [-0.4, 0, 0, position.x, 0, 0.4, 0, 0.8, 0, 0, -0.4, position.z, 1, 0, 0, 1]
	for index in stride:
		near(multimesh.buffer[7 * stride + index], expected[index], 0.001, "float %d" % index)
	equal(multimesh.buffer.slice(3 * stride, 4 * stride).count(0), stride, "the zeros of a free id")


func test_agents_wait_while_their_map_is_gone() -> void:
	var region := two_doors()
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack([at(-3, -8)]))
	crowd.move_to(ids, at(3, -8))
	await ticks(5)
	var bounds: Variant = region.bounds
	region.free()
	var before: Variant = crowd.get_positions(ids)
	await ticks(30)
	equal(crowd.get_positions(ids), before, "without a map")
	add("IgraRegion", {"bounds": bounds})
	await until(have_status(crowd, ids, IgraCrowd3D.STATUS_ARRIVED), 10, "arrival on the new map")


func test_a_script_that_extends_a_node_does_not_stop_it() -> void:
	var script := GDScript.new()
	script.source_code = "extends IgraCrowd%dD\nfunc _enter_tree() -> void: pass\nfunc _physics_process(_delta: float) -> void: set_physics_process(false)" % (3 if is_3d else 2)
	script.reload()
	var crowd: Node = script.new()
	add_child(crowd)
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 0)]))
	crowd.move_to(ids, at(2, 0))
	await until(have_status(crowd, ids, IgraCrowd3D.STATUS_ARRIVED), 3, "arrival")


func test_a_rollback_past_an_obstacle_replays_exactly() -> void:
	two_doors()
	var crowd := add("IgraCrowd", {"auto_step": false})
	var gate := add("IgraObstacle", {"shape": box(2, 2)})
	crowd.move_to(crowd.add_agents(block(-10, -6, 5, 1.2)), at(7, -3))
	var history := IgraHistory.new()
	history.length = 100
	history.add(crowd)
	var play := func(tick: int) -> int:
		gate.enabled = tick >= 50
		crowd.step(0.05)
		return history.keep(tick + 1)
	var hashes := range(80).map(play)
	var positions: Variant = crowd.get_positions(crowd.get_agent_ids())
	history.roll_back(30)
	check(crowd.get_positions(crowd.get_agent_ids()) != positions, "nothing was rolled back")
	equal(range(30, 80).map(play), hashes.slice(30), "the hashes")
	equal(crowd.get_positions(crowd.get_agent_ids()), positions, "the positions")


func test_no_signal_is_about_an_order_that_a_handler_has_replaced() -> void:
	arena(10)
	for case: Array in [["agent_arrived", 2], ["agent_found_no_path", 50]]:
		var crowd := add("IgraCrowd")
		var ids: PackedInt32Array = crowd.add_agents(pack([at(0, -6), at(0, -2), at(0, 2), at(0, 6)]))
		crowd.move_each_to(ids, pack([-6, -2, 2, 6].map(func(y: int) -> Variant: return at(case[1], y))))
		var heard := []
		var reorder := func(id: int) -> void:
			heard.append(id)
			if id == 0:
				crowd.move_each_to(ids.slice(1), pack([at(-8, -2), at(case[1], 2), at(-50, 6)]))
		crowd.connect(case[0], reorder)
		await until(func() -> bool: return not heard.is_empty(), 5, case[0])
		equal(heard, [0, 2], "who was told, of those with the old order, another, the same again and another")
		await ticks(10)
		equal(heard, [0, 2] if case[0] == "agent_arrived" else [0, 2, 3], "who was told soon after")
		crowd.free()


func three_links(parent: Node) -> Array:
	arena(10, parent)
	wall(0, 0, 1, 20, parent)
	return [-4, 0, 4].map(func(y: int) -> Node: return add("IgraLink", {"start_position": at(-1.5, y), "end_position": at(1.5, y)}, parent))


## Returns a function that plays a tick and gives its hash, and the history.
func crossing(level: Node, change: Callable) -> Array:
	var crowd := add("IgraCrowd", {"auto_step": false}, level)
	crowd.move_to(crowd.add_agents(block(-9, -2, 3, 2)), at(8, 0))
	var history := IgraHistory.new()
	history.length = 100
	history.add(crowd)
	var play := func(tick: int) -> int:
		change.call(tick)
		crowd.step(0.05)
		return history.keep(tick + 1)
	return [play, history]


func test_a_rollback_past_links_that_are_switched_moved_or_freed_replays_exactly() -> void:
	for how: String in ["switched", "moved", "freed"]:
		var level := add("Node")
		var links := three_links(level)
		var change := func(tick: int) -> void:
			links[0].enabled = tick >= 25
			if how == "switched":
				links[1].enabled = tick < 30
			elif how == "moved":
				links[1].position = at(0, 0.1 * clampi(tick - 30, 0, 10))
			elif tick >= 30 and is_instance_valid(links[1]):
				links[1].free()
			elif tick < 30 and not is_instance_valid(links[1]):
				links[1] = add("IgraLink", {"start_position": at(-1.5, 0), "end_position": at(1.5, 0)}, level)
		var game := crossing(level, change)
		var hashes := range(70).map(game[0])
		for tick: int in [35, 20, 5]:
			game[1].roll_back(tick)
			equal(range(tick, 70).map(game[0]), hashes.slice(tick), "the hashes from %d, with a link %s" % [tick, how])
		level.free()


func test_peers_agree_whatever_links_they_have_met_and_in_whatever_order() -> void:
	var hashes := []
	for order: Array in [[0, 1, 2], [2, 1, 0]]:
		var level := add("Node")
		var links := three_links(level)
		var region := level.find_children("*", "IgraRegion3D" if is_3d else "IgraRegion2D", false, false)[0]
		for link: Node in links:
			link.position = at(0, 1 + order[0])
		region.update()
		for link: Node in links:
			link.enabled = false
			link.position = at(0, 0)
		for index: int in order:
			links[index].enabled = true
			region.update()
		hashes.append(range(40).map(crossing(level, func(_tick: int) -> void: pass)[0]))
		level.free()
	equal(hashes[0], hashes[1], "the hashes")
