## Checks that the nodes behave as Godot's own do. It runs each `test_` method in a fresh 400 by 300 view, at a
## fixed 50 frames a second, and prints how many checks have passed. A failure is an error in the console.
extends SceneTree

const CENTER := Vector2(200, 150)
const FIT_PIXELS := 2
const SQUARE := "[[emitter]]\nkind = 'sprite'\nsprite = 'builtin:square'\nsize = 100\n"

var view: SubViewport
var world: Node2D
var checks := 0
var files := 0


func _initialize() -> void:
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			view = SubViewport.new()
			view.size = CENTER * 2
			view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
			root.add_child(view)
			rect(view, Color.BLACK, Rect2(Vector2.ZERO, view.size)).z_index = -10
			world = Node2D.new()
			view.add_child(world)
			await process_frame
			await call(method.name)
			view.free()
	print("%d checks" % checks)
	quit()


func check(found: Variant, expected: Variant, tolerance := 0.0) -> void:
	var distance := 0.0 if is_same(found, expected) or str(found) == str(expected) else INF
	match typeof(expected):
		TYPE_COLOR:
			distance = Vector3(found.r - expected.r, found.g - expected.g, found.b - expected.b).length() - 0.02
		TYPE_VECTOR2:
			distance = found.distance_to(expected)
		TYPE_FLOAT:
			distance = absf(found - expected)
	if distance > tolerance:
		push_error("found %s for %s" % [found, expected])
	checks += 1


func save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func effect_of(text: String) -> SpritzEffect:
	files += 1
	save("res://effect-%d.toml" % files, text)
	return load("res://effect-%d.toml" % files)


func rect(parent: Node, color: Color, area: Rect2) -> ColorRect:
	var node := ColorRect.new()
	node.color = color
	node.position = area.position
	node.size = area.size
	parent.add_child(node)
	return node


func pixel(at: Vector2) -> Color:
	await RenderingServer.frame_post_draw
	return view.get_texture().get_image().get_pixelv(at)


func frames(count: int) -> void:
	for frame in count:
		await process_frame


func test_modulate_tints_and_fades_added_light_too() -> void:
	var node := effect_of(SQUARE + "additive = 1").play(world, CENTER)
	check(await pixel(CENTER), Color.WHITE)
	world.modulate = Color(1, 0.5, 0, 0.5)
	check(await pixel(CENTER), Color(0.5, 0.25, 0))
	node.self_modulate.a = 0.5
	check(await pixel(CENTER), Color(0.25, 0.125, 0))
	world.hide()
	check(await pixel(CENTER), Color.BLACK)


func test_depth_follows_the_tree_and_the_z_index() -> void:
	var node := effect_of(SQUARE).play(world, CENTER)
	rect(node, Color.GREEN, Rect2(20, 20, 20, 20))
	rect(world, Color.RED, Rect2(CENTER - Vector2(5, 5), Vector2(10, 10)))
	check(await pixel(CENTER), Color.RED)
	check(await pixel(CENTER + Vector2(30, 30)), Color.GREEN)
	node.z_index = 1
	check(await pixel(CENTER), Color.WHITE)


func test_a_control_clips_it() -> void:
	var window := rect(world, Color.BLUE, Rect2(CENTER - Vector2(20, 20), Vector2(40, 40)))
	effect_of(SQUARE).play(window).fit = FIT_PIXELS
	await frames(1)
	check(await pixel(CENTER + Vector2(40, 0)), Color.WHITE)
	window.clip_contents = true
	check(await pixel(CENTER + Vector2(40, 0)), Color.BLACK)
	check(await pixel(CENTER), Color.WHITE)


func test_the_clock_follows_the_trees_pause_and_time_scale() -> void:
	var node := effect_of("loop = true\n" + SQUARE).play(world)
	await frames(10)
	check(node.time, 0.2, 1e-6)
	paused = true
	await frames(5)
	check(node.time, 0.2, 1e-6)
	node.process_mode = Node.PROCESS_MODE_ALWAYS
	await frames(5)
	check(node.time, 0.3, 1e-6)
	paused = false
	Engine.time_scale = 0.5
	await frames(1)
	node.time = 0
	await frames(10)
	check(node.time, 0.1, 1e-6)
	Engine.time_scale = 1


