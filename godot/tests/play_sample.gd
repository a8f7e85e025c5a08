## Plays the sample until every agent has reached the roof. None may walk through a crate or leave the ground.
extends SceneTree

## The giants push through a stream of faster agents that never ends, which can take them over three minutes.
const SECONDS := 300


func _initialize() -> void:
	var main: Node3D = load("res://main.tscn").instantiate()
	root.add_child(main)
	await physics_frame
	var crowd: IgraCrowd3D = main.get_node("Crowd")
	var ids := crowd.get_agent_ids()
	var arrived := {}
	crowd.agent_arrived.connect(func(id: int) -> void: arrived[id] = true)
	var faults := []
	for second in SECONDS:
		await create_timer(1, true, true).timeout
		for position in crowd.get_positions(ids):
			var ray := PhysicsRayQueryParameters3D.create(position + 0.3 * Vector3.UP, position + 0.3 * Vector3.DOWN)
			ray.hit_from_inside = true
			var ground: Object = main.get_world_3d().direct_space_state.intersect_ray(ray).get("collider")
			if not (ground is CSGBox3D or ground is RigidBody3D and not ground.sleeping):
				faults.append("after %d seconds, an agent at %s stands on %s" % [second, position, ground])
		if arrived.size() == ids.size():
			break
	if ids.is_empty() or arrived.size() < ids.size():
		faults.append("%d of %d agents arrived" % [arrived.size(), ids.size()])
	print("\n".join(faults.slice(-5)), "\n%d passed, %d failed" % [int(faults.is_empty()), int(not faults.is_empty())])
	quit(int(not faults.is_empty()))
