--!strict
-- Notes what a game tells a run against the run's clock, and forgets it when nothing needs it.
--
-- Where a time may be nil, that stands for all time. After a seek back, a move or a change takes the
-- place of the later ones of its kind, and a burst joins the later bursts.

local Data = require(script.Parent.Data)
local Route = require(script.Parent.Route)
local State = require(script.Parent.State)
local Steps = require(script.Parent.Steps)
local Stream = require(script.Parent.Stream)
local Sustain = require(script.Parent.Sustain)
local Tracks = require(script.Parent.Tracks)

local TIE = 1e-9
-- Input is kept this much longer than it is needed, so that rounding drops none too soon.
local MARGIN = 0.001
-- A seek back finds this many of the latest moves, changes and bursts.
local HISTORY_RECORDS = 2048
-- A longer move of the origin is a jump, which covers no distance.
local LONGEST_MOVE = 10000
-- A stream's rate follows a glide in this many equal steps.
local RATE_GLIDE_STEPS = 16

local Input = {}

local function always(channels: { any }): Steps.Steps<State.Setting>
	return Steps.always({ from = channels, to = channels, time = -math.huge })
end

function Input.new(effect: Data.Effect): State.Input
	local input: State.Input = {
		firedCues = {},
		comingCues = {},
		origin = {},
		travel = {},
		targetMoves = {},
		parameters = {},
		isSteady = false,
		releaseTime = effect.release or math.huge,
		stopTime = math.huge,
		recordTimes = {},
		recordCount = 0,
		droppedTime = -math.huge,
	}
	for index, parameter in effect.parameters do
		input.parameters[index] = always(parameter.default)
	end
	return input
end

local function countRecord(input: State.Input, time: number)
	local place = 1 + input.recordCount % HISTORY_RECORDS
	input.droppedTime = input.recordTimes[place] or -math.huge
	input.recordTimes[place] = time
	input.recordCount += 1
end

local function rateTrackOf(emitter: State.Emitter): Data.Track?
	local tracks = emitter.data.tracks
	return if tracks then tracks.rate else nil
end

-- Records what the parameters multiply an emitter's rate by: from a time on, or else for all time.
function Input.noteRate(emitter: State.Emitter, time: number?)
	local stream, track = emitter.data.directedStream, rateTrackOf(emitter)
	if not stream or emitter.data.parent then
		return
	elseif not time then
		emitter.rateChanges = Stream.alwaysScaled(stream, Tracks.boundGain(emitter, track, 0))
	elseif track and #track.bindings > 0 then
		local left = Tracks.endOfGlide(emitter, track, time) - time
		Steps.forgetAfter(emitter.rateChanges, time)
		for nth = 0, if left > 0 then RATE_GLIDE_STEPS else 0 do
			local at = time + math.max(left, 0) * (nth / RATE_GLIDE_STEPS)
			Stream.changeGain(emitter, stream, at, Tracks.boundGain(emitter, track, at))
		end
		countRecord(emitter.input, time)
	end
end

-- The next move of the clock gives the burst's particles.
function Input.emit(
	emitter: State.Emitter,
	time: number,
	count: number,
	x: number,
	y: number,
	values: State.Settings?
)
	local emits, layout = emitter.emits, emitter.data.layout
	count = layout and layout.burstSize or count
	local place = #emits + 1
	while place > 1 and emits[place - 1].time > time + TIE do
		place -= 1
	end
	table.insert(emits, place, {
		time = time,
		count = count,
		number = emitter.emitCount,
		earlier = emitter.emittedParticles,
		x = x,
		y = y,
		values = values,
	})
	emitter.emitCount += 1
	emitter.emittedParticles += count
	countRecord(emitter.input, time)
end

-- Notes a cue, and fires its bursts as the game's own.
function Input.fire(input: State.Input, emitters: { State.Emitter }, cue: State.FiredCue)
	local fired = input.firedCues
	local place = #fired + 1
	while place > 1 and fired[place - 1].time > cue.time + TIE do
		place -= 1
	end
	table.insert(fired, place, cue)
	countRecord(input, cue.time)
	for _, emitter in emitters do
		local data = emitter.data
		if not data.cuedBursts or not data.isActive or data.isReplaced then
			continue
		end
		for _, burst in data.cuedBursts do
			for nth = 0, if burst.cue == cue.name then burst.times - 1 else -1 do
				Input.emit(emitter, cue.time + burst.time + nth * burst.every, burst.count, 0, 0)
			end
		end
	end
end

local function dropComingCues(input: State.Input, isDropped: (State.ComingCue) -> boolean)
	for index = #input.comingCues, 1, -1 do
		if isDropped(input.comingCues[index]) then
			table.remove(input.comingCues, index)
		end
	end
end

-- Works out which cues a parameter's new setting leads to, in place of those of its earlier one.
local function expectCues(
	effect: Data.Effect,
	input: State.Input,
	index: number,
	setting: State.Setting
)
	dropComingCues(input, function(it)
		return it.parameter == index
	end)
	local coming, from, to = input.comingCues, setting.from[1], setting.to[1]
	for _, cue in effect.cues do
		local value = cue.reaches or math.huge
		if cue.parameter == index and not cue.time and from + TIE < value and value <= to then
			local left = ((to - value) / (to - from)) ^ (1 / 3)
			local time = setting.time + (effect.parameters[index].glide or 0) * (1 - left)
			local place = #coming + 1
			while place > 1 and coming[place - 1].cue.time > time do
				place -= 1
			end
			local fired = { name = cue.name, time = time, sound = cue.sound }
			table.insert(coming, place, { cue = fired, parameter = index, setTime = setting.time })
		end
	end
