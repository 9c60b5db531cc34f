-- Plays Spritz's effects in LÖVE 11. Put `spritz.h` beside this file, and the library beside the game
-- or where the system looks for libraries.

local ffi = require("ffi")

local folder = (...):gsub("%.", "/"):match("(.-)[^/]*$")
local header = assert(love.filesystem.read(folder .. "spritz.h"))
-- LuaJIT has no preprocessor.
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))

local function openLibrary()
	local name = ({ Windows = "spritz_c.dll", OSX = "libspritz_c.dylib" })[ffi.os] or "libspritz_c.so"
	local base = love.filesystem.isFused() and love.filesystem.getSourceBaseDirectory()
	local isBeside, library = pcall(ffi.load, (base or love.filesystem.getSource()) .. "/" .. name)
	return isBeside and library or ffi.load(name)
end

local C = openLibrary()
assert(
	C.spritz_interface_version() == tonumber(header:match("#define SPRITZ_INTERFACE_VERSION (%d+)")),
	"spritz.h and the Spritz library are of different versions; copy both from one release"
)
local VERTEX_BYTES, QUAD_BYTES = ffi.sizeof("SpritzVertex"), assert(ffi.sizeof("SpritzQuad"))
local MOTIONS = { full = 0, steady = 1, reduced = 2 }
local BLEND_MODES = { [0] = "alpha", [1] = "multiply", [2] = "screen" }
-- LÖVE's multiply ignores alpha, so this fades the colour toward white.
local MULTIPLY_SHADER = [[
vec4 effect(vec4 tint, Image atlas, vec2 uv, vec2 screen) {
	vec4 color = Texel(atlas, uv) * tint;
	return vec4(1.0 - color.a + color.rgb, 1.0);
}]]
local multiplyShader
-- It follows the library's own source. Only with strips does it read the neighbours of a quad.
local VERTEX_SHADER = [[
uniform highp sampler2D sprites;
uniform float scale;
attribute vec4 place1, color1, tag1;
attribute float angle1;
centroid out vec4 uvs, tint;
flat out float fade;
#if IS_CUT
centroid out vec4 place, shape;
flat out float instance;
#endif
#if HAS_STRIPS
attribute vec4 place0, color0, tag0, place2, color2, tag2;
attribute float angle0, angle2;
#endif
vec4 position(mat4 toClipSpace, vec4 corner) {
	SpritzQuad quad = SpritzQuad(place1, angle1, color1, tag1), before = quad, after = quad;
#if HAS_STRIPS
	before = SpritzQuad(place0, angle0, color0, tag0);
	after = SpritzQuad(place2, angle2, color2, tag2);
#endif
	SpritzCorner it = spritzCorner(sprites, scale, corner.xy, before, quad, after);
	uvs = it.uvs;
	tint = it.tint;
	fade = it.fade;
#if IS_CUT
	place = it.place;
	shape = it.shape;
	instance = float(love_InstanceID);
#endif
	return toClipSpace * vec4(it.position, 0.0, 1.0);
}]]
local PIXEL_SHADER = [[
uniform bool multiplies;
centroid in highp vec4 uvs, tint;
flat in float fade;
#if IS_CUT
uniform highp float scale;
uniform highp vec4 cut[6];
centroid in highp vec4 place, shape;
flat in highp float instance;
#endif
vec4 effect(vec4 white, Image atlas, vec2 uv, vec2 screen) {
	highp vec4 at = uvs;
	vec4 gain = gammaCorrectColor(tint);
#if IS_CUT
	if (instance >= cut[1].w) gain *= spritzCut(cut, scale, place, shape, at);
#endif
	vec4 color = mix(Texel(atlas, at.xy), Texel(atlas, at.zw), fade) * gain;
	return multiplies ? vec4(1.0 - color.a + color.rgb, 1.0) : color;
}]]

---Raises the library's error in the game's own code, unless `isDone`.
---@param isDone boolean
local function check(isDone)
	if not isDone then
		error(ffi.string(C.spritz_last_error()), 3)
	end
end

---@class SpritzEffect
---@field name string
---@field warnings string What `spritz check` warns of, a line each.
---@field duration number
---@field stage [number, number]
---@field background [number, number, number] From 0 to 1.
---@field package pointer ffi.cdata*

