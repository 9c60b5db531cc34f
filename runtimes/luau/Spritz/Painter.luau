--!strict
-- Shows one run's quads on labels, and writes only the changes that an eye could see.

local Data = require(script.Parent.Data)
local Labels = require(script.Parent.Labels)
local State = require(script.Parent.State)

-- How far a label may be from the truth: in the screen's pixels, in degrees, and in shares of full
-- colour.
local POSITION_ERROR, SIZE_ERROR, ANGLE_ERROR, COLOR_ERROR = 0.35, 0.49, 0.95, 1.45 / 255
-- The most that an error of the angle, in degrees, times a label's length in pixels may be. Its ends
-- are then half a pixel out of place.
local SWING_ERROR = 57
-- A quad that is thinner than this many pixels cannot be seen.
local THINNEST = 0.05
-- The values of ZIndex that one of an emitter's four lists of particles has to itself.
local Z_RANGE = 2 ^ 20
-- A label shows its part of a strip's picture to the nearest of this many steps.
local SPAN_STEPS = 64

local setColor, setOpacity = Labels.setColor, Labels.setOpacity

export type Painter = {
	layer: Frame,
	-- The labels in the layer that no particle has.
	spare: { Labels.Label },
	spareTexts: { Labels.Label },
	-- That of the run's clock in the frame that is being painted.
	time: number,
	baseZIndex: number,
	-- Whether all its labels have that very ZIndex.
	isFlat: boolean,
	-- These multiply every quad's colour and opacity.
	tint: vector,
	opacity: number,
	-- The layer's side in the screen's pixels, and the share of it that one of the stage's takes.
	screenSide: number,
	perPixel: number,
	-- `THINNEST`, and the squares of the errors of a position and a size, in shares of that side.
	thinnest: number,
	mostMove: number,
	mostGrowth: number,
}

-- It takes a quad as `State.Sink` does, but with the number of the label in place of `piece`, and
-- with a whole cell. A piece of a strip then has its own sheet.
export type Paint = (
	State.Particle,
	number,
	vector,
	vector,
	number,
	vector,
	number,
	number,
	Data.Sheet?
) -> ()

local Painter = { ANGLE_ERROR = ANGLE_ERROR, SWING_ERROR = SWING_ERROR, COLOR_ERROR = COLOR_ERROR }

-- It paints nothing until it has been given its size.
function Painter.new(layer: Frame, baseZIndex: number, isFlat: boolean): Painter
	return {
		layer = layer,
		spare = {},
		spareTexts = {},
		time = 0,
		baseZIndex = baseZIndex,
		isFlat = isFlat,
		tint = vector.one,
		opacity = 1,
		screenSide = 1,
		perPixel = 0,
		thinnest = math.huge,
		mostMove = 0,
		mostGrowth = 0,
	}
end

-- Takes the layer's side in the stage's pixels, and in the screen's.
function Painter.resize(self: Painter, stageSide: number, screenSide: number)
	self.screenSide, self.perPixel, self.thinnest = screenSide, 1 / stageSide, THINNEST / screenSide
	self.mostMove, self.mostGrowth =
		(POSITION_ERROR / screenSide) ^ 2, (SIZE_ERROR / screenSide) ^ 2
end

-- How many labels one particle may need.
function Painter.labelsEach(data: Data.Emitter): number
	local strip, flipbook = data.strip, data.flipbook
	local own = (if flipbook and flipbook.fades then 2 else 1)
		* if data.fill == "clockwise" then 2 else 1
	return if not strip
		then own
		elseif strip.kind == "trail" then strip.pieces + own
		else strip.pieces
end

-- Takes a particle's labels back.
function Painter.release(particle: State.Particle)
	local labels: { [number]: Labels.Label }? = particle.labels
	if labels then
		particle.labels = false
		for _, label in labels do
			Labels.release(label)
		end
	end
end

local function putAway(spare: { Labels.Label }, layer: Frame, kept: number)
	Labels.share(spare, layer, kept)
	for index = #spare, 1, -1 do
		if spare[index].opacity > 0 then
			setOpacity(spare[index], 0)
		end
	end
end

-- Hides the spare labels that no new particle has taken over in this frame, and gives all but `kept` of
-- each class to the shared pools.
function Painter.putSpareAway(self: Painter, kept: number)
	putAway(self.spare, self.layer, kept)
	putAway(self.spareTexts, self.layer, kept)
end

-- How far a label reaches from the middle of the layer at any angle, in shares of the layer's side.
function Painter.reachOf(label: Labels.Label): number
	if label.opacity == 0 then
		return 0
	end
	return vector.magnitude(label.center) + vector.magnitude(label.size) / 2
end

