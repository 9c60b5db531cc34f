## Saves frames of effects. Its argument is JSON: a list of what to draw, and where to save each.
extends SceneTree


func _initialize() -> void:
	for scene: Dictionary in JSON.parse_string(OS.get_cmdline_user_args()[0]):
		var view := SubViewport.new()
		view.size = Vector2i(scene.stage[0], scene.stage[1])
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(view)
		var background := ColorRect.new()
		background.color = Color(scene.background)
		background.size = view.size
		view.add_child(background)

		var node := Spritz2D.new()
		node.effect = load(scene.effect)
		node.position = view.size / 2.0
		node.paused = true
		node.time = scene.time
		for name: String in scene.values:
			var value: String = scene.values[name]
			node.set_parameter(name, load("res://" + value) if value.ends_with(".png") else value)
		view.add_child(node)
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(scene.picture)
		view.queue_free()
	quit()
