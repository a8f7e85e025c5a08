extends TestCase

const COSTS := {-1: 0, Tiles.FLOOR: 1, Tiles.WALL: 0, Tiles.MUD: Tiles.MUD_COST}


func squares() -> Node:
	return Tiles.grid_map(self, Vector3(2, 3, 2)) if is_3d else Tiles.layer(self, Vector2i(40, 40))


func follow(map: Node) -> Node:
	return add("IgraGridRegion", {"item_costs": PackedInt32Array([0, 0, Tiles.MUD_COST])} if is_3d else {}, map)


func every_kind_of_map() -> Array[Node]:
	var maps: Array[Node] = [squares()]
	if is_3d:
		maps.append(Tiles.grid_map(self, Vector3(1, 2, 3)))
		maps[1].cell_center_x = false
		return maps
	for shape in 4:
		for layout in 6:
			for axis in 2:
				maps.append(Tiles.layer(self, Vector2i(64, 36), {"tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis}))
	return maps


func test_cells_match_tiles_of_every_shape_through_edits_and_moves() -> void:
	for map in every_kind_of_map():
		var region := follow(map)
		var kinds := {}
		for edit in 3:
			map.transform = pose(scatter(1, 500)[0], random.randf() * TAU, 1 + edit / 2.0)
			for count in 25:
				var cell := Vector2i(random.randi_range(-3 - edit, 3), random.randi_range(-3, 3 + edit))
				kinds[cell] = random.randi_range(-1, 2)
				Tiles.paint(map, cell, kinds[cell])
			await ticks(1)
			for tile: Vector2i in kinds:
				var cell: Vector2i = region.get_cell_at(Tiles.centre(map, tile))
				equal(region.get_grid().get_cost(cell), COSTS[kinds[tile]], "the cost of %s" % tile)
				near(region.get_cell_position(cell), Tiles.centre(map, tile), 0.01 * metre, "the centre of %s" % tile)
				if is_3d or map.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE:
					equal(cell, tile, "the cell's number")
		map.free()


func test_neighbours_are_godots_own() -> void:
	for map in every_kind_of_map():
		var region := follow(map)
		region.diagonals = false
		for index in 81:
			Tiles.paint(map, Vector2i(index % 9 - 4, floori(index / 9.0) - 4), Tiles.FLOOR)
		var cell_of := func(tile: Vector2i) -> Vector2: return region.get_cell_at(Tiles.centre(map, tile))
		var tile := Vector2i(-1, 1)
		var around: Array = [tile + Vector2i.UP, tile + Vector2i.DOWN, tile + Vector2i.LEFT, tile + Vector2i.RIGHT] if is_3d else map.get_surrounding_cells(tile)
		var expected := (around + [tile]).map(cell_of)
		var reached := Array(region.get_grid().get_reachable_cells(cell_of.call(tile), 1))
		expected.sort()
		reached.sort()
		equal(reached, expected, "the cells one step away")
		map.free()


func room_with_a_wall() -> Node:
	var map := squares()
	for x in 9:
		for y in 7:
			Tiles.paint(map, Vector2i(x, y), Tiles.WALL if x == 4 and y not in [1, 5] else Tiles.FLOOR)
	return map


func test_obstacles_block_the_cells_that_they_cover() -> void:
	var map := room_with_a_wall()
	var region := follow(map)
	var ends := [Tiles.centre(map, Vector2i(1, 1)), Tiles.centre(map, Vector2i(7, 1))]
	near(length_of(region.find_path(ends[0], ends[1])), 12.0, 0.01, "through the door")
	var crates := range(2).map(func(_index: int) -> Node: return add("IgraObstacle", {"shape": box(2, 2), "position": Tiles.centre(map, Vector2i(4, 1))}))
	for crate: Node in crates:
		region.update()
		equal([3, 4, 5].map(func(x: int) -> int: return region.get_grid().get_cost(Vector2i(x, 1))), [1, 0, 1], "the row")
		check(length_of(region.find_path(ends[0], ends[1])) > 20, "the door is open")
		crate.free()
	region.update()
	near(length_of(region.find_path(ends[0], ends[1])), 12.0, 0.01, "once both have gone")
	check(region.find_path(ends[0], ends[1], 1.5 * metre).is_empty(), "an agent is wider than the door")


func test_tiles_are_read_on_request_when_not_watched() -> void:
	var map := room_with_a_wall()
	var region := follow(map)
	region.watch_tiles = false
	var grid: IgraGrid = region.get_grid()
	Tiles.paint(map, Vector2i(-2, 1), Tiles.MUD)
	await ticks(2)
	equal(grid.get_cost(Vector2i(-2, 1)), 0, "before reading")
	region.read_tiles()
	await region.changed
	equal(grid.get_cost(Vector2i(-2, 1)), Tiles.MUD_COST, "after reading")


func test_a_crowd_walks_a_turned_map_that_is_edited_on_the_way() -> void:
	var map := room_with_a_wall()
	map.transform = pose(at(300, -200, 7), 0.9)
	follow(map)
	var crowd := add("IgraCrowd")
	var ids: PackedInt32Array = crowd.add_agents(pack(range(6).map(func(y: int) -> Variant: return Tiles.centre(map, Vector2i(0, y)))))
	var goal: Variant = Tiles.centre(map, Vector2i(7, 1))
	crowd.move_to(ids, goal, 2 * metre)
	await ticks(20)
	Tiles.paint(map, Vector2i(4, 1), Tiles.WALL)
	Tiles.paint(map, Vector2i(-5, -5), Tiles.FLOOR)
	var is_there := func() -> bool:
		for position: Variant in crowd.get_positions(ids):
			check(not touches_wall(position, 0.45), "an agent is in a wall at %s" % position)
		return crowd.get_statuses(ids).count(IgraCrowd3D.STATUS_ARRIVED) == ids.size()
	await until(is_there, 25, "all arrive")
	for position: Variant in crowd.get_positions(ids):
		near(position, goal, 3.5 * metre, "where an agent stopped")


func test_a_wall_in_another_layer_or_level_is_a_wall() -> void:
	var ground := room_with_a_wall()
	var region := follow(ground)
	if is_3d:
		ground.set_cell_item(Vector3i(1, 1, 1), Tiles.WALL)
	else:
		region.source_path = get_path()
		var walls := squares()
		walls.position = at(2, 0)
		Tiles.paint(walls, Vector2i(0, 1), Tiles.WALL)
	equal([0, 1, 2].map(func(x: int) -> int: return region.get_grid().get_cost(Vector2i(x, 1))), [1, 0, 1], "the row")


func test_a_region_bakes_the_walls_of_tiles() -> void:
	var map := room_with_a_wall()
	if not is_3d:
		# Half a tile, turned each way in turn.
		var data: TileData = map.tile_set.get_source(0).get_tile_data(Vector2i(Tiles.MUD, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, [Vector2(-20, -20), Vector2(20, -20), Vector2(-20, 0)])
		for flips in 8:
			map.set_cell(Vector2i(flips, 3), 0, Vector2i(Tiles.MUD, 0), flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
	var region := add("IgraRegion", {} if is_3d else {"bounds": Rect2(at(0, 0), at(18, 14))})
	await ticks(3)
	var points: Variant = region.get_random_points(Tiles.centre(map, Vector2i(1, 1)), INF, 1500, 1)
	equal(points.size(), 1500, "points")
	for point: Variant in points:
		check(not touches_wall(point, 0.45), "%s is in a wall" % point)


func test_a_cost_that_a_script_sets_lasts_until_the_tile_changes() -> void:
	var map := room_with_a_wall()
	var region := follow(map)
	var grid: IgraGrid = region.get_grid()
	var row := func() -> Array:
		region.update()
		return range(5).map(func(x: int) -> int: return grid.get_cost(Vector2i(x, 0)))
	grid.fill(Rect2i(-3, -3, 4, 4), 7)
	grid.fill(Rect2i(50, 50, 2, 2), 7)
	grid.set_cost(Vector2i(2, 0), 0)
	grid.set_costs([Vector2(3, 0), Vector2(4, 0)], [5, 2])
	Tiles.paint(map, Vector2i(-4, -2), Tiles.FLOOR)
	equal(row.call(), [7, 1, 0, 5, 2], "after the map has grown")
	var crate := add("IgraObstacle", {"shape": box(2, 2), "position": Tiles.centre(map, Vector2i(3, 0))})
	equal(row.call(), [7, 1, 0, 0, 2], "under an obstacle")
	crate.free()
	equal(row.call(), [7, 1, 0, 5, 2], "after the obstacle")
	Tiles.paint(map, Vector2i(2, 0), Tiles.MUD)
	equal(row.call(), [7, 1, Tiles.MUD_COST, 5, 2], "with a new tile")
	var history := IgraHistory.new()
	history.add(grid)
	history.keep(0)
	grid.fill(Rect2i(0, 0, 2, 1), 0)
	history.roll_back(0)
	Tiles.paint(map, Vector2i(-4, -2), -1)
	equal(row.call(), [7, 1, Tiles.MUD_COST, 5, 2], "after a rollback, and once the map has shrunk")
