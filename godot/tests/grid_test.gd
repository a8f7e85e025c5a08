extends TestCase

const DIMENSIONS := [2]
const REGION := Rect2i(-13, 5, 40, 30)


func random_cell() -> Vector2i:
	return REGION.position + Vector2i(random.randi() % REGION.size.x, random.randi() % REGION.size.y)


func cost_of(path: PackedVector2Array, grid: IgraGrid) -> float:
	var cost := 0.0
	for index in range(1, path.size()):
		cost += path[index - 1].distance_to(path[index]) * grid.get_cost(path[index])
	return cost


func test_paths_cost_what_a_star_grids_do_through_edits() -> void:
	for neighbors: int in [IgraGrid.NEIGHBORS_EIGHT, IgraGrid.NEIGHBORS_FOUR]:
		var grid := IgraGrid.create(REGION, [], neighbors)
		equal(grid.get_region(), REGION, "the region")
		var oracle := AStarGrid2D.new()
		oracle.region = REGION
		oracle.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER if neighbors else AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		oracle.update()
		for trial in 100:
			for edit in 12:
				var cell := random_cell()
				var cost := random.randi() % 3
				grid.set_cost(cell, cost)
				oracle.set_point_solid(cell, cost == 0)
				oracle.set_point_weight_scale(cell, cost)
			var from := random_cell()
			var to := random_cell()
			if grid.get_cost(from) > 0:
				var path := grid.find_path(from, to)
				near(cost_of(path, grid), cost_of(oracle.get_point_path(from, to), grid), 0.001, "the cost")
				equal(grid.find_paths([from], [to]), [path], "a batch")
				equal(grid.can_reach(from, to), not path.is_empty(), "whether there is a way")


func test_options_and_sight() -> void:
	var grid := IgraGrid.create(Rect2i(-5, -5, 11, 11))
	grid.fill(Rect2i(0, -9, 1, 99), 0)
	grid.set_costs([Vector2(0, 0)], [1])
	check(grid.has_line_of_sight(Vector2i(-4, 0), Vector2i(4, 0)) and not grid.has_line_of_sight(Vector2i(-4, 3), Vector2i(4, 3)), "lines")
	var seen := grid.get_field_of_view(Vector2i(-3, 0), 6)
	equal([Vector2(3, 0), Vector2(0, 2), Vector2(2, 3), Vector2(-5, 0)].map(seen.has), [true, true, false, true], "the view")
	check(not grid.get_field_of_view(Vector2i(-3, 0), 6, Vector2.RIGHT).has(Vector2(-5, 0)), "it sees behind itself")
	grid.smooth_paths = true
	equal(grid.find_path(Vector2i(-5, -5), Vector2i(-2, 4)), PackedVector2Array([Vector2(-5, -5), Vector2(-2, 4)]), "a smooth path")
	grid.unit_size = 2
	check(grid.find_path(Vector2i(-4, 0), Vector2i(4, 0)).is_empty(), "a wide unit got through")
	grid.allow_partial_path = true
	equal(grid.find_path(Vector2i(-4, 0), Vector2i(4, 0))[-1], Vector2(-2, 0), "the end of a partial path")
