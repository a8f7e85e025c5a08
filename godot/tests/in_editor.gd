## Runs in the editor, as the root of `in_editor.tscn`, and reads what the editor shows.
@tool
extends Node

const WARNINGS: Array[String] = ["there is nothing to bake", "it needs a `shape`", "are the same", "must be a Node2D", "set `source_path`", "`size` is -1", "which is no Igra map", "its parent's own IgraAgent3D"]
const HELP := {"IgraRegion3D": "The headroom that agents need", "IgraCrowd2D": "Sends each agent to its own goal", "IgraOpponent": "get_player_count"}


func _ready() -> void:
	if get_tree().edited_scene_root != self:
		return
	var faults := []
	await _frames(120)
	for warning in WARNINGS:
		if warning not in _tooltips():
			faults.append("no warning says: " + warning)
	if $Region.get_child(0, true).mesh.get_surface_count() == 0:
		faults.append("the dungeon's mesh is not drawn")
	$Obstacle.shape = SphereShape3D.new()
	await _frames(120)
	if WARNINGS[1] in _tooltips():
		faults.append("a warning outlived its cause")
	for kind: String in HELP:
		EditorInterface.get_script_editor().goto_help("class_name:" + kind)
		await _frames(10)
		if not _shown("RichTextLabel").any(func(label: RichTextLabel) -> bool: return HELP[kind] in label.get_parsed_text()):
			faults.append("%s has no help" % kind)
	print("\n".join(faults), "\n%d passed, %d failed" % [WARNINGS.size() + HELP.size() + 2 - faults.size(), faults.size()])
	get_tree().quit(mini(faults.size(), 1))


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


func _shown(kind: String) -> Array[Node]:
	return EditorInterface.get_base_control().find_children("*", kind, true, false)


func _tooltips() -> String:
	var text := ""
	for tree: Tree in _shown("Tree"):
		var item := tree.get_root()
		while item:
			for button in item.get_button_count(0):
				text += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	return RegEx.create_from_string("\\s+").sub(text, " ", true)
