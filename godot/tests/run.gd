## Runs each `test_` method of the scripts whose names end in the first argument, in 2D and 3D unless the script says
## otherwise. The second argument is a filter. A test fails on a false check, on an error in the log that it has not
## claimed, and if it checks nothing.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var errors := TestCase.Errors.new()
	OS.add_logger(errors)
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://"):
		if not file.ends_with(arguments[0]):
			continue
		var script: GDScript = load("res://" + file)
		if not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			for dimensions: int in script.get_script_constant_map().get("DIMENSIONS", [2, 3]):
				var title := "%s %s %dD" % [file, method.name, dimensions]
				if not method.name.begins_with("test_") or arguments.size() > 1 and arguments[1] and arguments[1] not in title:
					continue
				var faults := await _run(script.new(), method.name, dimensions, errors)
				if faults.is_empty():
					passed += 1
				else:
					failed += 1
					print("FAILED ", title, "\n    ", "\n    ".join(faults.slice(0, 5)))
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(mini(failed, 1))


func _run(test: TestCase, method: String, dimensions: int, errors: TestCase.Errors) -> PackedStringArray:
	await process_frame
	test.is_3d = dimensions == 3
	test.errors = errors
	root.add_child(test)
	await test.call(method)
	await process_frame
	var faults := test.faults
	if test.checks == 0:
		faults.append("it checked nothing")
	test.free()
	return faults + errors.take()
