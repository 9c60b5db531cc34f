--!strict
-- The values of an emitter's tracks, which keyframes and parameters drive.

local Clock = require(script.Parent.Clock)
local Data = require(script.Parent.Data)
local Easing = require(script.Parent.Easing)
local State = require(script.Parent.State)
local Steps = require(script.Parent.Steps)

local TIE = 1e-10

export type AtBirth = {
	speed: number,
	spread: number,
	angle: number,
	width: number,
	height: number,
	size: number,
	color: { number }?,
}

local UNCHANGED: AtBirth = { speed = 1, spread = 1, angle = 0, width = 1, height = 1, size = 1 }

local Tracks = {}

local function keyedAt(keyframes: Data.Keyframes, time: number): (number, number, number)
	local knots, eases = keyframes.knots, keyframes.eases
	local low, high = 1, #knots // 4
	while low < high do
		local middle = (low + high + 1) // 2
		if knots[4 * middle - 3] <= time + TIE then
			low = middle
		else
			high = middle - 1
		end
	end
	local from = 4 * low - 3
	local to = if knots[from + 4] and knots[from] < time then from + 4 else from
	local share = if to > from then (time - knots[from]) / (knots[to] - knots[from]) else 0
	if eases and share > 0 then
		share = Easing.at(eases[low], share)
	end
	return knots[from + 1] + (knots[to + 1] - knots[from + 1]) * share,
		knots[from + 2] + (knots[to + 2] - knots[from + 2]) * share,
		knots[from + 3] + (knots[to + 3] - knots[from + 3]) * share
end

-- A parameter's three channels at a time.
local function parameterAt(
	effect: Data.Effect,
	input: State.Input,
	index: number,
	time: number
): (number, number, number)
	local setting: State.Setting = Steps.at(input.parameters[index], time)
	local from, to, glide = setting.from, setting.to, effect.parameters[index].glide
	if glide == 0 or time >= setting.time + glide then
		return to[1], to[2], to[3]
	end
	local left = (1 - math.max(time - setting.time, 0) / glide) ^ 3
	return to[1] + (from[1] - to[1]) * left,
		to[2] + (from[2] - to[2]) * left,
		to[3] + (from[3] - to[3]) * left
end
Tracks.parameterAt = parameterAt

-- The same for a burst, whose own `values` come first. For a text or a picture, it is that.
local function givenAt(
	emitter: State.Emitter,
	index: number,
	time: number,
	values: State.Settings?
): (number, number, number)
	local own = values and values[index]
	if own then
		return own[1], own[2], own[3]
	end
	return parameterAt(emitter.effect, emitter.input, index, time)
end
Tracks.givenAt = givenAt

local function boundAt(
	emitter: State.Emitter,
	binding: Data.Binding,
	time: number,
	values: State.Settings?
): (number, number, number)
	local a, b, c = givenAt(emitter, binding.parameter, time, values)
	if binding.keys then
		-- A pair counts as the smaller of its numbers.
		return keyedAt(binding.keys, math.min(a, b))
	end
	return a, b, c
end

-- The host's width and height, or else the stage's.
function Tracks.hostSize(emitter: State.Emitter, time: number): (number, number)
	local effect = emitter.effect
	if effect.hostParameter then
		local width, height = parameterAt(effect, emitter.input, effect.hostParameter, time)
		return width, height
	end
	return effect.stage[1], effect.stage[2]
end

-- Where on the stage a point is that counts from an anchor.
function Tracks.anchored(
	emitter: State.Emitter,
	x: number,
	y: number,
	anchor: Data.Anchor?,
	time: number
): (number, number)
	if not anchor then
		return x, y
	end
	local width, height = Tracks.hostSize(emitter, time)
	return x + anchor[1] * width, y + anchor[2] * height
end

-- A track's red, green and blue; or its two numbers; or its one number three times.
local function valueOf(
	emitter: State.Emitter,
	track: Data.Track,
	time: number,
	values: State.Settings?
): (number, number, number)
	local isAdded = track.isAdded
	local a = if isAdded then 0 else 1
	local b, c = a, a
	for _, keyframes in track.keyframes do
		local x, y, z = keyedAt(keyframes, Clock.at(emitter.effect, emitter.input, time))
		if isAdded then
			a, b, c = a + x, b + y, c + z
		else
			a, b, c = a * x, b * y, c * z
		end
	end
	for _, binding in track.bindings do
		local x, y, z = boundAt(emitter, binding, time, values)
		if isAdded then
			a, b, c = a + x, b + y, c + z
		else
			a, b, c = a * x, b * y, c * z
		end
	end
	local least, most = track.least, track.most
	return math.clamp(a, least, most), math.clamp(b, least, most), math.clamp(c, least, most)
end
Tracks.valueOf = valueOf

-- The same for one of an emitter's tracks, which it need not have.
local function read(
	emitter: State.Emitter,
	name: string,
	time: number,
	values: State.Settings?
): (number, number, number)
	local tracks = emitter.data.tracks
	local track: Data.Track? = if tracks then tracks[name] else nil
	if track then
		return valueOf(emitter, track, time, values)
	end
	local neutral = if name == "angle" or name == "hue" then 0 else 1
	return neutral, neutral, neutral
end
Tracks.read = read

-- What the parameters alone multiply a track by.
function Tracks.boundGain(emitter: State.Emitter, track: Data.Track?, time: number): number
	local gain = 1
	if track then
		for _, binding in track.bindings do
			gain *= boundAt(emitter, binding, time)
		end
	end
	return math.max(gain, 0)
end

-- When the last of a track's parameters reaches the value that it has been given by `time`.
function Tracks.endOfGlide(emitter: State.Emitter, track: Data.Track, time: number): number
	local latest = -math.huge
	for _, binding in track.bindings do
		local setting: State.Setting = Steps.at(emitter.input.parameters[binding.parameter], time)
		latest = math.max(latest, setting.time + emitter.effect.parameters[binding.parameter].glide)
	end
	return latest
end

function Tracks.atBirth(emitter: State.Emitter, time: number, values: State.Settings?): AtBirth
	local tracks = emitter.data.tracks
	if not tracks then
		return UNCHANGED
	end
	local width, height = read(emitter, "shape_size", time, values)
	return {
		speed = read(emitter, "speed", time, values),
		spread = read(emitter, "spread", time, values),
		angle = read(emitter, "angle", time, values),
		width = width,
		height = height,
		size = read(emitter, "birth_size", time, values),
		color = if tracks.birth_color then { read(emitter, "birth_color", time, values) } else nil,
	}
end

-- Those that apply to every live particle, if the emitter has any.
function Tracks.live(emitter: State.Emitter, time: number): State.Live?
	local tracks = emitter.data.tracks
	if not (tracks and (tracks.size or tracks.opacity or tracks.color or tracks.hue)) then
		return nil
	end
	local red, green, blue = read(emitter, "color", time)
	return {
		size = read(emitter, "size", time),
		opacity = read(emitter, "opacity", time),
		red = red,
		green = green,
		blue = blue,
		hue = read(emitter, "hue", time) % 360,
	}
end

return Tracks
