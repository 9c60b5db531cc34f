--!strict
-- One playing effect's living particles. It touches no instance.
--
-- Moving the clock forward adds the newly born and drops the dead. Any other move starts again from
-- the births that can still show, so a time always gives the same particles.

local Births = require(script.Parent.Births)
local Collision = require(script.Parent.Collision)
local Data = require(script.Parent.Data)
local Input = require(script.Parent.Input)
local Motion = require(script.Parent.Motion)
local Particle = require(script.Parent.Particle)
local State = require(script.Parent.State)
local Stay = require(script.Parent.Stay)
local Sustain = require(script.Parent.Sustain)

-- A particle whose age is its lifetime, to within this, is dead.
local TIE = 1e-9
-- It keeps rounding from deciding who is remembered.
local MARGIN = 0.001

export type Simulation = {
	effect: Data.Effect,
	seed: number,
	emitters: { State.Emitter },
	input: State.Input,
	-- The time that the particles are right for, once there is one.
	time: number?,
	-- Whether to leave out the emitters that bakes replace.
	usesBakes: boolean?,
	-- Hears of each particle that leaves its list.
	onGone: (State.Particle) -> (),
}

local Simulation = {}

function Simulation.new(
	effect: Data.Effect,
	seed: number,
	onGone: (State.Particle) -> ()
): Simulation
	local input = Input.new(effect)
	local emitters: { State.Emitter } = {}
	for index, data in effect.emitters do
		local ownSeed = (seed + data.seed) % 4294967296
		emitters[index] = {
			data = data,
			effect = effect,
			index = index,
			seed = ownSeed,
			input = input,
			lists = { {}, {}, {}, {} },
			nextDeath = math.huge,
			parents = {},
			childCount = 0,
			rateChanges = {},
			nextIndex = 0,
			hasOutro = false,
			emits = {},
			emitCount = 0,
			emittedParticles = 0,
			emitsTaken = 0,
			unbornLetters = {},
			lastLetterTime = -math.huge,
			decks = {},
			waves = if data.turbulence then Motion.waves(data.turbulence, ownSeed) else {},
		}
		Input.noteRate(emitters[index], nil)
	end
	return {
		effect = effect,
		seed = seed,
		emitters = emitters,
		input = input,
		onGone = onGone,
	}
end

local function listedLetters(emitter: State.Emitter): { State.Letter }
	local listed = {}
	for _, letter in emitter.unbornLetters do
		if not letter.emit then
			table.insert(listed, letter)
		end
	end
	return listed
end

-- Another simulation at the same time, which has been told the same, but has no particles yet.
function Simulation.fork(self: Simulation): Simulation
	local fork = Simulation.new(self.effect, self.seed, function() end)
	local input, own = fork.input, self.input
	fork.time, fork.usesBakes = self.time, self.usesBakes
	input.origin, input.targetMoves = table.clone(own.origin), table.clone(own.targetMoves)
	input.targetX, input.targetY = own.targetX, own.targetY
	input.releaseTime, input.stopTime = own.releaseTime, own.stopTime
	for index, steps in own.parameters do
		input.parameters[index] = table.clone(steps)
	end
	for index, emitter in self.emitters do
		fork.emitters[index].hasOutro = emitter.hasOutro
		fork.emitters[index].unbornLetters = listedLetters(emitter)
	end
	return fork
end

-- Keeps the items for which `isKept` holds, in their order.
local function retain<T>(items: { T }, isKept: (T) -> boolean)
	local count, kept = #items, 0
	for _, item in items do
		if isKept(item) then
			kept += 1
			items[kept] = item
		end
	end
	table.move(items, count + 1, 2 * count - kept, kept + 1)
end

local function byRank(a: State.Particle, b: State.Particle): boolean
	return a.birth.rank < b.birth.rank
end

local function byTime(a: State.Birth, b: State.Birth): boolean
	return a.time < b.time or a.time == b.time and a.key < b.key
end

