--!strict
-- Which particles are born within a span of time: after `from`, up to and including `to`.

local Clock = require(script.Parent.Clock)
local Data = require(script.Parent.Data)
local Looks = require(script.Parent.Looks)
local Motion = require(script.Parent.Motion)
local Pieces = require(script.Parent.Pieces)
local Random = require(script.Parent.Random)
local Route = require(script.Parent.Route)
local State = require(script.Parent.State)
local Stream = require(script.Parent.Stream)
local Tracks = require(script.Parent.Tracks)

-- Two times this close count as equal.
local TIE = 1e-10
-- The key of the first particle that a move of the origin gives.
local FIRST_TRAVEL_KEY = 2 ^ 48 + 2 ^ 31

-- Takes a birth, with the number of the emitter's list that it belongs in.
type Take = (birth: State.Birth, list: number) -> ()

local Births = {}

-- The multiples of the golden ratio stay evenly spread wherever they stop.
local function goldenShare(index: number): number
	return bit32.rshift(Random.multiply(index % 4294967296, 0x9E3779B9), 8) / 16777216
end

local function newBirth(
	emitter: State.Emitter,
	key: number,
	turn: number,
	rank: number,
	share: number,
	time: number,
	isFromGame: boolean
): State.Birth
	local data, x, y, right, down = emitter.data, Motion.ofEmitter(emitter, time)
	return {
		key = key,
		lowKey = key % 4294967296,
		turn = turn,
		rank = rank,
		share = share,
		time = time,
		isFromGame = isFromGame,
		x = data.x + if data.follows then 0 else x,
		y = data.y + if data.follows then 0 else y,
		carriedX = right,
		carriedY = down,
	}
end

local function streamed(
	emitter: State.Emitter,
	cycle: number,
	after: number,
	upTo: number,
	take: Take
)
	local stream, directed = emitter.data.stream, emitter.data.directedStream
	local start = cycle * emitter.effect.duration
	if stream then
		for index = Stream.bornBy(stream, after), Stream.bornBy(stream, upTo) - 1 do
			local turn, time = index - stream.first, start + Stream.birthTime(stream, index)
			local rank = cycle * (stream.limit - stream.first) + turn
			take(newBirth(emitter, 2 * index, turn, rank, goldenShare(index), time, false), 1)
		end
	elseif directed then
		local changes, release = emitter.rateChanges, emitter.input.releaseTime
		local first = if cycle == emitter.nextCycle
			then emitter.nextIndex
			else Stream.directedBornBy(directed, changes, release, cycle, after)
		local limit = Stream.directedBornBy(directed, changes, release, cycle, upTo)
		for index = first, limit - 1 do
			local time = start + Stream.directedBirthTime(directed, changes, release, cycle, index)
			local rank = cycle * directed.mostBirths + index
			take(newBirth(emitter, 2 * index, index, rank, goldenShare(index), time, false), 1)
		end
		emitter.nextCycle, emitter.nextIndex = cycle, math.max(first, limit)
	end
end

-- A firing's count, times the value of the track `count` at `time`.
local function countOf(emitter: State.Emitter, firing: Data.Firing, time: number): number
	local layout = emitter.data.layout
	local count = layout and layout.burstSize or firing.count * Tracks.read(emitter, "count", time)
	return math.min(math.round(count + 1e-9), emitter.data.maxParticles)
end

local function takeFired(birth: State.Birth, emit: State.Emit?, take: Take)
	if emit then
		birth.x, birth.y, birth.values = birth.x + emit.x, birth.y + emit.y, emit.values
	end
	take(birth, if emit then 3 else 2)
end

