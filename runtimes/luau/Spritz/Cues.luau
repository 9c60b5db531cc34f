--!strict
-- When cues fire: those that have times by the effect's clock, and the others by the game's input.

local Clock = require(script.Parent.Clock)
local Data = require(script.Parent.Data)
local State = require(script.Parent.State)
local Tracks = require(script.Parent.Tracks)

local TIE = 1e-9
-- The most that one frame reports.
local MOST = 10000

local Cues = {}

-- The firings of those that have times, after one time and up to another, in order.
local function timedWithin(
	effect: Data.Effect,
	input: State.Input,
	after: number,
	last: number
): { State.FiredCue }
	local found: { State.FiredCue } = {}
	-- One that its number holds back counts too, or a loop would be searched for ever.
	local room, release = MOST, input.releaseTime
	local function fires(cue: Data.Cue, time: number): boolean
		local parameter, value = cue.parameter, cue.reaches
		return not (parameter and value)
			or Tracks.parameterAt(effect, input, parameter, time) >= value
	end
	-- A pass covers the effect's clock from `from` to before `to`, which is then `lag` behind. Returns
	-- whether a later one could add more.
	local function addPass(from: number, to: number, lag: number, latest: number): boolean
		local goesOn = false
		for _, cue in effect.cues do
			local own = cue.time or math.huge
			if from <= own + TIE and own + TIE < to and own + lag <= latest + TIE and room > 0 then
				goesOn = true
				if after + TIE < own + lag then
					room -= 1
					if fires(cue, own + lag) then
						table.insert(
							found,
							{ name = cue.name, time = own + lag, sound = cue.sound }
						)
					end
				end
			end
		end
		return goesOn
	end
	local hold = effect.hold
	if effect.loops then
		local cycle = math.max(Clock.splitCycles(effect, after) - 1, 0)
		while addPass(0, effect.duration, cycle * effect.duration, last) do
			cycle += 1
		end
	elseif hold then
		local latest, pass =
			math.min(last, release - 2 * TIE), math.max((Clock.splitHold(hold, after)), 1)
		addPass(0, hold.to, 0, latest)
		while addPass(hold.from, hold.to, pass * (hold.to - hold.from), latest) do
			pass += 1
		end
		if release < math.huge then
			addPass(hold.to, math.huge, release - hold.to, last)
		end
	else
		addPass(0, math.huge, 0, last)
	end
	return found
end

-- All that fire after one time and up to another, in order. A stop ends those that have times.
function Cues.within(
	effect: Data.Effect,
	input: State.Input,
	after: number,
	last: number
): { State.FiredCue }
	local found = timedWithin(effect, input, after, math.min(last, input.stopTime))
	local fired, first = input.firedCues, #input.firedCues + 1
	while first > 1 and fired[first - 1].time > after + TIE do
		first -= 1
	end
	for index = first, #fired do
		local cue, place = fired[index], #found + 1
		if cue.time > last + TIE then
			break
		end
		while place > 1 and found[place - 1].time > cue.time do
			place -= 1
		end
		table.insert(found, place, cue)
	end
	return found
end

-- When the last fires, unless that is in a loop or a hold, which decide the end themselves.
function Cues.lastTime(effect: Data.Effect, input: State.Input): number
	local last, hold = -math.huge, effect.hold
	for _, cue in effect.cues do
		last = if effect.loops then last else cue.time or last
	end
	if hold then
		last = if last + TIE >= hold.to then input.releaseTime + last - hold.to else -math.huge
	end
	local coming = input.comingCues[#input.comingCues]
	return math.max(math.min(last, input.stopTime), if coming then coming.cue.time else -math.huge)
end

return Cues
