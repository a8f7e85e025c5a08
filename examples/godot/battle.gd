# Draws the battle that battle.c runs. With IGRA_SCREENSHOT set, saves a picture there after some frames, and quits.
extends Spatial

const WIDTH: int = 72
const HEIGHT: int = 48
const SCREENSHOT_FRAME: int = 90

var native: GDNative = GDNative.new()
var enemies: MultiMesh
var turrets: MultiMesh
var beams: ImmediateGeometry = ImmediateGeometry.new()
var frame: int = 0


func _ready() -> void:
	var library: GDNativeLibrary = GDNativeLibrary.new()
	library.config_file.set_value("entry", "X11.64", "res://libbattle.so")
	library.set_config_file(library.config_file)
	native.library = library
	if not native.initialize():
		get_tree().quit(1)
		return

	var terrain: PoolByteArray = native.call_native("standard_varcall", "battle_start", [7, WIDTH, HEIGHT])
	var walls: PoolVector3Array = PoolVector3Array()
	for cell in terrain.size():
		if terrain[cell] == 0:
			walls.append(Vector3(cell % WIDTH + 0.5, 0, cell / WIDTH + 0.5))
	place(add_boxes(Vector3(1, 1.2, 1), Color(0.3, 0.34, 0.45)), walls)
	place(add_boxes(Vector3(WIDTH, 0.1, HEIGHT), Color(0.1, 0.11, 0.15)), [Vector3(WIDTH / 2, -0.4, HEIGHT / 2)])
	enemies = add_boxes(Vector3(0.45, 0.6, 0.45), Color(1, 0.36, 0.34))
	turrets = add_boxes(Vector3(0.7, 2.4, 0.7), Color(0.3, 0.84, 1))
	beams.material_override = material(Color(1, 0.95, 0.6))
	beams.material_override.flags_unshaded = true
	add_child(beams)

	var camera: Camera = Camera.new()
	var sun: DirectionalLight = DirectionalLight.new()
	add_child(camera)
	add_child(sun)
	camera.fov = 45
	camera.far = 200
	camera.look_at_from_position(Vector3(WIDTH / 2, 56, HEIGHT + 10), Vector3(WIDTH / 2, 0, HEIGHT / 2 + 3), Vector3.UP)
	sun.rotation_degrees = Vector3(-60, 30, 0)


func _process(_delta: float) -> void:
	var state: Array = native.call_native("standard_varcall", "battle_step", [])
	place(enemies, state[0])
	place(turrets, state[1])
	beams.clear()
	beams.begin(Mesh.PRIMITIVE_LINES)
	for end in state[2]:
		beams.add_vertex(end)
	beams.end()

	frame += 1
	if frame == SCREENSHOT_FRAME and OS.has_environment("IGRA_SCREENSHOT"):
		var picture: Image = get_viewport().get_texture().get_data()
		picture.flip_y()
		get_tree().quit(picture.save_png(OS.get_environment("IGRA_SCREENSHOT")))


func _exit_tree() -> void:
	native.terminate()


func material(color: Color) -> SpatialMaterial:
	var result: SpatialMaterial = SpatialMaterial.new()
	result.albedo_color = color
	return result


func add_boxes(size: Vector3, color: Color) -> MultiMesh:
	var instance: MultiMeshInstance = MultiMeshInstance.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.mesh = CubeMesh.new()
	instance.multimesh.mesh.size = size
	instance.material_override = material(color)
	add_child(instance)
	return instance.multimesh


func place(boxes: MultiMesh, positions: PoolVector3Array) -> void:
	boxes.instance_count = positions.size()
	for index in positions.size():
		boxes.set_instance_transform(index, Transform(Basis(), positions[index]))
