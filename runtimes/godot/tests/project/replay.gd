## Makes the calls of the scenario in a file, and prints them with what has come of each.
extends SceneTree

const FITS: Dictionary[String, int] = {"screen": 1, "pixels": 2, "host": 3}

var screen := SubViewport.new()
var world := Node2D.new()
var host := Control.new()
var has_host := false
var effects: Dictionary[String, SpritzEffect] = {}
var runs: Dictionary[String, Spritz2D] = {}


func _initialize() -> void:
	await process_frame
	screen.size = Vector2i(1280, 720)
	root.add_child(screen)
	screen.add_child(world)
	screen.add_child(host)
	for line in FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]).split("\n", false):
		print(line)
		make_call(line.split(" "))
	for run: Spritz2D in runs.values():
		run.set_block_signals(true)
	quit()


func make_call(words: PackedStringArray) -> void:
	match words[0]:
		"play":
			play(words[1], words[2], words.slice(3))
		"screen":
			screen.size = Vector2i(int(words[1]), int(words[2]))
		"host":
			host.size = Vector2(float(words[1]), float(words[2]))
			has_host = true
		"advance":
			for run: Spritz2D in runs.values():
				run.advance(float(words[1]))
		"look":
			for run: Spritz2D in runs.values():
				look(run)
		"state":
			var state := "at %s" % runs[words[1]].time if words[1] in runs else "is finished"
			print("> %s %s" % [words[1], state])
		_:
			if words[1] in runs:
				direct(runs[words[1]], words)


func play(name: String, effect: String, options: PackedStringArray) -> void:
	if effect not in effects:
		effects[effect] = load("res://scenarios/%s.toml" % effect)
	var run := effects[effect].play(world)
	runs[name] = run
	run.fit = FITS["screen"]
	if has_host:
		run.set_widget("host", host)
	for at in range(0, options.size(), 2):
		var value := options[at + 1]
		match options[at]:
			"seed":
				run.seed = int(value)
			"speed":
				run.speed_scale = float(value)
			"keep":
				run.keep = true
			"fit":
				run.fit = FITS[value]
			"variant":
				run.variant = value
	run.cue.connect(
		func(cue: String, time: float, _sound: String) -> void: print("> %s cue %s %s" % [name, cue, time])
	)
	run.arrived.connect(func(count: int) -> void: print("> %s arrived %d" % [name, count]))
	run.finished.connect(
		func() -> void:
			print("> %s finished" % name)
			runs.erase(name)
	)


func direct(run: Spritz2D, words: PackedStringArray) -> void:
	var numbers := " ".join(words.slice(2)).split_floats(" ")
	match words[0]:
		"origin":
			run.set_origin(Vector2(numbers[0], numbers[1]))
		"jump":
			run.jump_origin(Vector2(numbers[0], numbers[1]))
		"target":
			run.set_target(Vector2(numbers[0], numbers[1]))
		"place":
			run.rotation_degrees = numbers[0]
			run.scale = Vector2.ONE * numbers[1]
			run.modulate = Color(numbers[2] / 255, numbers[3] / 255, numbers[4] / 255, numbers[5])
		"seek":
			run.time = numbers[0]
		"speed":
			run.speed_scale = numbers[0]
		"emit":
			run.emit(int(numbers[0]))
		"fire":
			run.fire(words[2])
		"set":
			run.set_parameter(words[2], numbers[1])
		"pause", "resume":
			run.paused = words[0] == "pause"
		"destroy":
			run.cancel()
		_:
			run.call(words[0])


func look(run: Spritz2D) -> void:
	for particle: Dictionary in run.get_particles():
		var at: Vector2 = run.to_global(particle.position)
		var color: Color = particle.color * run.modulate
		var shape := [at.x, at.y, particle.size.x * run.scale.x, rad_to_deg(particle.rotation + run.rotation)]
		var bytes := [color.r * color.a * 255, color.g * color.a * 255, color.b * color.a * 255, color.a * 255]
		print("> quad ", " ".join(shape + bytes))
