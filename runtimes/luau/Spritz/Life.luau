--!strict
-- A run's clock, its end, and what it has to tell the game. It touches no instance.
--
-- Its twin is `Run` in Spritz's core, and the same scenarios are replayed on both.

local Clock = require(script.Parent.Clock)
local Cues = require(script.Parent.Cues)
local Data = require(script.Parent.Data)
local Input = require(script.Parent.Input)
local Owed = require(script.Parent.Owed)
local Simulation = require(script.Parent.Simulation)
local State = require(script.Parent.State)
local Stay = require(script.Parent.Stay)
local Sustain = require(script.Parent.Sustain)

local TIE = 1e-9
-- Keeps the next pass of a loop out of a skip.
local MARGIN = 1e-6

export type Life = {
	simulation: Simulation.Simulation,
	time: number,
	-- Until the clock has moved, what the game says counts from the start.
	hasMoved: boolean,
	speed: number,
	isPaused: boolean,
	isKept: boolean,
	isSkipped: boolean,
	-- Those that the game has not been told of.
	arrivals: number,
	cues: { State.FiredCue },
	-- Whether the cues at the clock's very time have been queued. At the start and after a seek, they come
	-- with the next step.
	hasCuedNow: boolean,
}

local Life = {}

function Life.new(simulation: Simulation.Simulation): Life
	return {
		simulation = simulation,
		time = 0,
		hasMoved = false,
		speed = 1,
		isPaused = false,
		isKept = false,
		isSkipped = false,
		arrivals = 0,
		cues = {},
		hasCuedNow = false,
	}
end

