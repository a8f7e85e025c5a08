## Races Igra against Godot's own navigation, both called from GDScript, and prints a table. The sides take turns, and
## each keeps its best time. The faster repeats its work in a turn, since on a busy machine a short turn is more often
## left alone. The argument picks the rows whose names contain it.
extends SceneTree

const ROUNDS := 4
const MOST_REPEATS := 30

var _has_failed := false


func _initialize() -> void:
	await process_frame
	print("Godot %s on %s, %d threads\n" % [Engine.get_version_info().string, OS.get_processor_name(), OS.get_processor_count()])
	print("| Job | Godot | Igra | Times as fast | Checked |\n|---|--:|--:|--:|---|")
	for file: String in ["meshes.gd", "avoidance.gd", "grids.gd"]:
		var contest: Node = load("res://" + file).new()
		root.add_child(contest)
		await contest.run(self)
		contest.free()
	quit(int(_has_failed))


func wants(title: String) -> bool:
	return Array(OS.get_cmdline_user_args()).all(func(word: String) -> bool: return word.is_empty() or word in title)


## Makes a side of a race from plain work.
func timed(work: Callable) -> Callable:
	return func() -> int:
		var start := Time.get_ticks_usec()
		work.call()
		return Time.get_ticks_usec() - start


func _mean(side: Callable, repeats: float) -> float:
	var total := 0.0
	for repeat in int(repeats):
		total += await side.call()
	return total / repeats


## Each side returns its microseconds. `verdict` returns whether their answers agree, and what it has compared.
func row(title: String, godot: Callable, igra: Callable, verdict: Callable) -> void:
	if not wants(title):
		return
	var best := Vector2(await godot.call(), await igra.call())
	var repeats := (Vector2.ONE * maxf(best.x, best.y) / best).round().clampf(1, MOST_REPEATS)
	best = Vector2.INF
	for turn in ROUNDS:
		best = best.min(Vector2(await _mean(godot, repeats.x), await _mean(igra, repeats.y)))
	var checked: Array = await verdict.call()
	_has_failed = _has_failed or not checked[0]
	print("| %s | %.2f ms | %.2f ms | %.1f | %s%s |" % [title, best.x / 1000, best.y / 1000, best.x / best.y, "" if checked[0] else "THEY DISAGREE: ", checked[1]])
