## Paths on grids, against AStarGrid2D with and without its jump points. Igra lists every cell in both rows.
extends Node

const PATHS := 100


func run(race: SceneTree) -> void:
	for side: int in [32, 256]:
		var dungeon := IgraDungeon2D.new()
		dungeon.size = Vector2i(side, side)
		var costs := Array(dungeon.get_tiles()).map(func(tile: int) -> int: return int(tile >= IgraDungeon2D.TILE_ROOM))
		await _race_on(race, "a dungeon of %d × %d" % [side, side], dungeon.size, costs)
		dungeon.free()
	for file: String in ["brc202d.map", "random512-10-0.map"]:
		if FileAccess.file_exists("res://" + file):
			var rows := FileAccess.get_file_as_string("res://" + file).replace("\r", "").split("\n", false).slice(4)
			var costs := Array("".join(rows).split()).map(func(letter: String) -> int: return int(letter in ".GS"))
			await _race_on(race, file, Vector2i(rows[0].length(), rows.size()), costs)


func _length(path: PackedVector2Array) -> float:
	var length := 0.0
	for index in range(1, path.size()):
		length += path[index - 1].distance_to(path[index])
	return length


func _race_on(race: SceneTree, level: String, size: Vector2i, costs: PackedByteArray) -> void:
	var ours := IgraGrid.create(Rect2i(Vector2i.ZERO, size), costs)
	var theirs := AStarGrid2D.new()
	theirs.region = ours.get_region()
	theirs.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	theirs.default_compute_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	theirs.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	theirs.update()
	for index in costs.size():
		theirs.set_point_solid(Vector2i(index % size.x, floori(float(index) / size.x)), costs[index] == 0)
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var ends: Array[Vector2i] = []
	while ends.size() < 2 * PATHS:
		var pair := range(2).map(func(_end: int) -> Vector2i: return Vector2i(random.randi() % size.x, random.randi() % size.y))
		if ours.can_reach(pair[0], pair[1]):
			ends.append_array(pair)
	var godot_paths := func() -> void:
		for index in PATHS:
			theirs.get_point_path(ends[2 * index], ends[2 * index + 1])
	var igra_paths := func() -> void:
		for index in PATHS:
			ours.find_path(ends[2 * index], ends[2 * index + 1])
	var same_lengths := func() -> Array:
		var means := Vector2.ZERO
		for index in range(0, ends.size(), 2):
			means += Vector2(_length(theirs.get_point_path(ends[index], ends[index + 1])), _length(ours.find_path(ends[index], ends[index + 1]))) / PATHS
		return [means.y <= means.x * 1.0001 and means.y > means.x * 0.9, "mean lengths of %.1f and %.1f" % [means.x, means.y]]
	for jumps: bool in [false, true]:
		theirs.jumping_enabled = jumps
		await race.row("%d grid paths across %s%s" % [PATHS, level, ", with jump points" if jumps else ""], race.timed(godot_paths), race.timed(igra_paths), same_lengths)