end

-- Has the origin glide to a point between two times. If those are equal, it jumps.
function Input.moveOrigin(input: State.Input, from: number?, to: number, x: number, y: number)
	if not from then
		input.origin, input.travel = { to, x, y }, {}
		return
	end
	local fromX, fromY = Route.at(input.origin, from)
	local distance, step =
		Route.at(input.travel, from), math.sqrt((x - fromX) ^ 2 + (y - fromY) ^ 2)
	Route.add(input.origin, from, fromX, fromY)
	Route.add(input.origin, to, x, y)
	Route.add(input.travel, from, distance, 0)
	Route.add(
		input.travel,
		to,
		distance + if to > from and step <= LONGEST_MOVE then step else 0,
		0
	)
	countRecord(input, to)
end

function Input.moveTarget(input: State.Input, time: number?, x: number, y: number)
	if time then
		local moves = input.targetMoves
		while #moves > 0 and moves[#moves].time >= time do
			input.targetX, input.targetY = moves[#moves].fromX, moves[#moves].fromY
			table.remove(moves)
		end
		table.insert(
			moves,
			{ time = time, fromX = input.targetX, fromY = input.targetY, x = x, y = y }
		)
		countRecord(input, time)
	end
	input.targetX, input.targetY = x, y
end

-- Returns whether there were any.
local function forgetLaterParameters(input: State.Input, time: number): boolean
	if #input.comingCues > 0 then
		dropComingCues(input, function(it)
			return it.setTime > time + TIE
		end)
	end
	local hadLater = false
	for _, steps in input.parameters do
		hadLater = Steps.forgetAfter(steps, time) or hadLater
	end
	return hadLater
end

-- Drops every later change of rate, and takes up the glides that are under way.
local function planRatesAnew(emitters: { State.Emitter }, time: number)
	for _, emitter in emitters do
		local track = rateTrackOf(emitter)
		Steps.forgetAfter(emitter.rateChanges, time)
		if track and Tracks.endOfGlide(emitter, track, time) > time then
			Input.noteRate(emitter, time)
		end
	end
end

local function bindsRateTo(emitter: State.Emitter, parameters: { [number]: boolean }): boolean
	local track = rateTrackOf(emitter)
	for _, binding in if track then track.bindings else {} :: { Data.Binding } do
		if parameters[binding.parameter] then
			return true
		end
	end
	return false
end

function Input.setParameters(
	effect: Data.Effect,
	input: State.Input,
	emitters: { State.Emitter },
	time: number?,
	settings: State.Settings
)
	if forgetLaterParameters(input, time or -math.huge) then
		planRatesAnew(emitters, time or 0)
	end
	local changed: { [number]: boolean } = {}
	for index, channels in settings do
		local latest: State.Setting = Steps.at(input.parameters[index], time or 0)
		local old = latest.to
		if not time then
			input.parameters[index] = always(channels)
		elseif old[1] ~= channels[1] or old[2] ~= channels[2] or old[3] ~= channels[3] then
			local from = { Tracks.parameterAt(effect, input, index, time) }
			local setting = { from = from, to = channels, time = time }
			Steps.change(input.parameters[index], time, setting)
			expectCues(effect, input, index, setting)
			countRecord(input, time)
			changed[index] = true
		end
	end
	for _, emitter in emitters do
		if not time or bindsRateTo(emitter, changed) then
			Input.noteRate(emitter, time)
		end
	end
end

-- Only the earliest release counts.
function Input.release(input: State.Input, emitters: { State.Emitter }, time: number)
	if time < input.releaseTime then
		input.releaseTime = time
		forgetLaterParameters(input, time)
		planRatesAnew(emitters, time)
	end
end

-- Drops what neither a living particle nor a seek back within the history needs.
function Input.forgetOld(input: State.Input, emitters: { State.Emitter }, now: number)
	if input.recordCount <= HISTORY_RECORDS then
		return
	end
	local time = math.min(now, input.droppedTime)
	local earliest, lastWaitingBirth: number? = time, nil
	for _, emitter in emitters do
		local oldest, emits = time - emitter.data.reach - MARGIN, emitter.emits
		earliest = math.min(earliest, oldest)
		Steps.forgetBetween(emitter.rateChanges, nil, oldest)
		if Sustain.mayBeWaiting(emitter, time) then
			local lastEmit = if #emits > 0 then emits[#emits].time else 0
			lastWaitingBirth =
				math.max(lastWaitingBirth or 0, emitter.data.lastBirth or 0, lastEmit)
			continue
		end
		while #emits > 0 and emits[1].time < oldest do
			table.remove(emits, 1)
			emitter.emitsTaken = math.max(emitter.emitsTaken - 1, 0)
		end
	end
	for _, steps in input.parameters do
		Steps.forgetBetween(steps, lastWaitingBirth, earliest)
	end
	local moves, fired = input.targetMoves, input.firedCues
	while #fired > 0 and fired[1].time < earliest - MARGIN do
		table.remove(fired, 1)
	end
	while #moves > 0 and moves[1].time < earliest do
		table.remove(moves, 1)
	end
	Route.forgetBefore(input.origin, earliest)
	Route.forgetBefore(input.travel, earliest)
end

return Input
