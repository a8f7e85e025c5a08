extends SceneTree


func _init() -> void:
	print("hash ", Igra.self_test())
	quit()
