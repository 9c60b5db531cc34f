## Times a Spritz2D against CPUParticles2D, which `bench` runs. A frame is all of Godot's loop, less what an
## empty scene's takes.
extends SceneTree

const MEAN_LIFETIME := 1.5
const ROUNDS := 7
const FRAMES := 300
const PRESET := """[[emitter]]
rate = %f
lifetime = [1, 2]
spread = 180
speed = [200, 400]
acceleration = [0, 300]
drag = 1
rotation = [0, 360]
spin = [-180, 180]
size = [[0, 2], [0.33, 5], [0.67, 4], [1, 1]]
opacity = [[0, 0.2], [0.33, 1], [0.67, 0.7], [1, 0]]
color = [[0, "#ffffcc"], [0.33, "#ffcc33"], [0.67, "#ff661a"], [1, "#991a00"]]
"""


func _initialize() -> void:
	# Showing a frame takes many times as long as either node does, so the frames are only drawn.
	RenderingServer.render_loop_enabled = false
	for live: int in [1000, 20000]:
		var nodes: Array[Node2D] = [of_spritz(live), of_godot(live), Node2D.new()]
		var rounds: Array[Vector3] = []
		for nth in ROUNDS:
			var micros := Vector3.ZERO
			for which: int in [2, 0, 1, 1, 0, 2]:
				micros[which] += await frame_micros(nodes[which], 120 if nth == 0 else 10) / 2
			rounds.append(micros - Vector3(micros.z, micros.z, 0))
		rounds.sort_custom(func(a: Vector3, b: Vector3) -> bool: return a.x / a.y < b.x / b.y)
		var median := rounds[ROUNDS >> 1]
		var ratios := [median, rounds[0], rounds[-1]].map(func(it: Vector3) -> float: return it.x / it.y)
		print("%d live: %.0f µs against %.0f µs, beyond %.0f µs for an empty scene" % [live, median.x, median.y, median.z])
		print("    %.2f (%.2f to %.2f) of its cost" % ratios)
		for node in nodes:
			node.free()
	quit()


## The median, which a hiccup of the display does not move.
func frame_micros(node: Node2D, warm_frames: int) -> float:
	root.add_child(node)
	var all: Array[int] = []
	for frame in warm_frames + FRAMES:
		var start := Time.get_ticks_usec()
		await process_frame
		RenderingServer.force_draw(false)
		all.append(Time.get_ticks_usec() - start)
	root.remove_child(node)
	all = all.slice(warm_frames)
	all.sort()
	return all[FRAMES >> 1]


func of_spritz(live: int) -> Node2D:
	var path := "res://bench-%d.toml" % live
	FileAccess.open(path, FileAccess.WRITE).store_string(PRESET % (live / MEAN_LIFETIME))
	var node := Spritz2D.new()
	node.effect = load(path)
	return node


## Its particles all live equally long, so that none of its slots is idle.
func of_godot(live: int) -> Node2D:
	var node := CPUParticles2D.new()
	node.amount = live
	node.lifetime = MEAN_LIFETIME
	node.spread = 180
	node.gravity = Vector2(0, 300)
	var ranges := {
		"initial_velocity": [200, 400], "damping": [100, 100], "angle": [0, 360], "angular_velocity": [-180, 180]
	}
	for name: String in ranges:
		node.set(name + "_max", ranges[name][1])
		node.set(name + "_min", ranges[name][0])
	node.scale_amount_max = 5
	node.scale_amount_min = 5
	node.scale_amount_curve = Curve.new()
	for key: Vector2 in [Vector2(0, 0.4), Vector2(0.33, 1), Vector2(0.67, 0.8), Vector2(1, 0.2)]:
		node.scale_amount_curve.add_point(key)
	node.color_ramp = Gradient.new()
	node.color_ramp.offsets = [0, 0.33, 0.67, 1]
	node.color_ramp.colors = [Color("#ffffcc33"), Color("#ffcc33"), Color("#ff661ab3"), Color("#991a0000")]
	return node
