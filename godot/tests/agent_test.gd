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