local function arrivalTime(
	emitter: State.Emitter,
	target: Data.Target,
	born: number,
	life: number
): number
	return Sustain.timeOfAge(emitter, born, life, math.min(life, target.flight or life))
end

-- Whether no collision ends a particle before it arrives.
local function getsThere(target: Data.Target, particle: State.Particle): boolean
	return particle.lastAge >= math.min(particle.life, target.flight or math.huge)
end

-- Drops an emitter's dead, and returns how many of its particles arrive after `from`, up to `to`.
local function dropDead(
	emitter: State.Emitter,
	from: number,
	to: number,
	onGone: (State.Particle) -> ()
): number
	local target, arrivals, nextDeath = emitter.data.target, 0, math.huge
	if to + 2 * TIE < emitter.nextDeath and not target then
		return 0
	end
	for _, list in emitter.lists do
		local count, kept = #list, 0
		for _, particle in list do
			if target and getsThere(target, particle) then
				local time = arrivalTime(emitter, target, particle.birth.time, particle.life)
				arrivals += if from + TIE < time and time <= to + TIE then 1 else 0
			end
			local death = particle.born + particle.lastAge
			if to + TIE < death then
				kept += 1
				list[kept], nextDeath = particle, if death < nextDeath then death else nextDeath
			else
				onGone(particle)
			end
		end
		table.move(list, count + 1, 2 * count - kept, kept + 1)
	end
	emitter.nextDeath = nextDeath
	return arrivals
end

