## The collision world, targets and transforms, against Godot's own physics and maths.
extends TestCase


func random_pose(half_side: float) -> Variant:
	var place: Variant = pose(scatter(1, half_side)[0], random.randf() * TAU, random.randf_range(0.5, 2))
	return place.rotated_local(Vector3.RIGHT, random.randf()) if is_3d else place


func shapes() -> Array[Resource]:
	var corners: Variant = pack([at(-1, -1), at(2, 0), at(0, 2)] + ([at(0, 0, 2)] if is_3d else []))
	var open: Resource = TorusMesh.new().create_trimesh_shape() if is_3d else make("ConcavePolygonShape", {"segments": pack([at(0, 0), at(2, 1), at(2, 1), at(0, 3)])})
	return [box(1, 3, 2), ball(1), make("CapsuleShape", {"radius": 0.5 * metre, "height": 3 * metre}), make("ConvexPolygonShape", {"points": corners}), open]


func test_rays_hit_what_godots_hit() -> void:
	for index in 30:
		body(shapes()[index % 5], random_pose(15)).collision_layer = 1 + index % 2
	var world := make("IgraWorld")
	var nodes: Dictionary = world.add_static_bodies(self)
	await ticks(2)
	var from: Variant = pack(range(300).map(func(index: int) -> Variant: return at(25 * cos(index), 25 * sin(index), 0.3)))
	var to: Variant = scatter(300, 15)
	var hits: Dictionary = world.intersect_rays(from, to, 1)
	check(hits.ids.count(-1) in range(20, 250), "%d of 300 rays missed" % hits.ids.count(-1))
	for index in 300:
		var expected: Dictionary = physics().intersect_ray(make("PhysicsRayQueryParameters", {"from": from[index], "to": to[index], "collision_mask": 1}))
		# Rounding decides whether a ray that grazes a shape hits it.
		if expected and absf(expected.normal.dot(from[index].direction_to(to[index]))) < 0.02:
			continue
		equal(nodes.get(hits.ids[index]), expected.get("collider"), "what ray %d hit" % index)
		equal(world.intersect_ray(from[index], to[index], 1).get("id", -1), hits.ids[index], "one ray of a batch")
		near(hits.positions[index], expected.get("position", to[index]), 0.01 * metre, "where ray %d ended" % index)
		if expected:
			near(hits.normals[index], expected.normal, 0.02, "the normal of ray %d" % index)


func test_a_sheared_box_has_its_corners_where_the_transform_puts_them() -> void:
	var place: Variant = pose(at(3, 1), 0.4).scaled(at(3, -1, 1) / metre).rotated_local(Vector3.UP, 1) if is_3d else pose(at(3, 1), 0.4).scaled(Vector2(3, -1))
	var world := make("IgraWorld")
	world.add_shape(box(2, 2, 2), place)
	for point: Variant in scatter(200, 2):
		var beyond := maxf(absf(flat(point).x), absf(flat(point).y)) - 1
		if absf(beyond) > 0.01:
			equal(world.intersect_shape(ball(0.001), pose(place * point)).is_empty(), beyond > 0, "whether %s is outside" % point)


func test_casts_contacts_and_moves() -> void:
	var world := make("IgraWorld")
	var plank: int = world.add_shape(box(6, 1), pose(at(0, 0)))
	var sphere: int = world.add_shape(ball(1), pose(at(0, 3)), 2)
	near(world.cast_shape(ball(0.5), pose(at(-9, 0)), at(20, 0), 1).distance, 5.5 * metre, 0.01 * metre, "the cast")
	equal(world.update_contacts().entered.size(), 0, "contacts when apart")
	var turn := Quaternion(Vector3.UP, PI / 2)
	var turns: Variant = PackedVector4Array([Vector4(turn.x, turn.y, turn.z, turn.w)]) if is_3d else PackedFloat32Array([PI / 2])
	world.move_to([plank], pack([at(0.5, 0)]), turns)
	equal(world.get_positions([plank]), pack([at(0.5, 0)]), "the plank")
	equal(world.update_contacts().entered, PackedInt32Array([plank, sphere]), "once it has turned")
	world.remove([plank])
	equal(world.update_contacts().exited, PackedInt32Array([plank, sphere]), "once it has gone")


