extends TestCase


func walker(x: float, y: float, properties := {}, kind := "Node") -> Node:
	return add("IgraAgent", properties, add(kind, {"position": at(x, y)}))


func heard_from(agent: Node) -> Array:
	var heard := []
	for what: String in ["target_reached", "target_unreachable", "stuck"]:
		agent.connect(what, heard.append.bind(what))
	return heard


func test_it_walks_and_turns_its_parent_and_answers_each_order() -> void:
	var agent := walker(-5, -8, {"turn_parent": true})
	agent.get_parent().position += at(0, 0, 1)
	agent.position = at(0, 0, -1)
	agent.target_position = at(5, -8)
	var heard := heard_from(agent)
	equal([agent.get_status(), agent.get_agent_id()], [IgraCrowd3D.STATUS_PLANNING, -1], "before it joins")
	add("IgraCrowd")
	two_doors()
	await ticks(30)
	near(agent.get_remaining_distance() / metre, length_of(agent.get_current_path()), 1.0, "the distance left")
	var ahead: Variant = -agent.get_parent().global_basis.z if is_3d else agent.get_parent().global_transform.x
	near(ahead, agent.get_velocity().normalized(), 0.1, "the heading")
	await until(func() -> bool: return heard == ["target_reached"], 10, "arrival")
	near(agent.get_parent().position, at(5, -8, 1), 0.3 * metre, "the parent")
	agent.target_position = at(5, -8)
	await ticks(3)
	agent.target_position = at(50, 0)
	await until(func() -> bool: return heard == ["target_reached", "target_reached", "target_unreachable"], 10, "the answers")


func test_a_character_body_moves_by_its_velocity() -> void:
	two_doors()
	add("IgraCrowd")
	var agent := walker(-5, -8, {"move_parent": false, "target_position": at(5, -8)}, "CharacterBody")
	var character := agent.get_parent()
	character.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	add("CollisionShape", {"shape": ball(0.5), "position": at(0, 0, 0.6)}, character)
	await ticks(20)
	equal(character.position, at(-5, -8), "before the game moves it")
	var heard := heard_from(agent)
	for tick in 600:
		await get_tree().physics_frame
		character.velocity = agent.get_velocity()
		character.move_and_slide()
	equal(heard, ["target_reached"], "the signals")
	near(character.position, at(5, -8), 0.3 * metre, "the body")


func test_the_game_moves_pauses_knocks_and_stops_it() -> void:
	two_doors()
	add("IgraCrowd")
	var agent := walker(-9, -8, {"target_position": at(9, -8)})
	var parent := agent.get_parent()
	await ticks(5)
	parent.position = at(3, -8)
	await ticks(1)
	near(parent.position, at(3, -8), 0.1 * metre, "after a teleport")
	parent.process_mode = Node.PROCESS_MODE_DISABLED
	await ticks(30)
	near(parent.position, at(3, -8), 0.1 * metre, "while disabled")
	parent.process_mode = Node.PROCESS_MODE_INHERIT
	await ticks(30)
	agent.stop()
	await ticks(30)
	near(parent.position, at(4.8, -8), 0.4 * metre, "after it stopped")
	agent.hold()
	agent.knock(at(0, 10))
	await ticks(60)
	near(flat(parent.position).y, -5.5, 0.3, "after a knock")


func test_nodes_and_numbered_agents_avoid_each_other() -> void:
	var crowd := add("IgraCrowd")
	var agent := walker(-4, 0, {"target_position": at(4, 0)})
	var ids: PackedInt32Array = crowd.add_agents(pack([at(4, 0)]))
	crowd.move_to(ids, at(-4, 0))
	for tick in 240:
		await ticks(1)
		check(agent.global_position.distance_to(crowd.get_positions(ids)[0]) > 0.9 * metre, "they overlap")
	near(agent.global_position, at(4, 0), 0.3 * metre, "the node")
	equal(crowd.get_agent_ids(), ids, "the numbered agents")