func test_a_control_gives_its_size_and_its_parent_is_posed_between_the_emitters() -> void:
	var button := rect(world, Color.GREEN, Rect2(100, 120, 200, 60))
	var node := SpritzControl.new()
	node.fit = FIT_PIXELS
	node.effect = effect_of("""duration = 0.2
		[parameters]
		host = { default = [10, 10] }
		[[emitter]]
		kind = "sprite"
		sprite = "builtin:square"
		color = "#ff0000"
		shape = { kind = "box", size = [1, 1] }
		bind = { shape_size = "host" }
		[[emitter]]
		name = "host"
		kind = "widget"
		animate = { scale = 0.5, offset = [20, 0], opacity = 0.5 }
		[[emitter]]
		kind = "sprite"
		sprite = "builtin:square"
		size = 20
	""")
	button.add_child(node)
	check(node.size, button.size)
	check(await pixel(Vector2(110, 150)), Color.RED)
	check(await pixel(Vector2(260, 150)), Color(0.5, 0.5, 0))
	check(await pixel(Vector2(193, 150)), Color.WHITE)
	check(button.scale, Vector2.ONE)
	await node.finished
	check(await pixel(Vector2(110, 150)), Color.GREEN)
	check(await pixel(CENTER), Color.GREEN)
	check(node.playing, false)


func test_an_effect_is_seen_on_a_host_that_it_has_shrunk_and_faded_away() -> void:
	var host := rect(world, Color.GREEN, Rect2(100, 50, 200, 200))
	var widget := "[[emitter]]\nname = 'host'\nkind = 'widget'\nanimate = { scale = 0, opacity = 0 }\n"
	var node := effect_of(widget + SQUARE).play(host)
	node.fit = FIT_PIXELS
	await frames(1)
	check(await pixel(CENTER + Vector2(45, 45)), Color.WHITE)
	check(await pixel(CENTER + Vector2(55, 55)), Color.BLACK)
	node.free()
	check(await pixel(CENTER), Color.GREEN)


func test_the_poses_of_two_runs_add_up() -> void:
	var dot := rect(world, Color.RED, Rect2(10, 10, 10, 10))
	var push := effect_of("[[emitter]]\nname = 'dot'\nkind = 'widget'\nanimate = { offset = [50, 0] }")
	for run in 2:
		push.play(world).set_widget("dot", dot)
	check(await pixel(Vector2(115, 15)), Color.RED)


func test_coins_reach_a_counter_on_another_layer_and_all_arrive_if_the_shop_closes() -> void:
	var layer := CanvasLayer.new()
	layer.offset = Vector2(100, 0)
	view.add_child(layer)
	var counter := rect(layer, Color.RED, Rect2(200, 10, 40, 20))
	var coins := effect_of("""[[emitter]]
		bursts = [{ count = 3 }, { time = 5, count = 4 }]
		target = { at = [0, 0], flight = 0.1 }
	""")
	var node := coins.play(world, CENTER)
	node.target_node = counter.get_path()
	var counts := []
	node.arrived.connect(counts.append)
	await frames(10)
	check(node.to_global(node.get_particles()[0].position), Vector2(320, 20), 0.01)
	world.queue_free()
	await frames(2)
	check(counts, [3, 4])


func test_one_that_is_fired_and_forgotten_frees_itself() -> void:
	var node := effect_of("[[emitter]]\nbursts = [{ count = 1 }]\nlifetime = 0.1").play(world)
	var ends := []
	node.finished.connect(ends.append.bind(true))
	await frames(8)
	check([ends, world.get_child_count()], [[true], 0])


func test_a_listener_may_call_the_node() -> void:
	var node := Spritz2D.new()
	node.effect = effect_of("cue = [{ name = 'go', time = 0.05, sound = 'a.ogg' }]\n" + SQUARE)
	var sounds := []
	node.cue.connect(
		func(_name: String, _time: float, sound: String) -> void:
			sounds.append(sound)
			node.play()
	)
	world.add_child(node)
	await frames(7)
	check(sounds, ["a.ogg", "a.ogg"])


func test_a_node_leaves_its_particles_behind_unless_its_coordinates_are_local() -> void:
	var effect := effect_of("[[emitter]]\nrate = 1\nlifetime = 9")
	for is_local: bool in [true, false]:
		var node := effect.play(world, CENTER)
		node.local_coords = is_local
		await frames(2)
		node.position.x += 70
		node.rotation = PI
		await frames(50)
		var xs := node.get_particles().map(func(it: Dictionary) -> int: return roundi(node.to_global(it.position).x))
		check(xs, [270 if is_local else 200, 270])


func test_an_animation_player_keys_the_time_and_a_parameter() -> void:
	var node := Spritz2D.new()
	node.name = "Dart"
	node.paused = true
	node.effect = effect_of("""parameters.power.default = 1
		[[emitter]]
		bursts = [{ count = 1 }]
		direction = 0
		speed = 100
		size = 10
		bind.size = "power"
	""")
	world.add_child(node)
	var animation := Animation.new()
	for keys: Array in [["Dart:time", 1.0, 0.0], ["Dart:parameters/power", 1.0, 3.0]]:
		var track := animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, keys[0])
		animation.track_insert_key(track, 0, keys[1])
		animation.track_insert_key(track, 1, keys[2])
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("back", animation)
	world.add_child(player)
	player.play("back")
	player.seek(0.25, true)
	check(node.get_particles()[0].position, Vector2(75, 0), 0.01)
	check(node.get_particles()[0].size, Vector2(15, 15), 0.01)


