# Godot 3's side of `spritz bench --peers`: the effect of `streams` in src/bench/cases.rs.
# Only CPUParticles2D's own update is timed, which also fills its instance buffer.
extends SceneTree

const EMITTERS = 10
const TIMES = [0.0, 1.0 / 3, 2.0 / 3, 1.0]

var live = int(OS.get_environment("BENCH_LIVE"))
var emitters = []

func _initialize():
	for _index in EMITTERS:
		emitters.append(stream())
		root.add_child(emitters.back())

func stream():
	var emitter = CPUParticles2D.new()
	# A slot is used again every 2 s, and is alive for three quarters of that.
	emitter.amount = int(round(live / 0.75 / EMITTERS))
	emitter.lifetime = 2
	emitter.lifetime_randomness = 0.5
	emitter.spread = 180
	emitter.initial_velocity = 400
	emitter.initial_velocity_random = 0.5
	emitter.gravity = Vector2(0, 300)
	emitter.damping = 100
	emitter.angle = 360
	emitter.angle_random = 1
	emitter.angular_velocity = 180
	emitter.angular_velocity_random = 1
	var sizes = Curve.new()
	for key in 4:
		sizes.add_point(Vector2(TIMES[key], [0.4, 1.0, 0.8, 0.2][key]))
	emitter.scale_amount = 5
	emitter.scale_amount_curve = sizes
	var colors = Gradient.new()
	colors.offsets = PoolRealArray(TIMES)
	colors.colors = PoolColorArray([
		Color(1, 1, 0.8, 0.2), Color(1, 0.8, 0.2, 1), Color(1, 0.4, 0.1, 0.7), Color(0.6, 0.1, 0, 0)])
	emitter.color_ramp = colors
	return emitter

# Updates every emitter by one frame, and returns the microseconds that took.
func step():
	var started = OS.get_ticks_usec()
	for emitter in emitters:
		emitter.notification(Node.NOTIFICATION_INTERNAL_PROCESS)
	return OS.get_ticks_usec() - started

func _idle(_delta):
	# The tree knows how long a frame is only once it has had one.
	if Engine.get_idle_frames() < 2:
		return
	for _frame in 130:
		step()
	var microseconds = 0
	var frames = 0
	while microseconds < 200000:
		microseconds += step()
		frames += 1
	print("ns_per_particle ", microseconds * 1000.0 / frames / live)
	quit()