-- Adds an emitter's births after `from`, up to `to`, and returns how many of them have arrived
-- already.
local function addBirths(self: Simulation, emitter: State.Emitter, from: number, to: number): number
	local data, arrivals, isInOrder = emitter.data, 0, true
	local function take(birth: State.Birth, listNumber: number)
		local hash, life = Particle.rollLife(emitter, birth)
		local waited = if data.sustain then Sustain.waitBy(emitter, birth.time, life, to) else 0
		local isShown = data.isEnabled and to - birth.time - waited + TIE < life
		local target, collisions = data.target, data.collisions
		local hasArrived = data.isEnabled
			and target ~= nil
			and arrivalTime(emitter, target, birth.time, life) <= to + TIE
		if not (isShown or data.hasChildren or hasArrived and collisions) then
			arrivals += if hasArrived then 1 else 0
			return
		end
		local particle, list = Particle.new(emitter, birth, hash, life), emitter.lists[listNumber]
		particle.born += waited
		if collisions then
			Collision.find(emitter, collisions, particle)
			isShown = isShown and to - particle.born + TIE < particle.lastAge
		end
		arrivals += if hasArrived and target and getsThere(target, particle) then 1 else 0
		if isShown then
			isInOrder = isInOrder and (#list == 0 or byRank(list[#list], particle))
			table.insert(list, particle)
			emitter.nextDeath = math.min(emitter.nextDeath, birth.time + particle.lastAge)
		end
		if data.hasChildren then
			table.insert(emitter.parents, particle)
		end
	end

	local link = data.parent
	if link then
		local parents, found: { State.Birth } = self.emitters[link.index], {}
		for _, parent in parents.parents do
			-- A parent that the game has just emitted may have children at this very time.
			Births.children(
				emitter,
				link,
				parents,
				parent,
				parent.seenUntil or from - 2 * TIE,
				to,
				found
			)
		end
		table.sort(found, byTime)
		for _, birth in found do
			birth.rank = emitter.childCount
			emitter.childCount += 1
			take(birth, if birth.isFromGame then 3 else 1)
		end
		return arrivals
	end

	Births.scheduled(emitter, from, to, take)
	for index = emitter.emitsTaken + 1, #emitter.emits do
		local emit = emitter.emits[index]
		if emit.time > to + TIE then
			break
		end
		emitter.emitsTaken = index
		if emit.time >= from - TIE then
			Births.emitted(emitter, emit, take)
		end
	end
	if #emitter.unbornLetters > 0 then
		Births.letters(emitter, to, take)
	end
	if data.spacing then
		Births.travelled(emitter, data.spacing, from, to, take)
	end
	if not isInOrder then
		for _, list in emitter.lists do
			table.sort(list, byRank)
		end
	end
	return arrivals
end

-- Drops the particles that can have no more children.
local function dropParents(emitter: State.Emitter, time: number)
	local oldest = time - emitter.data.reach - MARGIN
	retain(emitter.parents, function(parent: State.Particle)
		parent.seenUntil = time
		return parent.born > oldest
	end)
end

-- Makes a sprite's particle anew. It keeps its labels.
local function renewSprite(self: Simulation, emitter: State.Emitter, stay: Data.Stay, time: number)
	local list = emitter.lists[1]
	local old: State.Particle?, new = list[1], Stay.particle(emitter, stay, time)
	if old and new then
		new.labels = old.labels
	elseif old then
		self.onGone(old)
	end
	list[1] = new :: State.Particle
end

-- Moves the clock on to `time`. Returns how many particles have reached their targets meanwhile.
function Simulation.advanceTo(self: Simulation, time: number): number
	local arrivals, last = 0, self.time
	for _, index in self.effect.parentsFirst do
		local emitter = self.emitters[index]
		local stay = emitter.data.stay
		if stay and not stay.isWidget then
			renewSprite(self, emitter, stay, time)
		end
		if stay or emitter.data.isReplaced and self.usesBakes then
			continue
		end
		local from = last or time - emitter.data.reach - MARGIN
		if emitter.data.sustain then
			Sustain.update(emitter, time)
			from = if not last and Sustain.mayBeWaiting(emitter, time) then -math.huge else from
		end
		arrivals += dropDead(emitter, from, time, self.onGone) + addBirths(
			self,
			emitter,
			from,
			time
		)
	end
	for _, emitter in self.emitters do
		if #emitter.parents > 0 then
			dropParents(emitter, time)
		end
	end
	self.time = time
	Input.forgetOld(self.input, self.emitters, time)
	return arrivals
end

-- Forgets every particle.
function Simulation.clear(self: Simulation)
	for _, emitter in self.emitters do
		dropDead(emitter, 0, math.huge, self.onGone)
		emitter.parents, emitter.emitsTaken, emitter.nextCycle, emitter.hasOutro = {}, 0, nil, false
		emitter.unbornLetters, emitter.lastLetterTime = {}, -math.huge
	end
	self.time = nil
end

-- Sets the clock to any time.
function Simulation.seek(self: Simulation, time: number)
	local last = self.time
	-- Over a long way, it is quicker to start again.
	if last and (time < last or time > last + 1) then
		Simulation.clear(self)
	end
	Simulation.advanceTo(self, time)
end

-- How many particles an emitter draws.
function Simulation.liveCount(emitter: State.Emitter): number
	local lists = emitter.lists
	return math.min(#lists[1] + #lists[2] + #lists[3] + #lists[4], emitter.data.maxParticles)
end

-- Hands `draw` an emitter's particles in the order of drawing, a list at a time.
function Simulation.visit(self: Simulation, emitter: State.Emitter, draw: State.Draw)
	local data, now = emitter.data, self.time or 0
	local room, all: { State.Particle } = data.maxParticles, {}
	local isRearranged = data.isNewestBehind or data.strip and data.strip.kind == "ribbon"
	for _, list in emitter.lists do
		local shown = list
		if #list > room then
			shown = table.move(list, 1, room, 1, {})
			for index = room + 1, #list do
				self.onGone(list[index])
			end
		end
		if isRearranged then
			table.move(shown, 1, #shown, #all + 1, all)
		elseif #shown > 0 then
			draw(shown, now)
		end
		room -= #shown
	end
	for index = 1, if data.isNewestBehind then #all / 2 else 0 do
		all[index], all[#all + 1 - index] = all[#all + 1 - index], all[index]
	end
	if #all > 0 then
		draw(all, now)
	end
end

return Simulation