func test_a_scene_saves_only_the_values_that_are_set() -> void:
	var node := Spritz2D.new()
	node.effect = effect_of(
		"parameters = { a.default = 1, b.default = 2, c.default = 3 }\nvariant.big.b = 9\n" + SQUARE
	)
	node.variant = "big"
	node.set("parameters/a", 5.0)
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	var saved := range(scene.get_state().get_node_property_count(0)).map(
		func(at: int) -> String: return scene.get_state().get_node_property_name(0, at)
	)
	check(saved, ["effect", "variant", "parameters/a"])
	var copy := scene.instantiate()
	world.add_child(copy)
	check([copy.get("parameters/a"), copy.get("parameters/b"), copy.get("parameters/c")], [5.0, 9.0, 3.0])


func test_saving_a_nested_effect_updates_one_that_plays() -> void:
	save("res://inner.toml", "loop = true\n" + SQUARE)
	effect_of("loop = true\n[[emitter]]\nkind = 'effect'\nfile = 'inner.toml'").play(world, CENTER)
	check(await pixel(CENTER), Color.WHITE)
	OS.delay_msec(300)
	save("res://inner.toml", "loop = true\n" + SQUARE + "color = '#0000ff'")
	await frames(2)
	check(await pixel(CENTER), Color.BLUE)


func test_an_effect_loads_on_another_thread() -> void:
	save("res://threaded.toml", SQUARE)
	ResourceLoader.load_threaded_request("res://threaded.toml")
	ResourceLoader.load_threaded_get("res://threaded.toml").play(world, CENTER)
	check(await pixel(CENTER), Color.WHITE)


func test_a_scene_keeps_a_control_that_does_not_cover_its_parent() -> void:
	var panel := Control.new()
	panel.size = CENTER
	var node := SpritzControl.new()
	panel.add_child(node)
	node.owner = panel
	world.add_child(panel)
	node.set_anchors_preset(Control.PRESET_TOP_LEFT)
	node.position = Vector2(5, 6)
	node.size = Vector2(30, 40)
	var scene := PackedScene.new()
	scene.pack(panel)
	var copy := scene.instantiate()
	world.add_child(copy)
	check(copy.get_child(0).get_rect(), Rect2(5, 6, 30, 40))


func test_a_scene_keeps_its_values_while_the_effect_lacks_them() -> void:
	var node := Spritz2D.new()
	node.set("parameters/power", 5.0)
	node.set("widgets/egg", NodePath("Egg"))
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	var copy := scene.instantiate()
	check([copy.get("parameters/power"), copy.get("widgets/egg")], [5.0, NodePath("Egg")])
	copy.free()


func test_a_restart_is_no_end_and_keeps_the_target() -> void:
	var node := Spritz2D.new()
	node.effect = effect_of("[[emitter]]\nbursts = [{ count = 3 }]\ntarget = { at = [0, 0], flight = 0.1 }")
	var heard := []
	node.arrived.connect(heard.append)
	node.finished.connect(heard.append.bind("finished"))
	node.set_target(CENTER)
	world.add_child(node)
	node.play()
	await frames(2)
	node.play()
	await frames(10)
	check(heard, [3, 3])
	check(node.get_particles()[0].position, CENTER, 0.01)


func test_one_that_is_fired_and_forgotten_outlives_a_move_of_its_parent() -> void:
	var holder := Node2D.new()
	world.add_child(holder)
	var node := effect_of("cue = [{ name = 'go', time = 0.1 }]\n" + SQUARE).play(holder)
	var times := []
	node.cue.connect(func(_name: String, time: float, _sound: String) -> void: times.append(time))
	holder.reparent(view)
	await frames(8)
	check(times, [0.1])


func test_it_can_be_fired_at_a_parent_that_is_getting_ready() -> void:
	var parent := Node2D.new()
	var child := Node.new()
	parent.add_child(child)
	var effect := effect_of(SQUARE)
	child.ready.connect(effect.play.bind(parent, CENTER))
	world.add_child(parent)
	check(await pixel(CENTER), Color.WHITE)


func test_no_variant_gives_the_defaults_again() -> void:
	var tints := "parameters.tint.default = '#00ff00'\nvariant.rare.tint = '#0000ff'\n"
	var node := effect_of(tints + SQUARE + "bind.color = 'tint'").play(world, CENTER)
	node.variant = "rare"
	check(await pixel(CENTER), Color.BLUE)
	node.variant = ""
	check(await pixel(CENTER), Color.GREEN)
