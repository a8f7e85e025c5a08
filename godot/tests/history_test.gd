extends TestCase


func peer() -> Dictionary:
	var objects := {"grid": IgraGrid.create(Rect2i(0, 0, 9, 9)), "world": make("IgraWorld"), "targets": make("IgraTargets"), "game": IgraGame.in_a_row(5, 5, 5), "crowd": add("IgraCrowd", {"auto_step": false})}
	var history := IgraHistory.new()
	objects.values().map(history.add)
	return objects.merged({"history": history})


func play(peer: Dictionary, tick: int) -> int:
	peer.grid.set_cost(Vector2i(tick, tick), 0)
	peer.world.add_shape(ball(1), pose(at(3 * tick, 0)))
	peer.targets.set_points(pack(range(tick + 1).map(func(x: int) -> Variant: return at(x, 0))))
	peer.game.play(tick)
	peer.crowd.move_to(peer.crowd.add_agents(pack([at(tick, 0)])), at(9, 9))
	peer.crowd.step(0.1)
	return peer.history.keep(tick, var_to_bytes(10 * tick))


func answers(peer: Dictionary) -> Array:
	var agents: Variant = peer.crowd.get_positions(peer.crowd.get_agent_ids())
	return [peer.grid.get_reachable_cells(Vector2i(8, 0), 99), peer.world.intersect_shape(ball(99), pose(at(0, 0))), peer.targets.find_nearest(pack([at(99, 0)])), peer.game.get_board(), agents]


func test_every_kind_of_object_rolls_back_and_reaches_a_late_joiner() -> void:
	var host := peer()
	var hashes := []
	var seen := []
	for tick in 8:
		hashes.append(play(host, tick))
		seen.append(answers(host))
	equal(bytes_to_var(host.history.roll_back(3)), 30, "the game's data")
	equal(answers(host), seen[3], "the answers after a rollback")
	var guest := peer()
	equal(guest.history.load_state(host.history.save_state(5)), 5, "the loaded tick")
	equal([answers(guest), guest.history.get_hash(5), guest.history.has_tick(4)], [seen[5], hashes[5], false], "the guest")
	equal(play(guest, 6), hashes[6], "the guest's next hash")
	equal(IgraHistory.get_difference(host.history.save_state(6), guest.history.save_state(6)), "", "peers that agree")
	guest.grid.set_cost(Vector2i(2, 4), 7)
	play(guest, 7)
	check("(2, 4)" in IgraHistory.get_difference(host.history.save_state(7), guest.history.save_state(7)), "the desync is not named")
	host.history.clear()
	check(not host.history.has_tick(3), "a tick outlived clear")


func test_the_thread_count_changes_no_result() -> void:
	var faces := []
	for position: Variant in scatter(40, 40):
		body(ball(2), pose(position))
	var bounds: Variant = arena(45).bounds
	for threads: int in [1, 0]:
		Igra.set_thread_count(threads)
		faces.append(add("IgraRegion", {"bounds": bounds}).get_faces())
	check(faces[0].size() > 1000 and faces[0] == faces[1], "the meshes differ")
