extends TestCase


func ends(dungeon: Node) -> Array:
	return [dungeon.get_cell_position(dungeon.get_entrance()), dungeon.get_cell_position(dungeon.get_exit())]


func test_its_own_walls_are_solid_and_baked_for_each_kind() -> void:
	var dungeon := add("IgraDungeon", {"size": Vector2i(25, 21), "transform": pose(at(40, 9, 2), 0.4)})
	var region := add("IgraRegion")
	dungeon.generated.connect(region.bake)
	for kind in 4:
		dungeon.kind = kind
		await ticks(3)
		var tiles: PackedByteArray = dungeon.get_tiles()
		for index in tiles.size():
			var position: Variant = dungeon.get_cell_position(Vector2i(index % 25, floori(index / 25.0)))
			equal(touches_wall(position, 0.4), tiles[index] == IgraDungeon3D.TILE_WALL or tiles[index] == IgraDungeon3D.TILE_VOID and not is_3d, "a wall at cell %d" % index)
		var path: Variant = region.find_path(ends(dungeon)[0], ends(dungeon)[1])
		check(length_of(path) > 10 and keeps_clear(path, 0.45), "the way through kind %d: %s" % [kind, path])


func test_it_paints_tiles_that_a_grid_follows() -> void:
	var map: Node = Tiles.grid_map(self, Vector3(2, 3, 2)) if is_3d else Tiles.layer(self, Vector2i(40, 40))
	var region := add("IgraGridRegion", {}, map)
	var dungeon := add("IgraDungeon", {"target_path": map.get_path()})
	var levels := []
	for level_seed: int in [1, 2, 1]:
		dungeon.seed = level_seed
		check(dungeon.generate(), "generating failed")
		region.update()
		levels.append(dungeon.get_tiles())
		for index: int in levels[-1].size():
			equal(region.get_grid().get_cost(Vector2i(index % 48, floori(index / 48.0))), int(levels[-1][index] >= IgraDungeon3D.TILE_ROOM), "cell %d" % index)
		check(not region.find_path(ends(dungeon)[0], ends(dungeon)[1]).is_empty(), "there is no way out")
	check(levels[0] == levels[2] and levels[0] != levels[1], "a seed does not decide the level")
	var spawns: Variant = dungeon.get_spawn_positions(5, 1)
	equal(spawns.size(), 5, "spawn positions")
	for position: Variant in spawns:
		check(dungeon.get_rooms().any(func(room: Rect2i) -> bool: return room.has_point(region.get_cell_at(position))), "%s is in no room" % position)