---A number, a width and a height, red, green and blue from 0 to 1, a text, or an ImageData.
---@alias SpritzValue number | number[] | string | userdata

---@class SpritzPlacement
---@field angle? number In radians, as elsewhere in LÖVE.
---@field scale? number
---@field tint? number[] Red, green, blue and, if given, opacity.

---Draws a widget that is moved, turned, scaled and faded by these, from what it is at rest. It must not
---change the batch.
---@alias SpritzDrawWidget fun(x: number, y: number, angle: number, scaleX: number, scaleY: number, opacity: number)

---@class SpritzOptions: SpritzPlacement
---@field seed? integer
---@field variant? string
---@field parameters? table<string, SpritzValue>
---@field target? [number, number]
---@field speed? number Multiplies the clock's rate.
---@field keep? boolean It stays when it has no particles, and waits for `emit`.
---@field widgets? table<string, SpritzDrawWidget> Each is called in its place in the order of drawing.
---@field motion? "full" | "steady" | "reduced" How much motion the player wants to see.
---@field onArrive? fun(count: integer) Called when particles reach the target, or if it ends before that.
---@field onCue? fun(name: string, time: number, sound: string?) Called as each cue fires.

---@param x number
---@param y number
---@param placement SpritzPlacement
local function toPlacement(x, y, placement)
	local red, green, blue, opacity = unpack(placement.tint or { 1, 1, 1 })
	local angle, scale = math.deg(placement.angle or 0), placement.scale or 1
	return ffi.new("SpritzPlacement", x, y, angle, scale, { red, green, blue, opacity or 1 })
end

---The library's copy of each ImageData, as that was when it was first given.
local pictures = setmetatable({}, { __mode = "k" })

---@param image any
local function pictureOf(image)
	if not pictures[image] then
		assert(
			image:typeOf("ImageData") and image:getFormat() == "rgba8",
			"a picture is an ImageData in rgba8"
		)
		local picture = C.spritz_picture_new(image:getFFIPointer(), image:getDimensions())
		check(picture ~= nil)
		pictures[image] = ffi.gc(picture, C.spritz_picture_free)
	end
	return pictures[image]
end