-- The births of one burst, whose first particle has the given key, turn and rank. Letters wait for
-- their own times.
local function burst(
	emitter: State.Emitter,
	key: number,
	turn: number,
	rank: number,
	count: number,
	time: number,
	emit: State.Emit?,
	take: Take
)
	local layout = emitter.data.layout
	local label = layout and layout.label
	local letters = if layout
			and label
			and label.gap
		then Pieces.letters(emitter, layout, label, time, emit and emit.values)
		else nil
	count = math.min(count, if letters then #letters else count)
	for nth = 0, count - 1 do
		local share = (nth + 0.5) / count
		if letters then
			table.insert(emitter.unbornLetters, {
				key = key + 2 * nth,
				turn = turn + nth,
				rank = rank + nth,
				share = share,
				time = time + nth * (label and label.gap or 0),
				piece = letters[nth + 1],
				emit = emit,
			})
		else
			local birth =
				newBirth(emitter, key + 2 * nth, turn + nth, rank + nth, share, time, emit ~= nil)
			takeFired(birth, emit, take)
		end
	end
end

-- The letters whose times have come. A stop cuts a listed burst short.
function Births.letters(emitter: State.Emitter, to: number, take: Take)
	local waiting, stopTime = {}, emitter.input.lastBurstTime or emitter.input.stopTime
	for _, it in emitter.unbornLetters do
		if not it.emit and it.time > stopTime + TIE then
			continue
		elseif it.time > to + TIE then
			table.insert(waiting, it)
			continue
		end
		local birth = newBirth(emitter, it.key, it.turn, it.rank, it.share, it.time, it.emit ~= nil)
		birth.piece, emitter.lastLetterTime = it.piece, math.max(emitter.lastLetterTime, it.time)
		takeFired(birth, it.emit, take)
	end
	emitter.unbornLetters = waiting
end

-- The firings in one pass of the clock, which is `lag` behind. The other two times are on that clock.
local function fired(
	emitter: State.Emitter,
	pass: number,
	lag: number,
	after: number,
	upTo: number,
	take: Take
)
	local data = emitter.data
	for _, firing in data.bursts do
		if after + TIE < firing.time and firing.time <= upTo + TIE then
			local time, key = lag + firing.time, 2 * firing.number * data.maxParticles + 1
			local rank, count = pass * data.mostFired + firing.rank, countOf(emitter, firing, time)
			burst(emitter, key, firing.earlier, rank, count, time, nil, take)
		end
	end
end

local function firedInHold(
	emitter: State.Emitter,
	hold: Data.Hold,
	from: number,
	to: number,
	take: Take
)
	local release, length = emitter.input.releaseTime, hold.to - hold.from
	local heldTo = math.min(to, release - 2 * TIE)
	local lastPass = if emitter.data.repeatsBursts then Clock.splitHold(hold, heldTo) + 1 else 0
	for pass = math.max(math.floor((from - hold.to) / length), 0), lastPass do
		local lag, first = pass * length, if pass == 0 then -math.huge else hold.from - 2 * TIE
		fired(
			emitter,
			pass,
			lag,
			math.max(from - lag, first),
			math.min(heldTo - lag, hold.to - 2 * TIE),
			take
		)
	end
	if to + TIE >= release then
		local lag = release - hold.to
		local after = if emitter.hasOutro or from > release + TIE
			then from - lag
			else hold.to - 2 * TIE
		emitter.hasOutro = true
		fired(emitter, lastPass + 1, lag, after, to - lag, take)
	end
end

-- Those of an emitter's own stream and listed bursts.
function Births.scheduled(emitter: State.Emitter, from: number, to: number, take: Take)
	local effect, input = emitter.effect, emitter.input
	local firstCycle, firstPhase = Clock.splitCycles(effect, from)
	local lastCycle, lastPhase =
		Clock.splitCycles(effect, math.min(to, input.lastBurstTime or input.stopTime))
	for cycle = firstCycle, lastCycle do
		local after = if cycle == firstCycle then firstPhase else -math.huge
		local upTo = if cycle == lastCycle then lastPhase else effect.duration
		if not input.lastBurstTime then
			streamed(emitter, cycle, after, upTo, take)
		end
		if effect.hold then
			firedInHold(emitter, effect.hold, after, upTo, take)
		else
			fired(emitter, cycle, cycle * effect.duration, after, upTo, take)
		end
	end
end

-- Those of one of the game's bursts.
function Births.emitted(emitter: State.Emitter, emit: State.Emit, take: Take)
	local data = emitter.data
	local key, count =
		2 * (data.listedBursts + emit.number) * data.maxParticles + 1,
		math.min(emit.count, data.maxParticles)
	burst(emitter, key, emit.earlier, emit.earlier, count, emit.time, emit, take)
end

-- Those that the moves of the origin give.
function Births.travelled(
	emitter: State.Emitter,
	spacing: number,
	from: number,
	to: number,
	take: Take
)
	local travel, last = emitter.input.travel, math.min(to, emitter.input.stopTime)
	if #travel == 0 then
		return
	end
	local first = Route.at(travel, math.max(from, travel[1] - 1)) // spacing
	for index = first, Route.at(travel, last) // spacing - 1 do
		local key, time = FIRST_TRAVEL_KEY + 2 * index, Route.timeOf(travel, (index + 1) * spacing)
		take(newBirth(emitter, key, index, index, goldenShare(index), time, true), 4)
	end
end

-- What every child takes from a parent of this age: a place, a velocity and a colour.
local function startOn(
	emitter: State.Emitter,
	link: Data.Parent,
	parents: State.Emitter,
	particle: State.Particle,
	age: number
): State.Birth
	local data, time, parent = emitter.data, particle.born + age, particle
	local movedX, movedY, movingRight, movingDown = Motion.ofEmitter(emitter, time)
	if parents.data.follows then
		-- Here the emitter's move counts as a part of the parent's start.
		parent = table.clone(particle)
		parent.birth = table.clone(particle.birth)
		parent.x, parent.y, parent.birth.x, parent.birth.y =
			parent.x + movedX, parent.y + movedY, parent.birth.x + movedX, parent.birth.y + movedY
		if particle.steering then
			local steering = table.clone(particle.steering)
			steering.steps, steering.stepCount = {}, -1
			parent.steering = steering
		end
	end
	local birth, x, y = table.clone(particle.birth), Motion.pose(parents, parent, age, time, 0, 0)
	birth.x, birth.y =
		x + data.x - if data.follows then movedX else 0,
		y + data.y - if data.follows then movedY else 0
	if data.numbers.inherit_velocity then
		local earlier, isCarried =
			math.max(age - Motion.GLIMPSE, 0), parents.data.follows and not data.follows
		local fromX, fromY = Motion.pose(parents, parent, earlier, time, 0, 0)
		local toX, toY = Motion.pose(parents, parent, earlier + Motion.GLIMPSE, time, 0, 0)
		birth.carriedX = (toX - fromX) / Motion.GLIMPSE + if isCarried then movingRight else 0
		birth.carriedY = (toY - fromY) / Motion.GLIMPSE + if isCarried then movingDown else 0
	end
	birth.tint, birth.piece = nil, nil
	if link.inheritsColor then
		local tint = { Looks.color(parents.data, parent, age / parent.life) }
		for index, channel in tint do
			tint[index] = math.round(255 * math.clamp(channel, 0, 1)) / 255
		end
		birth.tint = tint
	end
	return birth
end

-- The births of one run of a sub-emitter's own clock, which starts `wait` after its parent's birth.
-- `earlier` is the number of places that its earlier runs have among the parent's children.
local function runOn(
	emitter: State.Emitter,
	link: Data.Parent,
	parents: State.Emitter,
	parent: State.Particle,
	wait: number,
	earlier: number,
	from: number,
	to: number,
	found: { State.Birth }
)
	local data, isInFlight = emitter.data, link.on == "flight"
	-- These two are on the sub-emitter's own clock.
	local after, upTo = from - parent.born - wait, to - parent.born - wait
	if upTo < -TIE or after > (data.lastBirth or -math.huge) then
		return
	end
	local function add(time: number, place: number, count: number, share: number?)
		if isInFlight and time >= parent.lastAge - TIE then
			return
		end
		local start, first =
			startOn(emitter, link, parents, parent, if isInFlight then time else wait),
			earlier + place
		for nth = 0, count - 1 do
			local birth = table.clone(start)
			birth.key, birth.turn =
				start.key * link.total + first + nth, start.turn * link.total + first + nth
			birth.lowKey = (Random.multiply(start.lowKey, link.total % 4294967296) + first + nth)
				% 4294967296
			birth.time, birth.share = parent.born + (wait + time), share or (nth + 0.5) / count
			table.insert(found, birth)
		end
	end
	-- The tracks `rate` and `count` are read once, as its own clock starts.
	local stream, directed, startTime = data.stream, data.directedStream, parent.born + wait
	if stream then
		for index = Stream.bornBy(stream, after), Stream.bornBy(stream, upTo) - 1 do
			add(
				math.max(Stream.birthTime(stream, index), 0),
				index - stream.first,
				1,
				goldenShare(index)
			)
		end
	elseif directed then
		local changes = Stream.alwaysScaled(directed, (Tracks.read(emitter, "rate", startTime)))
		local first = Stream.directedBornBy(directed, changes, math.huge, 0, after)
		for index = first, Stream.directedBornBy(directed, changes, math.huge, 0, upTo) - 1 do
			add(
				Stream.directedBirthTime(directed, changes, math.huge, 0, index),
				index,
				1,
				goldenShare(index)
			)
		end
	end
	for _, firing in data.bursts do
		if after + TIE < firing.time and firing.time <= upTo + TIE then
			add(
				firing.time,
				link.streamed + firing.earlier,
				countOf(emitter, firing, startTime),
				nil
			)
		end
	end
end

-- Appends a sub-emitter's births on one parent particle to `found`.
function Births.children(
	emitter: State.Emitter,
	link: Data.Parent,
	parents: State.Emitter,
	parent: State.Particle,
	from: number,
	to: number,
	found: { State.Birth }
)
	if link.on ~= "touch" then
		runOn(
			emitter,
			link,
			parents,
			parent,
			if link.on == "death" then parent.lastAge else 0,
			0,
			from,
			to,
			found
		)
	elseif parent.touches then
		for nth, age in parent.touches do
			runOn(emitter, link, parents, parent, age, (nth - 1) * link.perRun, from, to, found)
		end
	end
end

return Births
