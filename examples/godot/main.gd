## A crowd of three sizes climbs from the yard to the roof. Crates fall in its way, and a click drops another.
extends Node3D

const CRATE := preload("res://crate.tscn")
const KINDS: Array[Dictionary] = [
	{"count": 500, "radius": 0.3, "speed": 4.5, "color": Color.GOLD},
	{"count": 60, "radius": 0.6, "speed": 3.5, "color": Color.MEDIUM_SPRING_GREEN},
	{"count": 6, "radius": 1.3, "speed": 3.0, "color": Color.TOMATO},
]
## The middle door, and then the terrace.
const DROPS: Array[Vector3] = [Vector3(-14, 8, 0.25), Vector3(14, 12, -7), Vector3(13, 12, 4)]
const CRATE_SECONDS := 25.0

var arrivals := 0

@onready var _region: IgraRegion3D = $Region
@onready var _crowd: IgraCrowd3D = $Crowd
@onready var _yard: Vector3 = $Yard.position
@onready var _summit: Vector3 = $Summit.position


func _ready() -> void:
	for kind in KINDS:
		var ids := _crowd.add_agents(_region.get_random_points(_yard, 13, kind.count, kind.count, kind.radius), kind.radius, kind.speed)
		_crowd.set_color(ids, kind.color)
		_crowd.move_to(ids, _summit, 3)
	_crowd.agent_arrived.connect(_start_again)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--screenshot="):
			_photograph(argument.trim_prefix("--screenshot="))
	var schedule := create_tween().set_loops()
	for drop in DROPS:
		schedule.tween_callback(drop_crate.bind(drop)).set_delay(3)
	schedule.tween_interval(CRATE_SECONDS)


func _process(_delta: float) -> void:
	$Status.text = "%d agents, %d arrivals. Click to drop a crate." % [_crowd.get_agent_ids().size(), arrivals]


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var camera: Camera3D = $Camera
		var ray := PhysicsRayQueryParameters3D.create(camera.position, camera.project_position(event.position, 500))
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		if hit:
			drop_crate(hit.position + 8 * Vector3.UP)


func drop_crate(from: Vector3) -> void:
	var crate: RigidBody3D = CRATE.instantiate()
	crate.position = from
	add_child(crate)
	crate.create_tween().tween_callback(crate.queue_free).set_delay(CRATE_SECONDS)


func _start_again(id: int) -> void:
	arrivals += 1
	_crowd.teleport([id], _region.get_random_points(_yard, 9, 1, arrivals))


func _photograph(file: String) -> void:
	# Nothing is drawn until then, since a screen without a graphics card is slow.
	RenderingServer.render_loop_enabled = false
	await get_tree().create_timer(19).timeout
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(file)
	get_tree().quit()
