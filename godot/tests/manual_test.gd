extends TestCase

const DIMENSIONS := [3]


func test_every_script_of_the_manual_runs() -> void:
	var manual := FileAccess.get_file_as_string("res://addons/igra/README.md")
	for block in RegEx.create_from_string("(?s)```gdscript\n(.*?)```").search_all(manual):
		var script := GDScript.new()
		script.source_code = block.get_string(1)
		equal(script.reload(), OK, "compiling a block")
		var level := add("Node")
		var node: Node = script.new()
		# What the manual says that the scene holds.
		two_doors(level)
		add("IgraCrowd", {"name": "IgraCrowd3D"}, level)
		if node is CharacterBody3D:
			add("IgraAgent", {"name": "IgraAgent3D"}, node)
		level.add_child(node)
		await ticks(240)
		level.free()


func test_every_method_and_signal_is_used_by_a_test() -> void:
	var source := ""
	for file in DirAccess.get_files_at("res://"):
		source += FileAccess.get_file_as_string("res://" + file) if file.ends_with(".gd") else ""
	var classes := Array(ClassDB.get_class_list()).filter(func(kind: String) -> bool: return kind.begins_with("Igra"))
	equal(classes.size(), 25, "the classes")
	for kind: String in classes:
		var properties := ClassDB.class_get_property_list(kind, true).map(func(property: Dictionary) -> String: return property.name)
		for member in ClassDB.class_get_method_list(kind, true) + ClassDB.class_get_signal_list(kind, true):
			var is_accessor: bool = member.name.begins_with("_") or member.name.substr(4) in properties
			check(is_accessor or RegEx.create_from_string("[.\"]%s\\b" % member.name).search(source) != null, "%s.%s has no test" % [kind, member.name])
	check(Igra.get_version() in FileAccess.get_file_as_string("res://addons/igra/PLATFORMS.md"), "the library is of another version")
