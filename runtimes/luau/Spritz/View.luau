--!strict
-- What a run shows: its layers, the labels of its particles and its bakes, and its widgets' poses.

local Bake = require(script.Parent.Bake)
local Clips = require(script.Parent.Clips)
local Cut = require(script.Parent.Cut)
local Data = require(script.Parent.Data)
local Layer = require(script.Parent.Layer)
local Looks = require(script.Parent.Looks)
local Painter = require(script.Parent.Painter)
local Pictures = require(script.Parent.Pictures)
local Plain = require(script.Parent.Plain)
local Poses = require(script.Parent.Poses)
local Simulation = require(script.Parent.Simulation)
local State = require(script.Parent.State)
local Texts = require(script.Parent.Texts)
local Thinning = require(script.Parent.Thinning)
local Tracks = require(script.Parent.Tracks)
local Widgets = require(script.Parent.Widgets)

-- A layer keeps this many spare labels to itself, since moving one costs two writes.
local KEPT_LABELS = 64
-- How far above its host's ZIndex a run is, unless the game says.
local Z_LEAD = 1000

-- How the whole of a run is shown, with its particles in flight.
export type Placement = { scale: number?, angle: number?, tint: Color3?, opacity: number? }

-- Where in the game's UI a run is.
export type Home = {
	fit: string?,
	parent: GuiBase2d?,
	zIndex: number?,
	widgets: { [string]: GuiObject }?,
}

-- The labels of one frame: the layer's own, or one inside some clips.
type Part = { layer: Layer.Layer, painter: Painter.Painter, clips: { Clips.Clip } }

export type View = {
	-- The first is in front of the host, and any second is behind it.
	layers: { Layer.Layer },
	parts: { Part },
	simulation: Simulation.Simulation,
	drawers: { [State.Emitter]: State.Draw },
	bakes: { Bake.Bake },
	poses: Poses.Poses,
	hasDropped: { [State.Emitter]: boolean },
	-- Whether the player has asked to see only its sprites.
	isCalm: boolean,
}

local View = {}

local function drawerOf(
	painter: Painter.Painter,
	emitter: State.Emitter,
	sprite: Data.Sprite
): State.Draw
	local cut = if emitter.data.fill or emitter.data.slices then Cut.new(emitter, painter) else nil
	local layout = emitter.data.layout
	local sink = Painter.sink(painter, emitter, sprite, function(paint: Painter.Paint)
		if layout then
			paint = if layout.label
				then Texts.painter(painter, emitter, layout, layout.label)
				else Pictures.around(painter, layout, paint)
		end
		return if cut then Cut.around(cut, sprite, paint) else paint
	end)
	local isPlain = Plain.suits(emitter.data)
	return function(list, now)
		painter.time = now
		if cut then
			Cut.update(cut, now)
		end
		if isPlain and not Tracks.live(emitter, now) then
			Plain.paint(painter, emitter.data, list, now, sink)
		else
			Looks.visit(emitter, list, now, sink)
		end
	end
end

-- A part for an emitter's clips, inside `around`.
local function clippedPart(around: Part, emitter: State.Emitter, clips: { Data.Clip }): Part
	local outer, made: { Clips.Clip } = around.painter, {}
	local frame, zIndex = outer.layer, Painter.zIndex(outer, emitter.index, 0, 0)
	for index, clip in clips do
		made[index] = Clips.new(emitter, clip, frame, zIndex)
		frame = made[index].frame
	end
	local painter = Painter.new(frame, outer.baseZIndex, outer.isFlat)
	return { layer = around.layer, painter = painter, clips = made }
end

