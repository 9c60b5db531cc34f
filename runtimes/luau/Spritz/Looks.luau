--!strict
-- A particle's quads at an age: its size, angle, colour and cell.

local Curve = require(script.Parent.Curve)
local Data = require(script.Parent.Data)
local Launch = require(script.Parent.Launch)
local Motion = require(script.Parent.Motion)
local Random = require(script.Parent.Random)
local State = require(script.Parent.State)
local Strips = require(script.Parent.Strips)
local Tracks = require(script.Parent.Tracks)
local Transform = require(script.Parent.Transform)

local TURN = 2 * math.pi
-- A number that is just below a whole one counts as that whole one.
local PAST_TIES = 1 + 2 ^ -21

local curveAt, colorAt, pose, degreesOf = Curve.at, Curve.color, Motion.pose, Launch.degreesOf

local Looks = {}

-- Turns a colour's hue, and keeps its largest and its smallest channel.
local function withHueTurned(
	red: number,
	green: number,
	blue: number,
	degrees: number
): (number, number, number)
	local least, most = math.min(red, green, blue), math.max(red, green, blue)
	local chroma = most - least
	if chroma == 0 then
		return red, green, blue
	end
	local sixths = if most == red
		then (green - blue) / chroma
		elseif most == green then (blue - red) / chroma + 2
		else (red - green) / chroma + 4
	sixths = (sixths + degrees / 60) % 6
	return least + chroma * math.clamp(math.abs(sixths - 3) - 1, 0, 1),
		least + chroma * math.clamp(2 - math.abs(sixths - 2), 0, 1),
		least + chroma * math.clamp(2 - math.abs(sixths - 4), 0, 1)
end

local function colorOf(
	data: Data.Emitter,
	particle: State.Particle,
	progress: number,
	live: State.Live?
): (number, number, number)
	local red, green, blue = colorAt(particle.color, progress)
	local other, tint = particle.otherColor, particle.tint
	if other then
		local share, otherRed, otherGreen, otherBlue =
			particle.otherShare or 0, colorAt(other, progress)
		red, green, blue =
			red + (otherRed - red) * share,
			green + (otherGreen - green) * share,
			blue + (otherBlue - blue) * share
	end
	if tint then
		red, green, blue = red * tint[1], green * tint[2], blue * tint[3]
	end
	if live then
		red, green, blue = red * live.red, green * live.green, blue * live.blue
		if live.hue ~= 0 then
			red, green, blue = withHueTurned(red, green, blue, live.hue)
		end
	end
	local brightness = data.brightness
	if brightness == 1 then
		return red, green, blue
	end
	-- Past full strength, a colour burns toward white.
	local share = 1 / math.max(1, math.max(red, green, blue) * brightness)
	local gain, white = brightness * share * share, 1 - share
	return math.max(red, 0) * gain + white,
		math.max(green, 0) * gain + white,
		math.max(blue, 0) * gain + white
end
Looks.color = colorOf

local function frameOf(flipbook: Data.Flipbook, particle: State.Particle, age: number): number
	local count, mode, first = flipbook.cells, flipbook.mode, particle.firstCell or 0
	local steps = if flipbook.fades then 64 else 1
	local played = if mode == "once"
		then age / particle.life * (count - first)
		else (age + (particle.born - particle.birth.time)) * (particle.fps or 0)
	played = math.floor(played * steps * PAST_TIES) / steps
	if mode == "loop" then
		return (first + played) % count
	elseif mode == "once" then
		return math.min(first + played, count - 1)
	elseif mode == "ping-pong" then
		local place = (first + played) % (2 * count - 2)
		return math.min(place, 2 * count - 2 - place)
	end
	return if mode == "random" then Random.below(count, particle.hash, 14 + 32 * played) else first
end

local function firstCellOf(recipes: Data.Recipes, particle: State.Particle, age: number): number
	local cell = (particle.picture or 0) * recipes.pictureStride
	local scroll, dissolve, amounts = recipes.scroll, recipes.dissolve, particle.dissolve
	if scroll then
		local steps = (age + (particle.born - particle.birth.time)) * scroll.stepsPerSecond
		cell += math.floor(steps * PAST_TIES) % scroll.steps * scroll.stride
	end
	if dissolve and amounts then
		local amount = math.clamp(curveAt(amounts, age / particle.life), 0, 1)
		cell += math.floor((amount * dissolve.lastStep + 0.5) * PAST_TIES) * dissolve.stride
	end
	return cell
end

-- What a particle's own quad and its strip share: its age, its width and height, its colour and
-- opacity, and its cell.
local function byAge(
	emitter: State.Emitter,
	particle: State.Particle,
	now: number,
	live: State.Live?
): (number, number, number, number, number, number, number, number)
	local data, age = emitter.data, math.max(now - particle.born, 0)
	if data.pushes then
		age = Motion.ageInTicks(emitter.effect, data.pushes.ticksPerSecond, particle.born, now)
	end
	local progress = age / particle.life
	local width = math.max(curveAt(particle.size, progress), 0) * (particle.sizeGain or 1)
	local opacity = math.clamp(curveAt(particle.opacity, progress), 0, 1)
	if live then
		width *= live.size
		opacity = math.min(opacity * live.opacity, 1)
	end
	local height = width
	local red, green, blue = colorOf(data, particle, progress, live)
	local squashes, flipbook, recipes = particle.squash, data.flipbook, data.recipes
	local cell, piece = if flipbook then frameOf(flipbook, particle, age) else 0, particle.piece
	if piece then
		width, height, cell = width * piece.width, height * piece.height, cell + piece.cell
	end
	if recipes then
		cell += firstCellOf(recipes, particle, age)
	end
	if squashes then
		local squash = curveAt(squashes, progress)
		local factor = if squash < 0 then 1 / (1 - squash) else 1 + squash
		width, height = width / factor, height * factor
	end
	return age, width, height, red, green, blue, opacity, cell
