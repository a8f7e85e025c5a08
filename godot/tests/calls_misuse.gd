## Bad calls and bad scenes. Each logs one error that names the cause, and changes nothing.
extends TestCase


class Forgetful extends Nim:
	func undo(_take: int) -> void:
		player = 1 - player


class Wordy extends Nim:
	func get_moves() -> Variant:
		return "all"


class Nosy extends Nim:
	var opponent: IgraOpponent

	func get_moves() -> Variant:
		if opponent:
			var asked := opponent
			opponent = null
			asked.think(self)
		return super()


func test_a_region() -> void:
	var region := make("IgraRegion")
	region.find_path(at(0, 0), at(1, 0))
	logged("not inside the scene tree")
	add_child(region)
	await ticks(5)
	logged("there is nothing to bake")
	region.get_faces()
	logged("its bake failed")
	region.free()
	region = two_doors()
	region.find_path(at(NAN, 0), at(1, 0))
	logged("`from` is not finite")
	region.find_paths(pack([at(0, 0)]), pack([]))
	logged("`from` has 1 elements, but `to` has 0")
	region.find_path(at(0, 0), at(1, 0), -1)
	logged("`radius` is -1")
	region.agent_radius = -1
	await ticks(5)
	logged("`agent_radius` is -1")
	check(not region.find_path(at(-5, 0), at(5, 0)).is_empty(), "the old mesh is gone")
	region.agent_radius = 0.5 * metre
	region.source_path = "Nowhere"
	check(not region.bake(), "the bake succeeded")
	logged("\"Nowhere\", where there is no node")


func test_obstacles_and_links() -> void:
	var region := two_doors()
	var cases := [
		["IgraObstacle", {}, "it needs a `shape`"],
		["IgraObstacle", {"shape": make("WorldBoundaryShape")}, "must be convex"],
		["IgraObstacle", {"shape": Gradient.new()}, "a Gradient is not a solid"],
		["IgraObstacle", {"shape": ball(1), "cost": 99}, "`cost` is 99"],
		["IgraObstacle", {"shape": ball(1), "map_path": NodePath("..")}, "which is no Igra map"],
		["IgraLink", {"end_position": at(INF, 0)}, "`end_position` is not finite"],
	]
	for case: Array in cases:
		var node := add(case[0], case[1])
		await ticks(4)
		logged(case[2])
		near(length_of(region.find_path(at(-5, 0), at(5, 0))), 10.0, 0.01, "the path")
		node.free()


func test_a_crowd_and_its_agents() -> void:
	var agent := add("IgraAgent", {"target_position": at(3, 0)}, add("Node"))
	await ticks(4)
	logged("it needs an IgraCrowd")
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 9)]))
	await ticks(2)
	crowd.move_to([ids[0], 77], at(1, 1))
	logged("`ids[1]` is 77, which is no agent")
	equal(crowd.get_statuses(ids)[0], IgraCrowd3D.STATUS_IDLE, "the good id's status")
	crowd.remove_agents([agent.get_agent_id()])
	logged("belongs to an agent node")
	crowd.add_agents(pack([at(0, 0)]), -1)
	logged("radius")
	crowd.step(NAN)
	logged("`delta` is NaN")
	var history := IgraHistory.new()
	history.add(crowd)
	history.keep(0)
	logged("agent nodes cannot be rolled back")
	crowd.time_horizon = 2
	await ticks(4)
	logged("only once it has no agents")
	var answers := []
	agent.target_reached.connect(answers.append.bind(true))
	await until(func() -> bool: return answers.size() == 1, 3, "arrival")
	agent.target_position = at(1e9, 0)
	await ticks(4)
	logged("`target_position`")
	equal(answers.size(), 1, "arrivals after a refused order")
	agent.stop()
	agent.radius = 0
	await ticks(4)
	logged("radius")
	crowd.free()
	history.keep(0)
	logged("object 0 has been freed")


func test_an_agent_that_outlives_its_crowd() -> void:
	for is_ordered_anew: bool in [true, false]:
		var crowd := add("IgraCrowd")
		var agent := add("IgraAgent", {"target_position": at(3, 0)}, add("Node"))
		await ticks(4)
		crowd.free()
		if is_ordered_anew:
			agent.target_position = at(0, 3)
		await ticks(3 if is_ordered_anew else 70)
		logged("it needs an IgraCrowd")
		agent.free()


func test_a_crowd_that_outlives_its_map() -> void:
	var level := add("Node")
	arena(10, level)
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack([at(0, 0)]))
	await ticks(3)
	level.free()
	await ticks(70)
	equal(errors.take().size(), 0, "errors while nobody waits")
	crowd.move_to(ids, at(3, 0))
	await ticks(130)
	logged("its map has left the scene")