func test_a_character_lands_and_stops_at_a_wall() -> void:
	var world := make("IgraWorld")
	var up: Variant = world.up_direction * metre
	world.add_shape(make("WorldBoundaryShape"), pose(-up), 1, true)
	world.add_shape(box(2, 20, 20), pose(at(6, 0)), 1, true)
	var hero: int = world.add_shape(ball(0.5), pose(2 * up))
	var moved := {}
	for tick in 60:
		moved = world.move_characters([hero], pack([at(0.1, 0) - 0.1 * up]))
	near(moved.positions[0], at(4.5, 0) - 0.5 * up, 0.05 * metre, "where it ended")
	equal(moved.on_floor[0], 1, "whether it is on the floor")


func test_a_character_jumps_through_a_platform_only_if_it_is_one_way() -> void:
	var up: Variant = make("IgraWorld").up_direction * metre
	body(box(9, 0.2, 0.2), pose(2 * up)).get_child(0).set("one_way_collision", true)
	var world := make("IgraWorld")
	world.add_static_bodies(self)
	var hero: int = world.add_shape(ball(0.5), pose(at(0, 0)))
	near(world.move_characters([hero], pack([4 * up])).positions[0], (1.4 if is_3d else 4.0) * up, 0.05 * metre, "the jump")


func test_targets_match_a_plain_search() -> void:
	var points: Variant = scatter(400, 50)
	var seekers: Variant = scatter(40, 60)
	var targets := make("IgraTargets")
	targets.set_points(points, PackedInt32Array(range(400).map(func(index: int) -> int: return 1 + index % 2)))
	var nearest: PackedInt32Array = targets.find_nearest(seekers, 3, 12 * metre, 2)
	for index in 40:
		var gap := func(target: int) -> float: return points[target].distance_to(seekers[index])
		var expected := range(1, 400, 2).filter(func(target: int) -> bool: return gap.call(target) <= 12 * metre)
		expected.sort_custom(func(a: int, b: int) -> bool: return gap.call(a) < gap.call(b))
		equal(Array(nearest.slice(3 * index, 3 * index + 3)), (expected + [-1, -1, -1]).slice(0, 3), "the nearest")
		equal(Array(targets.find_within(seekers[index], 12 * metre, 2)), expected, "those in range")
		var ahead := expected.filter(func(target: int) -> bool: return points[target].x > seekers[index].x)
		equal(Array(targets.find_within(seekers[index], 12 * metre, 2, at(1, 0), PI / 2)), ahead, "those ahead")


func rows(transform: Variant) -> Array:
	if not is_3d:
		return [transform.x.x, transform.y.x, 0, transform.origin.x, transform.x.y, transform.y.y, 0, transform.origin.y]
	var floats := []
	for row in 3:
		floats += [transform.basis.x[row], transform.basis.y[row], transform.basis.z[row], transform.origin[row]]
	return floats


func same_rows(buffer: PackedFloat32Array, expected: Array, what: String) -> void:
	equal(buffer.size(), expected.size(), what)
	for index in expected.size():
		near(buffer[index], expected[index], 0.002, "%s, float %d" % [what, index])


func test_transforms_match_godots() -> void:
	var transforms := make("IgraTransforms")
	var first: Variant = random_pose(9)
	var second: Variant = random_pose(9)
	var points: Variant = scatter(50, 9)
	for index in 50:
		near(transforms.transform_points(first, points)[index], first * points[index], 0.001, "a point")
		near(transforms.transform_normals(first, points)[index], (first * points[index] - first.origin).normalized(), 0.001, "a normal")
	var composed: PackedFloat32Array
	if is_3d:
		var turn: Quaternion = first.basis.get_rotation_quaternion()
		composed = transforms.compose([first.origin], [Vector4(turn.x, turn.y, turn.z, turn.w)], [first.basis.get_scale()])
	else:
		composed = transforms.compose([first.origin], [first.get_rotation()], [first.get_scale()])
	same_rows(composed, rows(first), "composed")
	same_rows(transforms.compose(points.slice(0, 2)), rows(pose(points[0])) + rows(pose(points[1])), "positions alone")
	same_rows(transforms.multiply(rows(first), rows(second) + rows(first)), rows(first * second) + rows(first * first), "products")
	same_rows(transforms.to_global(rows(second) + rows(first), [1, -1]), rows(first * second) + rows(first), "a hierarchy")
