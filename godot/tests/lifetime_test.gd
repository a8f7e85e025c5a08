extends TestCase


func busy_level() -> Node:
	var level := add("Node")
	two_doors(level).debug_enabled = true
	var tiles := add("Node", {"position": at(100, 0)}, level)
	var map: Node = Tiles.grid_map(tiles, Vector3(2, 3, 2)) if is_3d else Tiles.layer(tiles, Vector2i(40, 40))
	add("IgraDungeon", {"size": Vector2i(16, 16), "position": at(-100, 0)}, tiles).add_to_group("igra_not_baked", true)
	Tiles.paint(map, Vector2i.ZERO, Tiles.FLOOR)
	map.add_to_group("igra_not_baked", true)
	add("IgraGridRegion", {"debug_enabled": true}, map)
	add("IgraCrowd", {"debug_enabled": true}, level)
	add("IgraLink", {"start_position": at(-2, -5), "end_position": at(2, -5)}, level)
	for position: Variant in scatter(3, 10):
		add("IgraObstacle", {"shape": ball(1), "position": position}, level)
		add("IgraAgent", {}, add("Node", {"position": -position}, level))
	return level


func give_orders(level: Node) -> void:
	for node in level.find_children("*", "IgraAgent3D" if is_3d else "IgraAgent2D", true, false):
		node.target_position = at(5, 5)
	for node in level.find_children("*", "IgraCrowd3D" if is_3d else "IgraCrowd2D", true, false):
		node.move_to(node.add_agents(scatter(20, 10)), at(5, 5))


func usage() -> Array:
	Igra.release_scratch()
	return [Igra.get_allocated_bytes(), Performance.get_monitor(Performance.OBJECT_COUNT), Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT)]


func test_freeing_nodes_in_any_order_leaks_nothing() -> void:
	var after := []
	for trial in 12:
		var level := busy_level()
		give_orders(level)
		await ticks(2)
		check(Igra.get_allocated_bytes() > 100_000, "the addon's memory is not counted")
		var nodes := level.find_children("*", "", true, false).filter(func(node: Node) -> bool: return node.get_class().begins_with("Igra"))
		equal(nodes.size(), 11, "Igra's nodes")
		while not nodes.is_empty():
			var node: Node = nodes.pop_at(random.randi() % nodes.size())
			if random.randi() % 2:
				node.free()
			else:
				node.queue_free()
			await ticks(random.randi() % 3)
		level.free()
		await ticks(2)
		after.append(usage())
	equal(after[-1], after[3], "bytes, objects and orphans")


func test_reloading_a_scene_leaks_nothing() -> void:
	var level := busy_level()
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, "res://level_%d.tscn" % metre)
	get_tree().change_scene_to_file("res://level_%d.tscn" % metre)
	var after := []
	for trial in 8:
		await get_tree().scene_changed
		after.append(usage())
		give_orders(get_tree().current_scene)
		await ticks(5)
		check(get_tree().current_scene.get_child(-1).get_child(0).get_velocity().length() > 0, "the loaded agent stands still")
		get_tree().reload_current_scene()
	await get_tree().scene_changed
	get_tree().unload_current_scene()
	equal(after[-1], after[3], "bytes, objects and orphans")


func test_handlers_may_remove_agents_and_leave_the_scene() -> void:
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 0), at(5, 0), at(10, 0)]))
	var heard := []
	var remove_next := func(id: int) -> void:
		heard.append(id)
		if id == 0:
			crowd.remove_agents(ids.slice(1, 2))
		else:
			remove_child(crowd)
			crowd.queue_free()
	crowd.agent_arrived.connect(remove_next)
	crowd.move_each_to(ids, crowd.get_positions(ids))
	await ticks(5)
	equal([heard, is_instance_valid(crowd)], [[0, 2], false], "who arrived, and whether the crowd is left")