func test_grids_and_dungeons() -> void:
	var region := add("IgraGridRegion")
	await ticks(4)
	logged("set `source_path`")
	region.free()
	equal(IgraGrid.create(Rect2i(0, 0, 1 << 30, 1 << 30)), null, "a huge grid")
	logged("takes 1 to 16384 a side")
	IgraGrid.create(Rect2i(0, 0, 2, 2), [1])
	logged("has 1 element")
	var grid := IgraGrid.create(Rect2i(0, 0, 2, 2))
	grid.find_path(Vector2i(0, 0), Vector2i(5, 0))
	logged("`to` is (5, 0), outside the region")
	grid.set_cost(Vector2i.ZERO, 256)
	logged("`cost` is 256")
	var dungeon := add("IgraDungeon", {"size": Vector2i(-1, 9)})
	logged("`size` is -1")
	dungeon.size = Vector2i(20, 20)
	dungeon.target_path = ".."
	await ticks(4)
	logged("`target_path` names a Node")


func test_plain_objects() -> void:
	var world := make("IgraWorld")
	equal(world.add_shape(null, pose(at(0, 0))), -1, "the id")
	logged("`shape` is null")
	world.add_shape(ball(1), pose(at(NAN, 0)))
	logged("the transform is not finite")
	world.remove([3])
	logged("`ids[0]`")
	make("IgraTargets").find_nearest(pack([at(0, 0)]), -1)
	logged("`count` is -1")
	make("IgraTransforms").multiply([1, 2, 3], [])
	logged("`left` has 3 floats")
	var history := IgraHistory.new()
	history.add(RefCounted.new())
	logged("cannot hold a RefCounted")
	history.roll_back(4)
	logged("`tick` is 4")
	equal(history.load_state([1, 2, 3]), -1, "the tick")
	logged("`bytes`")


func test_games() -> void:
	IgraGame.draughts().play(-5)
	logged("legal")
	var opponent := IgraOpponent.new()
	equal([opponent.think(RefCounted.new()), opponent.is_done()], [-1, true], "the decision")
	logged("has no method `get_turn`")
	opponent.think(Wordy.new(5))
	logged("`game.get_moves` returned all")
	check(not IgraOpponent.check_rules(Forgetful.new(9)), "the rules passed")
	logged("undo")
	var nosy := Nosy.new(5)
	nosy.opponent = opponent
	equal(opponent.think(nosy), 1, "the outer search")
	logged("already thinking")


## Odd values for an argument of a type, or ordinary ones.
func odd(type: int) -> Variant:
	var number: float = [0, 1, 3, -1, 0.001, 1e9, -1e30, INF, NAN][random.randi() % 9]
	var whole: int = [0, 1, 2, 3, -1, 31, 2147483647, -2147483648][random.randi() % 8]
	var count := random.randi() % 3
	match type:
		TYPE_BOOL: return whole > 0
		TYPE_INT: return whole
		TYPE_FLOAT: return number
		TYPE_VECTOR2, TYPE_VECTOR3: return type_convert(Vector3(number, 1, 1), type)
		TYPE_VECTOR2I: return Vector2i(whole, [whole, 1][count % 2])
		TYPE_RECT2I: return Rect2i(odd(TYPE_VECTOR2I), odd(TYPE_VECTOR2I))
		TYPE_TRANSFORM2D, TYPE_TRANSFORM3D: return pose(at(odd(TYPE_FLOAT), 0), 1, number)
		TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY: return type_convert(range(count).map(func(_index: int) -> Vector3: return Vector3(number, 0, 1)), type)
		TYPE_PACKED_INT32_ARRAY, TYPE_PACKED_BYTE_ARRAY: return type_convert(range(count).map(func(index: int) -> int: return whole * index), type)
		TYPE_PACKED_FLOAT32_ARRAY: return PackedFloat32Array(range(count * 12).map(func(_index: int) -> float: return number))
		TYPE_OBJECT: return [null, ball(1), box(1, 2)][count]
	return type_convert(null, type)


func test_odd_arguments_to_every_method_never_panic() -> void:
	var map: Node = Tiles.grid_map(self, Vector3.ONE) if is_3d else Tiles.layer(self, Vector2i(16, 16))
	Tiles.paint(map, Vector2i.ONE, Tiles.FLOOR)
	var objects: Array[Object] = [two_doors(), add("IgraGridRegion", {}, map), add("IgraCrowd"), add("IgraAgent", {}, add("Node")), add("IgraDungeon")]
	objects.append_array([make("IgraWorld"), make("IgraTargets"), make("IgraTransforms"), IgraGrid.create(Rect2i(-2, -2, 9, 9)), IgraGame.reversi(), IgraHistory.new(), IgraOpponent.new()])
	for object in objects:
		var kind := object.get_class()
		var properties := ClassDB.class_get_property_list(kind, true).map(func(property: Dictionary) -> String: return property.name)
		for trial in 60:
			for method in ClassDB.class_get_method_list(kind, true):
				if method.name.substr(4) in properties or method.name.begins_with("_"):
					continue
				var arguments: Array = method.args.map(func(argument: Dictionary) -> Variant: return null if argument.class_name == "Node" else odd(argument.type))
				object.callv(method.name, arguments)
				for line in errors.take():
					check(line.begins_with("Igra") and "internal" not in line, "%s.%s%s: %s" % [kind, method.name, arguments, line])
		object.set("auto_step", false)
	objects[3].free()
