## Makes a game's mistakes. Each should give an error in the console, and none should stop the game.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var world := Node2D.new()
	root.add_child(world)
	FileAccess.open("res://broken.toml", FileAccess.WRITE).store_string("[[emitter]]\nrat = 1")
	await load("res://broken.toml").play(world).finished
	FileAccess.open("res://far.toml", FileAccess.WRITE).store_string("[[emitter]]\nsprite = '../a.png'")
	load("res://far.toml")

	var node: Spritz2D = load("res://egg-hatch/egg-hatch.toml").play(world)
	node.variant = "golden"
	node.set_parameter("pets", 1)
	node.set_parameter("pet", [])
	node.set_parameter("pet", ImageTexture.new())
	node.set_widget("egg", 7)
	node.emit(-1)
	node.emit(1, "yolk")
	node.fire("boil")
	node.time = NAN
	node.speed_scale = INF
	node.scale = Vector2.ZERO
	node.set_target(Vector2.INF)
	var egg := Node2D.new()
	node.set_widget("egg", egg)
	egg.free()
	await node.finished
	var doomed: Spritz2D = load("res://egg-hatch/egg-hatch.toml").play(world)
	doomed.cue.connect(world.free.unbind(3))
	await create_timer(2).timeout
	print("still here")
	quit()