-- The time from which no particle is alive and no cue is due, unless the game says more.
local function endTimeOf(self: Simulation.Simulation): number
	local stopTime, loops = self.input.stopTime, self.effect.loops
	local hold, release, endOfWait =
		self.effect.hold, self.input.releaseTime, Sustain.endOfWait(self.input)
	local endTime = if loops then stopTime elseif hold then endOfWait else -math.huge
	for _, emitter in self.emitters do
		local data, emits = emitter.data, emitter.emits
		if data.isActive and data.stay then
			endTime = math.max(endTime, Stay.endTime(emitter, data.stay))
		elseif data.isActive and not data.parent then
			local last = if loops and data.lastBirth
				then math.huge
				else data.lastBirth or -math.huge
			if hold then
				last = if last < hold.from
					then math.min(last, release)
					else release + math.max(last - hold.to, 0)
			end
			if data.spacing then
				-- Without a path of its own, such an emitter is there to wait for the game's moves.
				local travel = self.input.travel
				last = if data.path then math.max(last, travel[#travel - 2] or last) else math.huge
			end
			last = math.max(
				math.min(last, stopTime),
				if #emits > 0 then emits[#emits].time else -math.huge
			)
			local label = data.layout and data.layout.label
			if label then
				-- Its reach counts from a burst, and allows for the longest text.
				last = math.max(
					last,
					if emitter.unbornLetters[1] then math.huge else emitter.lastLetterTime
				)
			end
			if data.sustain and last > -math.huge then
				-- A particle that waits ends as if it had been born this late.
				last = math.max(last, endOfWait - data.sustain * data.longestLife)
			end
			endTime = math.max(endTime, last + data.reach - if label then label.stagger else 0)
		end
	end
	return math.max(endTime, Cues.lastTime(self.effect, self.input))
end

function Life.isOver(self: Life): boolean
	return self.time + TIE >= endTimeOf(self.simulation)
end

function Life.isFinished(self: Life): boolean
	return self.isSkipped or not self.isKept and not self.isPaused and Life.isOver(self)
end

-- Whether its clock stands still until the game says more.
function Life.isWaiting(self: Life): boolean
	return self.isPaused or self.isKept and Life.isOver(self)
end

-- Brings the particles to the clock's time.
function Life.catchUp(self: Life)
	local isFresh = self.simulation.time == nil
	local arrivals = Simulation.advanceTo(self.simulation, self.time)
	self.arrivals += if isFresh then 0 else arrivals
end

local function cuesWithin(self: Life, after: number, last: number): { State.FiredCue }
	return Cues.within(self.simulation.effect, self.simulation.input, after, last)
end

-- Fires those that glides are on their way to, up to a time.
local function fireComingCues(self: Life, last: number)
	local input = self.simulation.input
	while input.comingCues[1] and input.comingCues[1].cue.time <= last + TIE do
		local coming = table.remove(input.comingCues, 1) :: State.ComingCue
		Input.fire(input, self.simulation.emitters, coming.cue)
	end
end

-- Queues those from where the clock was, up to a time.
local function queueCues(self: Life, from: number, last: number)
	local cues = cuesWithin(self, if self.hasCuedNow then from else from - 2 * TIE, last)
	table.move(cues, 1, #cues, #self.cues + 1, self.cues)
	self.hasCuedNow = true
end

-- Makes a change, and queues the cues that it has made fire just now.
local function cueing(self: Life, change: () -> ())
	local isTold = self.hasCuedNow and #self.simulation.effect.cues > 0
	local counts: { [string]: number } = {}
	for _, cue in
		if isTold
			then cuesWithin(self, self.time - 2 * TIE, self.time)
			else {} :: { State.FiredCue }
	do
		counts[cue.name] = (counts[cue.name] or 0) + 1
	end
	change()
	fireComingCues(self, self.time)
	for _, cue in
		if isTold
			then cuesWithin(self, self.time - 2 * TIE, self.time)
			else {} :: { State.FiredCue }
	do
		counts[cue.name] = (counts[cue.name] or 0) - 1
		if counts[cue.name] < 0 then
			table.insert(self.cues, cue)
		end
	end
end

-- Moves the clock on. The origin may then glide over that step, before the particles catch up.
function Life.advance(self: Life, seconds: number)
	if self.simulation.time == nil then
		Life.catchUp(self)
	end
	local from = self.time
	if seconds * self.speed > 0 and not Life.isWaiting(self) then
		self.time += seconds * self.speed
		self.hasMoved = true
	end
	-- One that is over at once may never move, and yet have a cue at its start.
	if
		#self.simulation.effect.cues > 0
		and (self.time ~= from or not self.isPaused and Life.isOver(self))
	then
		fireComingCues(self, self.time)
		queueCues(self, from, self.time)
	end
end

function Life.seek(self: Life, time: number)
	self.hasCuedNow = self.hasCuedNow and time == self.time
	self.time, self.hasMoved = time, self.hasMoved or time ~= self.time
	fireComingCues(self, time)
	Simulation.seek(self.simulation, time)
end

-- The time from which a change counts. At the start there is none, and the particles are made anew.
local function timeOfChange(self: Life): number?
	if self.hasMoved then
		return self.time
	end
	Simulation.clear(self.simulation)
	return nil
end

function Life.moveOrigin(self: Life, x: number, y: number)
	local from = timeOfChange(self) and self.simulation.time
	Input.moveOrigin(self.simulation.input, from, self.time, x, y)
end

function Life.moveTarget(self: Life, x: number, y: number)
	Input.moveTarget(self.simulation.input, timeOfChange(self), x, y)
end

function Life.setParameters(self: Life, settings: State.Settings)
	local simulation = self.simulation
	cueing(self, function()
		Input.setParameters(
			simulation.effect,
			simulation.input,
			simulation.emitters,
			timeOfChange(self),
			settings
		)
	end)
end

function Life.fire(self: Life, cue: Data.Cue)
	cueing(self, function()
		Input.fire(
			self.simulation.input,
			self.simulation.emitters,
			{ name = cue.name, time = self.time, sound = cue.sound }
		)
	end)
end

function Life.emit(
	self: Life,
	emitter: State.Emitter,
	count: number,
	x: number,
	y: number,
	values: State.Settings?
)
	if count > 0 then
		Input.emit(emitter, self.time, count, x, y, values)
	end
end

function Life.release(self: Life)
	cueing(self, function()
		Input.release(self.simulation.input, self.simulation.emitters, timeOfChange(self) or 0)
	end)
end

function Life.stop(self: Life)
	self.isKept = false
	if self.time < self.simulation.input.stopTime then
		-- A release in this very frame has yet to fire its first bursts, which are then not cancelled.
		Life.catchUp(self)
		self.simulation.input.stopTime = self.time
		self.arrivals += Owed.ofCancelledBursts(self.simulation, self.time)
	end
end

-- Queues all the cues that are still to come, as a skip needs. A loop ends with its current pass, and a
-- hold is released then.
function Life.playThrough(self: Life)
	local effect, input, time =
		self.simulation.effect, self.simulation.input, math.max(self.time, 0)
	local hold, last = effect.hold, math.huge
	if effect.loops then
		last = (Clock.splitCycles(effect, time) + 1) * effect.duration - MARGIN
	elseif hold and Sustain.endOfWait(input) == math.huge then
		input.releaseTime = hold.to + Clock.splitHold(hold, time) * (hold.to - hold.from)
	end
	local coming = table.clone(input.comingCues)
	fireComingCues(self, math.huge)
	queueCues(self, self.time, last)
	for _, it in coming do
		if it.cue.time > last + TIE then
			table.insert(self.cues, it.cue)
		end
	end
end

-- Finishes it at once, with no more particles and no more cues.
function Life.cancel(self: Life)
	Life.stop(self)
	self.arrivals += Owed.inFlight(self.simulation, self.time)
	self.isSkipped = true
	Simulation.clear(self.simulation)
end

return Life