func test_the_game_plays_a_link() -> void:
	arena(10)
	wall(0, 0, 1, 20)
	add("IgraLink", {"start_position": at(-2, 0), "end_position": at(2, 0)})
	add("IgraCrowd")
	var agent := walker(-5, 0, {"manual_links": true, "target_position": at(5, 0)})
	var ends := []
	agent.link_reached.connect(ends.append)
	await until(func() -> bool: return ends.size() == 1, 5, "the link")
	near(ends[0], at(2, 0), 0.1 * metre, "the link's end")
	agent.get_parent().position = at(0, 0, 4)
	await ticks(30)
	equal([agent.get_status(), agent.global_position], [IgraCrowd3D.STATUS_ON_LINK, at(0, 0, 4)], "in mid jump")
	agent.finish_link()
	await until(func() -> bool: return agent.get_status() == IgraCrowd3D.STATUS_ARRIVED, 3, "arrival")
	near(agent.global_position, at(5, 0), 0.3 * metre, "the node")


func test_each_level_keeps_its_own_agents() -> void:
	var agents := []
	for x: float in [0, 100]:
		var level := add("Node", {"position": at(x, 0)})
		two_doors(level)
		add("IgraCrowd", {}, level)
		agents.append(add("IgraAgent", {"target_position": at(x + 5, -8)}, add("Node", {"position": at(-5, -8)}, level)))
	await ticks(480)
	for agent: Node in agents:
		near(agent.global_position, agent.target_position, 0.3 * metre, "an agent")


func test_it_has_no_velocity_once_its_map_or_its_crowd_has_gone() -> void:
	var agent := walker(-5, 0, {"target_position": at(5, 0)})
	for gone in 2:
		var nodes: Array[Node] = [arena(10), add("IgraCrowd")]
		await ticks(10)
		check(agent.get_velocity().length() > metre, "it stands still")
		nodes[gone].free()
		await ticks(1)
		equal(agent.get_velocity(), at(0, 0), "its velocity")
		nodes[1 - gone].free()


func test_agents_are_pooled_swapped_and_sent_to_another_crowd() -> void:
	var crowds: Array[Node] = [add("IgraCrowd"), add("IgraCrowd")]
	var pooled := walker(0, 0, {"target_position": at(4, 0)})
	await ticks(5)
	remove_child(pooled.get_parent())
	var other := walker(0, 9, {"target_position": at(4, 9)})
	await ticks(5)
	equal([pooled.get_agent_id(), other.get_agent_id()], [-1, 0], "the ids after a swap")
	add_child(pooled.get_parent())
	other.crowd_path = crowds[1].get_path()
	await ticks(5)
	crowds[0].free()
	await ticks(120)
	for agent: Node in [pooled, other]:
		near(agent.global_position, agent.target_position, 0.3 * metre, "an agent")


func test_no_signal_is_about_an_order_that_a_handler_has_replaced() -> void:
	arena(10)
	add("IgraCrowd")
	for case: Array in [["target_reached", 2], ["target_unreachable", 50]]:
		var agents := [-5, 0, 5].map(func(y: int) -> Node: return walker(0, y, {"target_position": at(case[1], y)}))
		var heard := agents.map(heard_from)
		var reorder := func() -> void:
			agents[1].target_position = at(-8, 0)
			agents[2].target_position = agents[2].target_position
		agents[0].connect(case[0], reorder, CONNECT_ONE_SHOT)
		await until(func() -> bool: return not heard[0].is_empty(), 5, case[0])
		equal(heard, [[case[0]], [], [case[0]]], "the signals of that tick")
		await until(func() -> bool: return not heard[1].is_empty(), 8, "the answer to the new order")
		near(agents[1].global_position, at(-8, 0), 0.3 * metre, "where it answered")
		for agent: Node in agents:
			agent.get_parent().free()


func walker_on_a_link(properties: Dictionary) -> Node:
	arena(10)
	wall(0, 0, 1, 20)
	add("IgraLink", {"start_position": at(-2, 0), "end_position": at(2, 0)})
	add("IgraCrowd")
	var agent := walker(-5, 0, properties.merged({"target_position": at(5, 0)}))
	await until(func() -> bool: return agent.get_status() == IgraCrowd3D.STATUS_ON_LINK, 5, "the link")
	await ticks(5)
	return agent