function View.new(effect: Data.Effect, seed: number, host: GuiObject, home: Home): View
	local poses = Poses.new(effect, host, home.widgets)
	local simulation = Simulation.new(effect, seed, Painter.release)
	simulation.usesBakes = true
	local view: View = {
		layers = {},
		parts = {},
		simulation = simulation,
		drawers = {},
		bakes = {},
		poses = poses,
		hasDropped = {},
		isCalm = false,
	}

	-- What is inside a host moves with it, and can never be behind it.
	local hostIndex, zIndex = effect.hostWidget or 0, Widgets.zIndexOf(host)
	local beside: GuiBase2d = hostIndex > 0 and Widgets.surfaceOf(host) or host
	local function addLayer(parent: GuiBase2d, ownZ: number, labelZ: number, isFlat: boolean): Part
		local layer = Layer.new(host, parent, home.fit, ownZ)
		local part =
			{ layer = layer, painter = Painter.new(layer.frame, labelZ, isFlat), clips = {} }
		table.insert(view.layers, layer)
		table.insert(view.parts, part)
		return part
	end
	local front = addLayer(
		home.parent or beside,
		home.zIndex or zIndex + Z_LEAD,
		home.zIndex or zIndex,
		false
	)
	local behind: Part? = nil
	local function sideOf(index: number): Part
		if index > hostIndex then
			return front
		end
		behind = behind or addLayer(beside, zIndex, zIndex, Layer.isOrderedGlobally(host))
		return behind :: Part
	end

	local clipped: Part? = nil
	for index, emitter in simulation.emitters do
		local data = emitter.data
		clipped = if data.sharesClips then clipped else nil
		if data.sprite and data.clips and not clipped then
			clipped = clippedPart(sideOf(index), emitter, data.clips)
			table.insert(view.parts, clipped :: Part)
		end
		if data.sprite then
			view.drawers[emitter] =
				drawerOf((clipped or sideOf(index)).painter, emitter, data.sprite)
		end
	end
	for index, bake in effect.bakes do
		view.bakes[index] = Bake.new(bake, sideOf(bake.emitter).painter)
	end
	return view
end

-- What is left out stays as it is.
function View.place(self: View, placement: Placement)
	for _, part in self.parts do
		local layer, painter, color = part.layer, part.painter, placement.tint
		layer.scale, layer.angle = placement.scale or layer.scale, placement.angle or layer.angle
		if color then
			painter.tint =
				vector.clamp(vector.create(color.R, color.G, color.B), vector.zero, vector.one)
		end
		painter.opacity = math.clamp(placement.opacity or painter.opacity, 0, 1)
	end
end

function View.followHost(self: View)
	for _, layer in self.layers do
		local stageSide, screenSide = Layer.follow(layer, self.simulation.effect)
		for _, part in self.parts do
			if part.layer == layer then
				Painter.resize(part.painter, stageSide, screenSide)
			end
		end
	end
end

-- The labels that it would like, and those of one particle of each emitter.
function View.countLabels(self: View): (number, number)
	if not self.layers[1].isVisible then
		return 0, 0
	end
	local wanted = if self.isCalm then 0 else #self.bakes
	local least = wanted
	for emitter in self.drawers do
		if emitter.data.stay or not self.isCalm then
			local count, each = Simulation.liveCount(emitter), Painter.labelsEach(emitter.data)
			wanted += count * each
			least += math.min(count, 1) * each
		end
	end
	return wanted, least
end

local function growCanvas(self: View, layer: Layer.Layer)
	local reach = 0
	for emitter in self.drawers do
		reach = math.max(reach, Painter.reachOfAll(emitter))
	end
	for _, bake in self.bakes do
		reach = math.max(reach, if bake.label then Painter.reachOf(bake.label) else 0)
	end
	Layer.growCanvas(layer, reach)
end

-- Draws this share of the particles that it could do without. A sprite is never among those.
function View.draw(self: View, time: number, share: number)
	local front, simulation = self.layers[1], self.simulation
	for emitter in self.drawers do
		if emitter.data.stay then
			continue
		elseif self.isCalm then
			Thinning.hide(emitter)
			self.hasDropped[emitter] = true
		elseif share < 1 or self.hasDropped[emitter] then
			self.hasDropped[emitter] = Thinning.thin(emitter, share)
		end
	end
	for _, bake in self.bakes do
		if self.isCalm then
			Bake.hide(bake)
		elseif front.isVisible then
			Bake.draw(bake, simulation.effect, time, simulation.input)
		end
	end
	if front.isVisible then
		for _, emitter in simulation.emitters do
			if self.drawers[emitter] then
				Simulation.visit(simulation, emitter, self.drawers[emitter])
			end
		end
	end
	for _, part in self.parts do
		for _, clip in part.clips do
			Clips.update(clip, time, part.painter.perPixel)
		end
		Painter.putSpareAway(part.painter, KEPT_LABELS)
	end
	for _, layer in self.layers do
		if layer.canvas then
			growCanvas(self, layer)
		end
	end
	local raised = if self.layers[2] then simulation.effect.hostWidget else nil
	Poses.show(self.poses, simulation.emitters, time, front, raised)
end

-- Its simulation must have no particles left.
function View.destroy(self: View)
	for _, bake in self.bakes do
		Bake.hide(bake)
	end
	for _, part in self.parts do
		Painter.putSpareAway(part.painter, 0)
	end
	for _, layer in self.layers do
		layer.folder:Destroy()
	end
	Poses.letGo(self.poses, self.simulation.emitters)
end

return View