end

-- Hands `sink` the pieces of a particle's beam, or else those of its trail and then its own quad.
local function visit(
	emitter: State.Emitter,
	particle: State.Particle,
	now: number,
	followX: number,
	followY: number,
	live: State.Live?,
	sink: State.Sink
)
	local age, width, height, red, green, blue, opacity, cell = byAge(emitter, particle, now, live)
	local data, progress = emitter.data, age / particle.life
	local strip = data.strip
	if strip then
		local look = Strips.look(particle, age, height, red, green, blue, opacity, cell)
		if strip.beam then
			local x, y = pose(emitter, particle, age, now, followX, followY)
			Strips.beam(strip, strip.beam, look, x, y, emitter.input, sink)
			return
		end
		Strips.trail(strip, look, sink, function(earlierAge)
			local x, y = pose(emitter, particle, earlierAge, now, followX, followY)
			return x, y
		end)
	end

	local x, y, right, down, aloft, pull = pose(emitter, particle, age, now, followX, followY)
	local waited = if data.assembleTime then 0 else particle.born - particle.birth.time
	local angle = particle.rotation + particle.spin * (aloft + waited)
	local turns, steering = particle.rotationOverLife, particle.steering
	local aspect, glowWidth, aspects = data.aspect, data.glowWidth, particle.aspectOverLife
	local pictures = data.recipes and data.recipes.pictures
	if pictures then
		aspect, glowWidth = table.unpack(pictures[(particle.picture or 0) + 1])
	end
	width *= aspect * if aspects then math.max(curveAt(aspects, progress), 0) else 1
	if data.box then
		local wider, higher = Tracks.read(emitter, "shape_size", now)
		width, height = width * data.box[1] * wider, height * data.box[2] * higher
	end
	if turns then
		angle += curveAt(turns, progress)
	end
	if data.align == "velocity" then
		local gain = 1
		if Motion.isMeasured(data) then
			local laterX, laterY =
				pose(emitter, particle, age + Motion.GLIMPSE, now, followX, followY)
			right, down = (laterX - x) / Motion.GLIMPSE, (laterY - y) / Motion.GLIMPSE
			-- The studio's 32-bit floats lose so small a move, as of a particle that waits on its target.
			if math.abs(laterX - x) + math.abs(laterY - y) < 1e-7 then
				right, down = 0, 0
			end
		elseif steering and steering.speedOverLife then
			gain = math.max(curveAt(steering.speedOverLife, progress), 0)
		end
		angle += degreesOf(right, down)
		width += math.sqrt(right * right + down * down) * gain * (data.numbers.speed_stretch or 0)
	end

	-- A particle that rests at its target lies flat there, at its place's angle.
	local rest, flutter, flipX, pivot = 0, data.flutter, particle.flipX, data.pivot
	if steering and data.target and data.target.flight then
		rest = pull
		angle += (steering.placeAngle - angle) * rest
	end
	if flutter then
		local tumble = TURN
			* ((particle.flutterPhase or 0) + (particle.flutterSpeed or 0) * aloft / 360)
			* (1 - rest)
		local facing = math.abs(math.cos(tumble))
		local light = 1 - flutter.shade * (1 - facing)
		width, height =
			width * (0.08 + 0.92 * facing), height * (0.85 + 0.15 * math.cos(0.61 * tumble))
		red, green, blue = red * light, green * light, blue * light
	end
	if flipX then
		width, height = width * flipX, height * (particle.flipY or 1)
	end
	if pivot then
		local offsetX, offsetY =
			Launch.turned(width * (0.5 - pivot[1]), height * (0.5 - pivot[2]), angle)
		x, y = x + offsetX, y + offsetY
	end
	local center, color = vector.create(x, y, 0), vector.create(red, green, blue)
	local size = vector.create(width * glowWidth, height * data.glowHeight, 0)
	sink(particle, 1, center, size, angle, color, opacity, cell)
end

-- Hands `sink` the quads of a list of an emitter's particles, but for those that are dropped.
function Looks.visit(
	emitter: State.Emitter,
	list: { State.Particle },
	now: number,
	sink: State.Sink
)
	local followX, followY, live = 0, 0, Tracks.live(emitter, now)
	sink = Transform.before(emitter, now, sink)
	if emitter.data.follows then
		followX, followY = Motion.ofEmitter(emitter, now)
	end
	local strip, looks: { Strips.Look } = emitter.data.strip, {}
	local isRibbon = strip and strip.kind == "ribbon"
	for _, particle in list do
		if particle.isDropped then
			continue
		elseif not isRibbon then
			visit(emitter, particle, now, followX, followY, live, sink)
			continue
		end
		local age, _, height, red, green, blue, opacity, cell = byAge(emitter, particle, now, live)
		table.insert(looks, Strips.look(particle, age, height, red, green, blue, opacity, cell))
	end
	if strip and isRibbon then
		Strips.ribbon(strip, looks, sink, function(look)
			local x, y = pose(emitter, look.particle, look.age, now, followX, followY)
			return x, y
		end)
	end
end

return Looks
