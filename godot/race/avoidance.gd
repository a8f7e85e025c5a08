## Two blocks of agents walk through each other on open ground, with the same size, speed, neighbours and horizon on
## both sides. A time is that of one physics tick, averaged over the walk.
extends Node3D

const TICKS := 240
const RADIUS := 0.5
const SPEED := 3.5

## Where each side's agents ended.
var _ends: Array[PackedVector3Array] = [[], []]
var _positions: PackedVector3Array
var _first_answer: int


func run(race: SceneTree) -> void:
	for count: int in [200, 2000]:
		await race.row("Avoidance for %d agents, with the script's own work" % count, _godot.bind(count, true), _igra.bind(count, true), _verdict)
		await race.row("Avoidance for %d agents, the step alone" % count, _godot.bind(count, false), _igra.bind(count, false), _verdict)
	await race.row("Avoidance for 500 agent nodes", _nodes.bind(0), _nodes.bind(1), _verdict)


## The blocks are ten deep. Even agents head for +x.
func _starts(count: int) -> PackedVector3Array:
	return range(count).map(func(index: int) -> Vector3: return Vector3(-_wish(index).x / SPEED * (1 + 2 * ((index >> 1) % 10)), 0, 2 * floori(index / 20.0) + 0.3 * sin(index)))


func _wish(index: int) -> Vector3:
	return Vector3(SPEED if index % 2 == 0 else -SPEED, 0, 0)


func _verdict() -> Array:
	var starts := _starts(_ends[0].size())
	var walked := [0.0, 0.0]
	var overlaps := [0, 0]
	for side in 2:
		var targets := IgraTargets3D.new()
		targets.set_points(_ends[side])
		for index in starts.size():
			walked[side] += (_ends[side][index] - starts[index]).dot(_wish(index)) / SPEED / starts.size()
			overlaps[side] += int(targets.find_within(_ends[side][index], 1.7 * RADIUS).size() > 1)
	return [walked[0] > 3 and walked[1] > 3, "they walked %.1f and %.1f m; %d and %d overlap" % (walked + overlaps)]


func _answered(velocity: Vector3, index: int) -> void:
	if _first_answer == 0:
		_first_answer = Time.get_ticks_usec()
	_positions[index] += velocity / 60


func _godot(count: int, with_script: bool) -> int:
	_positions = _starts(count)
	var agents: Array[RID] = []
	var wishes := PackedVector3Array(range(count).map(_wish))
	for index in count:
		var agent := NavigationServer3D.agent_create()
		NavigationServer3D.agent_set_map(agent, get_world_3d().navigation_map)
		NavigationServer3D.agent_set_avoidance_enabled(agent, true)
		NavigationServer3D.agent_set_radius(agent, RADIUS)
		NavigationServer3D.agent_set_max_speed(agent, SPEED)
		NavigationServer3D.agent_set_max_neighbors(agent, 10)
		NavigationServer3D.agent_set_neighbor_distance(agent, 3)
		NavigationServer3D.agent_set_time_horizon_agents(agent, 1)
		NavigationServer3D.agent_set_avoidance_callback(agent, _answered.bind(index))
		agents.append(agent)
	var total := 0
	for tick in TICKS:
		await get_tree().physics_frame
		var start := Time.get_ticks_usec()
		for index in count:
			NavigationServer3D.agent_set_position(agents[index], _positions[index])
			NavigationServer3D.agent_set_velocity(agents[index], wishes[index])
		var given := Time.get_ticks_usec()
		_first_answer = 0
		await get_tree().process_frame
		total += Time.get_ticks_usec() - start if with_script else _first_answer - given
	agents.map(NavigationServer3D.free_rid)
	_ends[0] = _positions
	return roundi(float(total) / TICKS)


func _igra(count: int, with_script: bool) -> int:
	var crowd := IgraCrowd3D.new()
	crowd.draw_agents = false
	add_child(crowd)
	var ids := crowd.add_agents(_starts(count), RADIUS, SPEED)
	var wishes := PackedVector3Array(range(count).map(_wish))
	var total := 0
	for tick in TICKS:
		await get_tree().physics_frame
		var start := Time.get_ticks_usec()
		crowd.set_velocities(ids, wishes)
		var given := Time.get_ticks_usec()
		await get_tree().process_frame
		var stepped := Time.get_ticks_usec()
		_ends[1] = crowd.get_positions(ids)
		total += Time.get_ticks_usec() - start if with_script else stepped - given
	crowd.free()
	return roundi(float(total) / TICKS)


## Each agent moves its parent. Godot's are given their velocities, so that they need no path.
func _nodes(side: int) -> int:
	var level := Node3D.new()
	add_child(level)
	var starts := _starts(500)
	var theirs: Array[NavigationAgent3D] = []
	for index in starts.size():
		var parent := Node3D.new()
		parent.position = starts[index]
		level.add_child(parent)
		if side == 0:
			var agent := NavigationAgent3D.new()
			agent.avoidance_enabled = true
			agent.max_speed = SPEED
			agent.neighbor_distance = 3
			agent.velocity_computed.connect(func(velocity: Vector3) -> void: parent.position += velocity / 60)
			parent.add_child(agent)
			agent.target_position = starts[index] + 20 * _wish(index)
			theirs.append(agent)
		else:
			var agent := IgraAgent3D.new()
			parent.add_child(agent)
			agent.target_position = starts[index] + 20 * _wish(index)
	var parents := level.get_children()
	if side == 1:
		level.add_child(IgraCrowd3D.new())
	var wishes := PackedVector3Array(range(starts.size()).map(_wish))
	var start := Time.get_ticks_usec()
	for tick in TICKS:
		await get_tree().physics_frame
		for index in theirs.size():
			theirs[index].velocity = wishes[index]
	var total := Time.get_ticks_usec() - start
	_ends[side] = PackedVector3Array(parents.map(func(parent: Node3D) -> Vector3: return parent.position))
	level.free()
	return roundi(float(total) / TICKS)