-- The same for all the labels of an emitter's particles.
function Painter.reachOfAll(emitter: State.Emitter): number
	local reach = 0
	for _, list in emitter.lists do
		for _, particle in list do
			for _, label in particle.labels or {} do
				reach = math.max(reach, Painter.reachOf(label))
			end
		end
	end
	return reach
end

-- The ZIndex of the `nth` label of one of the lists, from 0, of the emitter at `index`.
function Painter.zIndex(self: Painter, index: number, list: number, nth: number): number
	if self.isFlat then
		return self.baseZIndex
	end
	return self.baseZIndex + (4 * (index - 1) + list) * Z_RANGE + nth % Z_RANGE
end

-- Gives a particle a label for one of its slots, if the budget has one.
function Painter.take(
	self: Painter,
	emitter: State.Emitter,
	particle: State.Particle,
	slot: number,
	isText: boolean?
): Labels.Label?
	local data, birth = emitter.data, particle.birth
	local isBurst = not data.parent and birth.key % 2 == 1
	local list = if birth.isFromGame then (if isBurst then 2 else 3) elseif isBurst then 1 else 0
	local rank = birth.rank
	if data.isNewestBehind then
		list, rank = 3 - list, -2 - rank
	end
	local zIndex = Painter.zIndex(self, emitter.index, list, rank * Painter.labelsEach(data) + slot)
	local own = if isText then self.spareTexts else self.spare
	local label = Labels.take(own, self.layer, zIndex, data.stay ~= nil, isText)
	particle.labels = particle.labels or {}
	particle.labels[slot] = label
	return label
end

-- Writes those of a label's place, angle, colour and opacity that are visibly wrong. Its centre and its
-- size are in shares of the layer's side. A particle's own painter has these comparisons inline.
function Painter.pose(
	self: Painter,
	label: Labels.Label,
	center: vector,
	size: vector,
	angle: number,
	color: vector,
	opacity: number
)
	local move, turn = center - label.center, math.abs((angle - label.angle + 180) % 360 - 180)
	if vector.dot(move, move) > self.mostMove then
		label.center, label.instance.Position =
			center, UDim2.fromScale(center.x + 0.5, center.y + 0.5)
	end
	if turn > ANGLE_ERROR or turn * self.screenSide * math.max(size.x, size.y) > SWING_ERROR then
		label.angle, label.instance.Rotation = angle, angle % 360
	end
	if vector.magnitude(color - label.color) > COLOR_ERROR then
		setColor(label, color)
	end
	if math.abs(opacity - label.opacity) > COLOR_ERROR then
		setOpacity(label, opacity)
	end
end

-- Shows a picture of a bake, moved by `x` and `y`.
function Painter.showPicture(
	self: Painter,
	label: Labels.Label,
	frame: Data.BakedFrame,
	x: number,
	y: number,
	opacity: number
)
	local instance, center, size =
		label.instance,
		vector.create(frame.x + x, frame.y + y, 0) * self.perPixel,
		vector.create(frame.width, frame.height, 0) * self.perPixel
	if label.sheet ~= frame.sheet then
		Labels.setCell(label, frame.sheet, 0)
	end
	if label.center ~= center then
		label.center, instance.Position = center, UDim2.fromScale(center.x + 0.5, center.y + 0.5)
	end
	if label.size ~= size then
		label.size, instance.Size = size, UDim2.fromScale(size.x, size.y)
	end
	if label.angle ~= 0 then
		label.angle, instance.Rotation = 0, 0
	end
	if label.color ~= self.tint then
		setColor(label, self.tint)
	end
	-- Without its image, it would be one large white box.
	local shown = if label.image then opacity * self.opacity else 0
	if label.opacity ~= shown then
		setOpacity(label, shown)
	end
end

local function colorOf(channels: { number }): vector
	return vector.create(channels[1], channels[2], channels[3])
end