---The fields of a `SpritzValue`. This table keeps alive what they point to.
---@param name string
---@param value SpritzValue
local function toValue(name, value)
	if type(value) == "string" then
		return { name = name, text = value }
	elseif type(value) == "userdata" then
		return { name = name, picture = pictureOf(value) }
	end
	local list = type(value) == "table" and value or { value }
	return { name = name, numbers = ffi.new("double[?]", #list, list), count = #list }
end

---One playing copy of an effect. Once it has finished, its methods do nothing.
---@class SpritzInstance
---@field package batch ffi.cdata*
---@field package handle ffi.cdata*
---@field package owner SpritzBatch
local Instance = {}
Instance.__index = Instance

---Moves, turns, scales and tints all of it, with its particles in flight.
---@param x number
---@param y number
---@param placement? SpritzPlacement
function Instance:place(x, y, placement)
	local placed = toPlacement(x, y, placement or {})
	check(self:isGone() or C.spritz_instance_set_placement(self.batch, self.handle, placed))
end

---Moves where particles are born. Call it after `update`. Unless it `jumps`, it leaves an even trail.
---@param x number
---@param y number
---@param jumps? boolean
function Instance:setOrigin(x, y, jumps)
	local move = jumps and C.spritz_instance_jump_origin or C.spritz_instance_set_origin
	check(self:isGone() or move(self.batch, self.handle, x, y))
end

---@param x number
---@param y number
function Instance:setTarget(x, y)
	check(self:isGone() or C.spritz_instance_set_target(self.batch, self.handle, x, y))
end

---@param name string
---@param value SpritzValue
function Instance:set(name, value)
	local it, batch, handle = toValue(name, value), self.batch, self.handle
	check(
		self:isGone()
			or it.text and C.spritz_instance_set_text(batch, handle, name, it.text)
			or it.picture and C.spritz_instance_set_picture(batch, handle, name, it.picture)
			or it.numbers and C.spritz_instance_set_parameter(batch, handle, name, it.numbers, it.count)
			or false
	)
end

---@param name string
function Instance:setVariant(name)
	check(self:isGone() or C.spritz_instance_set_variant(self.batch, self.handle, name))
end

---Fires a cue now, with its bursts.
---@param name string
function Instance:fire(name)
	check(self:isGone() or C.spritz_instance_fire(self.batch, self.handle, name))
end

---Fires a burst now, from every emitter unless one is named.
---@param count integer
---@param emitter? string
---@param parameters? table<string, SpritzValue> Values for just this burst, such as the number that it shows.
function Instance:emit(count, emitter, parameters)
	local given = {}
	for name, value in pairs(parameters or {}) do
		table.insert(given, toValue(name, value))
	end
	local values, emit = ffi.new("SpritzValue[?]", #given, given), C.spritz_instance_emit_with_values
	check(self:isGone() or emit(self.batch, self.handle, emitter, math.max(count, 0), 0, 0, values, #given))
end

---@param seconds number
function Instance:seek(seconds)
	check(self:isGone() or C.spritz_instance_seek(self.batch, self.handle, seconds))
end

---@param speed number
function Instance:setSpeed(speed)
	check(self:isGone() or C.spritz_instance_set_speed(self.batch, self.handle, speed))
end

---@param isPaused boolean
function Instance:setPaused(isPaused)
	C.spritz_instance_set_paused(self.batch, self.handle, isPaused)
end

---Ends the effect's hold, and plays its outro.
function Instance:release()
	C.spritz_instance_release(self.batch, self.handle)
end

---Ends the births, and lets the particles live out.
function Instance:stop()
	C.spritz_instance_stop(self.batch, self.handle)
end

---Tells the listeners of every event that is waiting. A listener may spawn or destroy.
---@param batch SpritzBatch
local function tell(batch)
	local event = batch.event
	while C.spritz_batch_next_event(batch.pointer, event) do
		local handle = tonumber(event.handle) --[[@as integer]]
		local listeners = batch.listeners[handle] or {}
		if event.kind == C.SPRITZ_EVENT_KIND_FINISHED then
			batch.listeners[handle], batch.widgets[handle] = nil, nil
			C.spritz_batch_remove(batch.pointer, event.handle)
		elseif event.kind == C.SPRITZ_EVENT_KIND_ARRIVED and listeners.onArrive then
			listeners.onArrive(tonumber(event.count) --[[@as integer]])
		elseif event.kind == C.SPRITZ_EVENT_KIND_CUE and listeners.onCue then
			listeners.onCue(
				ffi.string(event.name),
				event.time,
				event.sound ~= nil and ffi.string(event.sound) or nil
			)
		end
	end
end

---Ends it at once, and tells `onArrive` of the arrivals that were still to come.
function Instance:destroy()
	C.spritz_batch_remove(self.batch, self.handle)
	tell(self.owner)
end

---Ends it at once, and tells its listeners of the cues and the arrivals that were still to come.
function Instance:skip()
	C.spritz_instance_skip(self.batch, self.handle)
	tell(self.owner)
end

---Whether it has finished, or has been destroyed.
---@return boolean
function Instance:isGone()
	return not C.spritz_batch_contains(self.batch, self.handle)
end

---Plays any number of effects, in one draw.
---@class SpritzBatch
---@field package pointer ffi.cdata*
---@field package listeners table<integer, { onArrive: fun(count: integer)?, onCue: fun(name: string, time: number, sound: string?)? }>
---@field package widgets table<integer, table<string, SpritzDrawWidget>>
---@field package drawnWidgets integer
---@field package ownShader any
---@field package event any
---@field package frame any
---@field package quads any
---@field package quadCount number
---@field package atlasId any
---@field package atlas any
---@field package pixels any
---@field package spriteTable any
---@field package spriteTableId any
---@field package instances any
---@field package mesh any
---@field package staging any
---@field package indexCount integer
local Batch = {}
Batch.__index = Batch

---Starts a copy of an effect, which frees itself when it has finished.
---@param effect SpritzEffect
---@param x number
---@param y number
---@param options? SpritzOptions
---@return SpritzInstance
function Batch:spawn(effect, x, y, options)
	options = options or {}
	local handle = C.spritz_batch_spawn(self.pointer, effect.pointer, toPlacement(x, y, options))
	check(handle ~= 0)
	local instance = setmetatable({ owner = self, batch = self.pointer, handle = handle }, Instance)
	C.spritz_instance_set_kept(self.pointer, handle, options.keep or false)
	instance:setSpeed(options.speed or 1)
	if options.seed then
		C.spritz_instance_set_seed(self.pointer, handle, options.seed)
	end
	if options.variant then
		instance:setVariant(options.variant)
	end
	for name, value in pairs(options.parameters or {}) do
		instance:set(name, value)
	end
	if options.target then
		instance:setTarget(unpack(options.target))
	end
	if options.motion then
		check(C.spritz_instance_set_motion(self.pointer, handle, MOTIONS[options.motion] or -1))
	end
	local key = tonumber(handle) --[[@as integer]]
	self.listeners[key] = { onArrive = options.onArrive, onCue = options.onCue }
	self.widgets[key] = options.widgets
	return instance
end

---Moves every copy's clock on, and tells of cues and arrivals.
---@param seconds number
function Batch:update(seconds)
	check(C.spritz_batch_advance(self.pointer, seconds))
	tell(self)
end

---How many copies are playing.
---@return integer
function Batch:getCount()
	return tonumber(C.spritz_batch_count(self.pointer)) --[[@as integer]]
end

---How many quads it has last drawn.
---@return number
function Batch:getQuadCount()
	return self.quadCount
end

---@param atlas any
---@param rect any
local function cropped(atlas, rect)
	local part = love.image.newImageData(rect.width, rect.height)
	local rows = ffi.cast("uint8_t *", part:getFFIPointer())
	for row = 0, rect.height - 1 do
		local first = atlas.pixels + 4 * ((rect.y + row) * atlas.width + rect.x)
		ffi.copy(rows + 4 * row * rect.width, first, 4 * rect.width)
	end
	return part
end

---@param batch SpritzBatch
---@param atlas any
local function uploadAtlas(batch, atlas)
	if batch.atlasId == atlas.id then
		return
	end
	local count = ffi.new("size_t[1]")
	---@type any
	local changes = batch.atlasId and C.spritz_batch_atlas_changes(batch.pointer, batch.atlasId, count)
	if changes == nil then
		batch.pixels = cropped(atlas, { x = 0, y = 0, width = atlas.width, height = atlas.height })
		batch.atlas = love.graphics.newImage(batch.pixels)
		batch.atlas:setFilter("linear")
	end
	for index = 0, tonumber(count[0]) - 1 do
		local rect = changes[index]
		local part = cropped(atlas, rect)
		batch.atlas:replacePixels(part, 1, 1, rect.x, rect.y)
		-- LÖVE makes the texture again from these when the window's mode changes.
		batch.pixels:paste(part, rect.x, rect.y, 0, 0, rect.width, rect.height)
	end
	batch.atlasId = atlas.id
end

---LÖVE's usual vertex has the same layout as Spritz's.
---@param batch SpritzBatch
local function uploadMesh(batch)
	local frame = batch.frame
	local vertexCount, indexCount = tonumber(frame.vertex_count), tonumber(frame.index_count)
	if not batch.mesh or batch.mesh:getVertexCount() < vertexCount then
		local room = math.ceil(1.25 * vertexCount)
		batch.mesh = love.graphics.newMesh(room, "triangles", "stream")
		batch.staging, batch.indexCount = love.data.newByteData(room * VERTEX_BYTES), 0
	end
	if batch.indexCount < indexCount then
		batch.mesh:setVertexMap(love.data.newByteData(ffi.string(frame.indices, 4 * indexCount)), "uint32")
		batch.indexCount = indexCount --[[@as integer]]
	end
	ffi.copy(batch.staging:getFFIPointer(), frame.vertices, vertexCount * VERTEX_BYTES)
	batch.mesh:setVertices(batch.staging, 1, vertexCount)
	batch.mesh:setTexture(batch.atlas)
end

---Has the game draw those of its widgets that have at most `place` behind them, and are not drawn yet.
---@param batch SpritzBatch
---@param field "quads_behind" | "indices_behind"
---@param place any
local function drawWidgets(batch, field, place)
	if not next(batch.widgets) then
		return
	end
	local count = ffi.new("size_t[1]")
	---@type any
	local widgets = C.spritz_batch_widgets(batch.pointer, count)
	while batch.drawnWidgets < count[0] and tonumber(widgets[batch.drawnWidgets][field]) <= tonumber(place) do
		local it = widgets[batch.drawnWidgets]
		local draw = (batch.widgets[tonumber(it.handle)] or {})[ffi.string(it.name)]
		batch.drawnWidgets = batch.drawnWidgets + 1
		if draw then
			love.graphics.push("all")
			love.graphics.setShader(batch.ownShader)
			love.graphics.setBlendMode("alpha")
			draw(it.x, it.y, math.rad(it.angle), it.scale[0], it.scale[1], it.opacity)
			love.graphics.pop()
		end
	end
end

---@param batch SpritzBatch
---@param scale number
local function drawTriangles(batch, scale)
	local frame, ownShader = batch.frame, love.graphics.getShader()
	check(C.spritz_batch_frame(batch.pointer, scale, frame))
	batch.quadCount = tonumber(frame.vertex_count) / 4
	if frame.run_count == 0 then
		return
	end
	uploadAtlas(batch, frame.atlas)
	uploadMesh(batch)
	for index = 0, tonumber(frame.run_count) - 1 do
		local run = frame.runs[index]
		local mode = BLEND_MODES[tonumber(run.blend)]
		drawWidgets(batch, "indices_behind", run.first_index)
		if mode == "multiply" then
			multiplyShader = multiplyShader or love.graphics.newShader(MULTIPLY_SHADER)
		end
		love.graphics.setShader(mode == "multiply" and multiplyShader or ownShader)
		love.graphics.setBlendMode(mode, "premultiplied")
		batch.mesh:setDrawRange(tonumber(run.first_index) + 1, tonumber(run.index_count))
		love.graphics.draw(batch.mesh)
	end
end

---The shaders with and without strips and cuts, each with the values that it was last sent.
local quadShaders = {}

---@param hasStrips boolean
---@param draw any
---@param uniforms table<string, any>
local function useQuadShader(hasStrips, draw, uniforms)
	local strips, cuts = hasStrips and 1 or 0, draw.is_cut and 1 or 0
	local key = strips + 2 * cuts
	if not quadShaders[key] then
		local head = ("#pragma language glsl3\n#define HAS_STRIPS %d\n#define IS_CUT %d\n"):format(
			strips,
			cuts
		)
		local pixel = head .. "precision highp float;\n" .. ffi.string(C.spritz_cut_glsl()) .. PIXEL_SHADER
		local vertex = head .. ffi.string(C.spritz_quad_glsl()) .. VERTEX_SHADER
		quadShaders[key] = { shader = love.graphics.newShader(pixel, vertex), sent = {} }
	end
	local shader, sent = quadShaders[key].shader, quadShaders[key].sent
	if draw.is_cut then
		shader:send("cut", love.data.newByteData(ffi.string(draw.cut, ffi.sizeof(draw.cut))))
	end
	love.graphics.setShader(shader)
	for name, value in pairs(uniforms) do
		if sent[name] ~= value then
			sent[name] = value
			shader:send(name, value)
		end
	end
end

---A quad's corners, with room for `room` instances. LÖVE cannot start an attribute in the middle of a
---mesh, so for strips the quads before each and those after it have meshes of their own.
---@param room integer
---@param hasStrips boolean
local function newInstances(room, hasStrips)
	local corners = love.graphics.newMesh({ { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }, "strip", "static")
	local staging, views = love.data.newByteData((room + 2) * QUAD_BYTES), {}
	for nth = hasStrips and 0 or 1, hasStrips and 2 or 1 do
		local format = {
			{ "place" .. nth, "float", 4 },
			{ "angle" .. nth, "float", 1 },
			{ "color" .. nth, "unorm16", 4 },
			{ "tag" .. nth, "byte", 4 },
		}
		local mesh = love.graphics.newMesh(format, room, "points", "dynamic")
		for _, attribute in ipairs(format) do
			corners:attachAttribute(attribute[1], mesh, "perinstance")
		end
		views[mesh] = love.data.newDataView(staging, nth * QUAD_BYTES, room * QUAD_BYTES)
	end
	local quads = ffi.cast("SpritzQuad *", staging:getFFIPointer())
	return { room = room, corners = corners, views = views, quads = quads }
end

---@param batch SpritzBatch
---@param scale number
local function drawInstances(batch, scale)
	local frame = batch.quads
	check(C.spritz_batch_quads(batch.pointer, scale, frame))
	batch.quadCount = tonumber(frame.quad_count) --[[@as number]]
	if batch.quadCount == 0 then
		return
	end
	uploadAtlas(batch, frame.atlas)
	if batch.spriteTableId ~= frame.atlas.id then
		local rows = love.image.newImageData(16, frame.sprite_count, "rgba32f")
		ffi.copy(rows:getFFIPointer(), frame.sprite_table, rows:getSize())
		batch.spriteTable, batch.spriteTableId = love.graphics.newImage(rows), frame.atlas.id
		batch.spriteTable:setFilter("nearest")
	end
	local hasStrips = frame.has_strips
	local instances = batch.instances[hasStrips]
	if not instances or instances.room < batch.quadCount then
		instances = newInstances(math.ceil(1.25 * batch.quadCount), hasStrips)
		batch.instances[hasStrips] = instances
	end
	instances.corners:setTexture(batch.atlas)
	for index = 0, tonumber(frame.draw_count) - 1 do
		local draw = frame.draws[index]
		local count = tonumber(draw.quad_count) --[[@as integer]]
		local mode = BLEND_MODES[tonumber(draw.blend)]
		drawWidgets(batch, "quads_behind", draw.first_quad)
		-- An empty quad stays at each end, as the neighbour of the first and of the last.
		ffi.copy(instances.quads + 1, frame.quads + draw.first_quad, count * QUAD_BYTES)
		ffi.fill(instances.quads + 1 + count, QUAD_BYTES)
		for mesh, view in pairs(instances.views) do
			mesh:setVertices(view, 1, count)
		end
		useQuadShader(
			hasStrips,
			draw,
			{ sprites = batch.spriteTable, scale = scale, multiplies = mode == "multiply" }
		)
		love.graphics.setBlendMode(mode, "premultiplied")
		love.graphics.drawInstanced(instances.corners, count)
	end
end

---What the GPU can do, which is known only once there is a window.
local supported

---Draws every copy, with the current transform. A shader of your own gets plain triangles, which is slower.
---@param scale? number The screen's pixels for each of the batch's, which picks how sharp the sprites are.
function Batch:draw(scale)
	supported = supported or love.graphics.getSupported()
	local draw = supported.glsl3 and supported.instancing and not love.graphics.getShader() and drawInstances
		or drawTriangles
	love.graphics.push("all")
	love.graphics.setColor(1, 1, 1)
	self.drawnWidgets, self.ownShader = 0, love.graphics.getShader()
	draw(self, scale or love.graphics.getDPIScale())
	drawWidgets(self, "quads_behind", math.huge)
	love.graphics.pop()
end

local spritz = {}

---The file that the library is reading, which must outlive the call that has handed it over.
local reading

local readFile = ffi.cast("SpritzReadFile", function(_, path, length)
	reading = love.filesystem.read(ffi.string(path))
	length[0] = reading and #reading or 0
	return reading and ffi.cast("const void *", reading)
end)

---Loads a preset and its pictures from the game's files, or else a built-in preset by its name. Warnings
---are printed.
---@param source string
---@return SpritzEffect
function spritz.load(source)
	local isOwn = love.filesystem.getInfo(source, "file")
	local pointer = isOwn and C.spritz_effect_load_from(source, readFile, nil) or C.spritz_effect_load(source)
	reading = nil
	check(pointer ~= nil)
	local info = ffi.new("SpritzEffectInfo") --[[@as any]]
	check(C.spritz_effect_info(pointer, info))
	io.stderr:write(ffi.string(info.warnings))
	return {
		pointer = ffi.gc(pointer, C.spritz_effect_free),
		name = ffi.string(info.name),
		warnings = ffi.string(info.warnings),
		duration = info.duration,
		stage = { info.stage[0], info.stage[1] },
		background = { info.background[0] / 255, info.background[1] / 255, info.background[2] / 255 },
	}
end
-- Compiled code may not call a function of C that calls back.
jit.off(spritz.load)

---@return SpritzBatch
function spritz.newBatch()
	return setmetatable({
		pointer = ffi.gc(C.spritz_batch_new(), C.spritz_batch_free),
		listeners = {},
		widgets = {},
		drawnWidgets = 0,
		event = ffi.new("SpritzEvent"),
		frame = ffi.new("SpritzFrame"),
		quads = ffi.new("SpritzQuads"),
		quadCount = 0,
		instances = {},
	}, Batch)
end

return spritz