func test_moving_its_parent_takes_it_off_a_link_but_a_nudge_does_not() -> void:
	var agent := await walker_on_a_link({})
	agent.get_parent().position += at(0, 0.1)
	await ticks(2)
	equal(agent.get_status(), IgraCrowd3D.STATUS_ON_LINK, "after a nudge")
	agent.get_parent().position = at(-2, 1)
	agent.stop()
	await ticks(90)
	equal(agent.get_status(), IgraCrowd3D.STATUS_IDLE, "after a move")
	near(flat(agent.global_position), Vector2(-2, 1), 0.1, "the node")


func test_the_game_abandons_a_link() -> void:
	var agent := await walker_on_a_link({"manual_links": true})
	agent.get_parent().position = at(-8, 3)
	await ticks(5)
	agent.abandon_link()
	await ticks(2)
	check(agent.get_status() != IgraCrowd3D.STATUS_ON_LINK, "it is still on the link")
	near(flat(agent.global_position), Vector2(-8, 3), 0.2, "the node")
	await until(func() -> bool: return agent.get_status() == IgraCrowd3D.STATUS_ON_LINK, 5, "the link again")


func test_a_level_that_is_built_in_one_frame_keeps_its_agents() -> void:
	arena(10, add("Node"))
	var level := add("Node", {"position": at(100, 0)})
	var crowd := add("IgraCrowd", {}, level)
	var ids: PackedInt32Array = crowd.add_agents(pack([at(100, 5)]))
	var agent := add("IgraAgent", {"target_position": at(103, 0)}, add("Node", {}, level))
	arena(10, level)
	await ticks(120)
	near(agent.global_position, at(103, 0), 0.3 * metre, "the node")
	near(crowd.get_positions(ids)[0], at(100, 5), 0.3 * metre, "the numbered agent")


func test_it_joins_a_nearer_crowd() -> void:
	var far := add("IgraCrowd")
	var room := add("Node")
	var agent := add("IgraAgent", {"target_position": at(3, 0)}, add("Node", {}, room))
	await ticks(2)
	add("IgraCrowd", {}, room)
	far.auto_step = false
	await ticks(100)
	near(agent.global_position, at(3, 0), 0.3 * metre, "the node")


func test_a_mirrored_parent_turns_and_stays_upright() -> void:
	add("IgraCrowd")
	for mirror: Variant in [Vector3(-2, 2, 2), Vector3(2, 2, -2)] if is_3d else [Vector2(-2, 2), Vector2(2, -2)]:
		var agent := walker(0, 0, {"turn_parent": true, "target_position": at(6, 8)})
		var parent := agent.get_parent()
		parent.scale = mirror
		for tick in 2:
			await ticks(20 + tick)
			var ahead: Variant = -parent.global_basis.z if is_3d else parent.global_transform.x
			near(flat(ahead * metre), Vector2(1.2, 1.6), 0.05, "the heading")
			near((parent.global_basis if is_3d else parent.global_transform).determinant(), -8.0 if is_3d else -4.0, 0.01, "the mirror")
			if is_3d:
				near(parent.global_basis.y, Vector3(0, 2, 0), 0.01, "its top")
		parent.free()


func test_the_remaining_distance_is_of_the_newest_order() -> void:
	two_doors()
	add("IgraCrowd")
	var agent := walker(-5, -8, {"target_position": at(-3, -8)})
	near(agent.get_remaining_distance() / metre, 2.0, 0.01, "before it joins")
	await agent.target_reached
	agent.target_position = at(5, -8)
	near(agent.get_remaining_distance() / metre, 8.0, 0.3, "right after a new target")
	await ticks(5)
	var round_the_wall: float = agent.get_remaining_distance()
	agent.target_position = at(5.1, -8)
	near(agent.get_remaining_distance(), round_the_wall, 0.2 * metre, "after the target has moved a little")
	agent.stop()
	equal(agent.get_remaining_distance(), 0.0, "after a stop")