-- What paints one label of each of an emitter's particles.
local function labelPainter(self: Painter, emitter: State.Emitter, sprite: Data.Sprite): Paint
	local light = emitter.data.light
	local cover, colorGain, opacityGain =
		1 - if light then light.additive else 0,
		if light then light.colorGain else 1,
		if light then light.opacityGain else 1
	local ownSheet, mirroredSheet = sprite.sheet, sprite.mirrored or sprite.sheet
	local isRound = sprite.isRound
	local lightTint = if light then colorOf(light.tint) else vector.one
	local back = colorOf(emitter.effect.background)
	local covered, room = back * cover, vector.max(vector.one - back, vector.one * 0.05)

	-- This runs for every label in every frame. Each difference is compared by its square, since a
	-- multiplication costs the VM less than a call of `math.abs`. `Plain` repeats these comparisons.
	return function(particle, slot, center, size, angle, color, opacity, cell, pieceSheet)
		local painter = self
		color *= painter.tint
		opacity *= painter.opacity
		if light then
			-- The faintest cover that gives the same pixel on the effect's background.
			color = color * lightTint - covered
			local needed = color / room
			local strength = math.max(cover, needed.x, needed.y, needed.z, 1e-6)
			color = vector.min(back + color * (colorGain / strength), vector.one)
			opacity = math.min(opacity * strength * opacityGain, 1)
		end

		local perPixel, thinnest, labels = painter.perPixel, painter.thinnest, particle.labels
		local label: Labels.Label, sheet = labels and labels[slot], pieceSheet or ownSheet
		size *= perPixel
		local width, height = size.x, size.y
		if width < thinnest or height < thinnest or opacity < COLOR_ERROR then
			-- A flip of the height is a flip of the width and half a turn.
			sheet = if width * height < 0 then mirroredSheet else sheet
			angle += if height < 0 then 180 else 0
			size = vector.abs(size)
			width, height = size.x, size.y
			if width < thinnest or height < thinnest or opacity < COLOR_ERROR then
				if label and label.opacity > 0 then
					setOpacity(label, 0)
				end
				return
			end
		end
		if not label then
			label = Painter.take(painter, emitter, particle, slot) :: Labels.Label
			if not label then
				return
			end
		end
		if label.sheet ~= sheet or label.cell ~= cell then
			Labels.setCell(label, sheet, cell)
		end

		center *= perPixel
		local gap, most = center - label.center, painter.mostMove
		gap *= gap
		if gap.x > most or gap.y > most then
			label.center = center
			label.instance.Position = UDim2.fromScale(center.x + 0.5, center.y + 0.5)
		end
		gap, most = size - label.size, painter.mostGrowth
		gap *= gap
		if gap.x > most or gap.y > most then
			label.size = size
			label.instance.Size = UDim2.fromScale(width, height)
		end
		if not (isRound and width == height and label.image and not pieceSheet) then
			-- The ends of a long quad move further for each degree.
			local turn = (angle - label.angle + 180) % 360 - 180
			local swing = turn * painter.screenSide * if width > height then width else height
			if
				turn * turn > ANGLE_ERROR * ANGLE_ERROR
				or swing * swing > SWING_ERROR * SWING_ERROR
			then
				label.angle, label.instance.Rotation = angle, angle % 360
			end
		end
		gap, most = color - label.color, COLOR_ERROR * COLOR_ERROR
		gap *= gap
		if gap.x > most or gap.y > most or gap.z > most then
			setColor(label, color)
		end
		local fade = opacity - label.opacity
		if fade * fade > most then
			setOpacity(label, opacity)
		end
	end
end

-- Returns a function that crops every cell of `sheet` to a range of its width.
local function slicer(sheet: Data.Sheet): (from: number, to: number) -> Data.Sheet
	local slices: { [number]: Data.Sheet } = {}
	return function(from, to)
		local first, last = math.round(from * SPAN_STEPS), math.round(to * SPAN_STEPS)
		local key = first * (SPAN_STEPS + 1) + last
		if not slices[key] then
			local slice, left =
				table.clone(sheet),
				math.min(math.round(first / SPAN_STEPS * sheet.width), sheet.width - 1)
			slice.x += left
			slice.width = math.max(math.round(last / SPAN_STEPS * sheet.width) - left, 1)
			slices[key] = slice
		end
		return slices[key]
	end
end
Painter.slicer = slicer

-- What paints the quads of one emitter. `wrap` may put a step before each label is painted.
function Painter.sink(
	self: Painter,
	emitter: State.Emitter,
	sprite: Data.Sprite,
	wrap: (Paint) -> Paint
): State.Sink
	local data, paint = emitter.data, wrap(labelPainter(self, emitter, sprite))
	local strip, flipbook = data.strip, data.flipbook
	if not strip and Painter.labelsEach(data) == 1 then
		-- Only pieces have more to say than it takes.
		return paint :: any
	end
	local stripSheet, sliceOf = sprite.trail or sprite.sheet, slicer(sprite.sheet)
	local slot, cover =
		1 + if strip then strip.pieces else 0, 1 - if data.light then data.light.additive else 0
	return function(particle, piece, center, size, angle, color, opacity, cell, overlap, from, to)
		local fade = cell % 1
		cell -= fade
		if overlap then
			local sheet = if from and to then sliceOf(from, to) else stripSheet
			size += vector.create(overlap, 0, 0)
			paint(particle, piece, center, size, angle, color, opacity, cell, sheet)
			return
		elseif flipbook and flipbook.fades then
			local faded, frames = opacity * fade, flipbook.cells
			local nextCell = cell - cell % frames + (cell + 1) % frames
			paint(particle, slot + 1, center, size, angle, color, faded, nextCell)
			-- The next cell dims this one where both are solid, so this one is made that much
			-- stronger.
			opacity *= (1 - fade) / (1 - faded * cover)
		end
		paint(particle, slot, center, size, angle, color, opacity, cell)
	end
end

return Painter
