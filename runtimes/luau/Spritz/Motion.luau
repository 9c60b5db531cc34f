--!strict
-- Where a particle is at an age: its free flight, and then its steering.

local Clock = require(script.Parent.Clock)
local Curve = require(script.Parent.Curve)
local Data = require(script.Parent.Data)
local Launch = require(script.Parent.Launch)
local Random = require(script.Parent.Random)
local Route = require(script.Parent.Route)
local State = require(script.Parent.State)
local Stepper = require(script.Parent.Stepper)
local Tracks = require(script.Parent.Tracks)

local TURN, TIE = 2 * math.pi, 1e-10
-- A life is cut into this many straight pieces for `direction_over_life`.
local VEER_PIECES = 32

local Motion = {}

-- Where a velocity has no formula, it is measured over this time.
Motion.GLIMPSE = 1 / 256

-- Whether the velocity of an emitter's particles has no formula.
function Motion.isMeasured(data: Data.Emitter): boolean
	return data.orbit ~= nil
		or data.directionOverLife ~= nil
		or data.sway ~= nil
		or data.wind ~= nil
		or data.turbulence ~= nil
		or data.target ~= nil
		or data.assembleTime ~= nil
end

-- A particle's age as the studio counts it, in whole ticks of its clock. A push changes the
-- velocity at each step, so an age on the very edge of a step has to fall on the same side here.
function Motion.ageInTicks(
	effect: Data.Effect,
	ticksPerSecond: number,
	born: number,
	now: number
): number
	local bornCycle, bornPhase = Clock.splitCycles(effect, born)
	local cycle, phase = Clock.splitCycles(effect, now)
	local ticks = (cycle - bornCycle) * math.ceil(effect.duration * ticksPerSecond)
		+ math.round(phase * ticksPerSecond)
		- math.round(bornPhase * ticksPerSecond)
	return math.max(ticks, 0) / ticksPerSecond
end

-- How far the game, the path and the anchor have moved an emitter at a time, and its velocity then.
function Motion.ofEmitter(emitter: State.Emitter, time: number): (number, number, number, number)
	local x, y = Route.at(emitter.input.origin, time)
	local right, down = Route.arrivingVelocity(emitter.input.origin, time)
	local path, anchor = emitter.data.path, emitter.data.anchor
	if anchor then
		x, y = Tracks.anchored(emitter, x, y, anchor, time)
	end
	if path then
		local phase = Clock.at(emitter.effect, emitter.input, time)
		local pathX, pathY = Route.at(path, phase)
		local pathRight, pathDown = Route.leavingVelocity(path, phase)
		return x + pathX, y + pathY, right + pathRight, down + pathDown
	end
	return x, y, right, down
end

-- The waves of a turbulence for one seed, as `State.Emitter` keeps them.
function Motion.waves(turbulence: Data.Turbulence, seed: number): { number }
	local function roll(key: number): number
		return Random.unit(Random.hash(bit32.bnot(seed), key), 22)
	end
	local waves = {}
	for index, wave in turbulence.waves do
		local x, y = Launch.turned(1, 0, wave.degrees + 360 * roll(#turbulence.waves))
		table.move(
			{ x / wave.length, y / wave.length, roll(index - 1), -y * wave.push, x * wave.push },
			1,
			5,
			#waves + 1,
			waves
		)
	end
	return waves
end

local function onWaves(
	emitter: State.Emitter,
	turbulence: Data.Turbulence,
	particle: State.Particle,
	offsets: number,
	x: number,
	y: number,
	aloft: number
): (number, number)
	local waves, cycles, right, down =
		emitter.waves, (particle.birth.time + aloft) * turbulence.frequency, 0, 0
	for index, wave in turbulence.waves do
		local at, own =
			5 * index - 4, bit32.extract(offsets, 8 * index - 8, 8) / 256 * turbulence.scatter
		local sin = math.sin(
			TURN * (x * waves[at] + y * waves[at + 1] + cycles * wave.cycles + waves[at + 2] + own)
		)
		right += sin * waves[at + 3]
		down += sin * waves[at + 4]
	end
	local floor, share = emitter.data.floor, math.min(3 * aloft / particle.life, 1)
	if floor then
		down *= math.clamp((floor.y - y) / math.max(turbulence.strength, 1e-3), 0, 1)
	end
	local fade = share * share * (3 - 2 * share)
	return x + right * fade, y + down * fade
end

-- What turning by `degrees` adds to a particle's course between two shares of its life.
local function veerBetween(
	drag: number,
	particle: State.Particle,
	steering: State.Steering,
	degrees: Data.Pieces,
	from: number,
	to: number
): (number, number)
	local gain = steering.speedOverLife
	local flownFrom = if gain then math.max(Curve.area(gain, from), 0) else from
	local flownTo = if gain then math.max(Curve.area(gain, to), 0) else to
	local _, before = Stepper.drift(drag, flownFrom * particle.life)
	local _, after = Stepper.drift(drag, flownTo * particle.life)
	local x, y = particle.speedX * (after - before), particle.speedY * (after - before)
	local mean = (Curve.area(degrees, to) - Curve.area(degrees, from)) / math.max(to - from, 1e-9)
	local turnedX, turnedY = Launch.turned(x, y, mean)
	return turnedX - x, turnedY - y
end

-- How far `direction_over_life`, `sway` and `wind` have moved a particle at a share of its life.
local function offCourse(
	drag: number,
	particle: State.Particle,
	steering: State.Steering,
	progress: number
): (number, number)
	local degrees, sway, windX, windY =
		steering.directionOverLife, steering.sway, steering.windX, steering.windY
	local x, y = 0, 0
	if degrees then
		local sums, whole = steering.veers or { 0, 0 }, math.min(progress, 1) * VEER_PIECES // 1
		for piece = #sums // 2, whole do
			local from, to = (piece - 1) / VEER_PIECES, piece / VEER_PIECES
			x, y = veerBetween(drag, particle, steering, degrees, from, to)
			sums[2 * piece + 1], sums[2 * piece + 2] = sums[2 * piece - 1] + x, sums[2 * piece] + y
		end
		steering.veers = sums
		x, y = veerBetween(drag, particle, steering, degrees, whole / VEER_PIECES, progress)
		x, y = x + sums[2 * whole + 1], y + sums[2 * whole + 2]
	end
	if sway then
		local offset = Curve.at(sway, progress)
		x, y = x - steering.headingY * offset, y + steering.headingX * offset
	end
	if windX and windY then
		x += particle.life * Curve.area(windX, progress)
		y += particle.life * Curve.area(windY, progress)
	end
	return x, y
end

-- How far a target has taken over at an age, from 0 to 1.
local function pullAt(target: Data.Target, particle: State.Particle, age: number): number
	local life, delay =
		particle.life, if particle.steering then particle.steering.targetDelay else 0
	local q = math.clamp((age / math.min(life, target.flight or life) - delay) / (1 - delay), 0, 1)
	return if target.ease == "in"
		then q * q
		elseif target.ease == "out" then 1 - (1 - q) ^ 3
		else q * q * (3 - 2 * q)
end

-- Where the target is for one particle at the time `now`. It has yet to catch up with recent moves,
-- so that it does not jump. This is already multiplied by `pull`.
local function towardTarget(
	input: State.Input,
	target: Data.Target,
	particle: State.Particle,
	now: number,
	pull: number
): (number, number)
	local x, y, moves =
		(input.targetX or target.x) * pull, (input.targetY or target.y) * pull, input.targetMoves
	for index = #moves, 1, -1 do
		local move = moves[index]
		local heldBack = pull
		if move.time <= particle.born then
			break
		elseif move.time <= now + TIE then
			local pullThen = pullAt(target, particle, move.time - particle.born)
			heldBack = math.min(pull, pullThen * (1 - pull) / math.max(1 - pullThen, 1e-12))
		end
		x -= heldBack * (move.x - (move.fromX or target.x))
		y -= heldBack * (move.y - (move.fromY or target.y))
	end
	return x, y
end

-- A particle's point at an age, the velocity of its flight, its time off the floor, and its
-- target's pull. `followX` and `followY` are how far its emitter has carried it by the time `now`.
function Motion.pose(
	emitter: State.Emitter,
	particle: State.Particle,
	age: number,
	now: number,
	followX: number,
	followY: number
): (number, number, number, number, number, number)
	local data, steering = emitter.data, particle.steering
	if data.assembleTime then
		age = math.max(math.min(data.assembleTime, particle.life) - age, 0)
	end
	local flown = age
	if steering and steering.speedOverLife then
		flown = math.max(particle.life * Curve.area(steering.speedOverLife, age / particle.life), 0)
	end
	local kept, coasted, pushed = Stepper.drift(data.drag, flown)
	local speedX, speedY, pushX, pushY =
		particle.speedX, particle.speedY, data.accelerationX, data.accelerationY
	local coastX, coastY = particle.x + speedX * coasted, particle.y + speedY * coasted
	local x, y = coastX + pushX * pushed, coastY + pushY * pushed
	local right, down, aloft, pull =
		speedX * kept + pushX * coasted, speedY * kept + pushY * coasted, age, 0
	if not steering then
		return x + followX, y + followY, right, down, aloft, pull
	end

	local floor, orbit, radii, turbulence, target =
		data.floor, data.orbit, steering.orbitRadius, data.turbulence, data.target
	if floor or data.pushes or data.numbers.max_speed then
		x, y, right, down, aloft = Stepper.at(data, particle, steering, flown)
		aloft = if floor then age * aloft / math.max(flown, 1e-9) else age
	end
	if orbit and radii then
		local armX, armY, radius =
			coastX - particle.birth.x,
			coastY - particle.birth.y,
			Curve.at(radii, age / particle.life)
		local waited = if data.assembleTime then 0 else particle.born - particle.birth.time
		local turnedX, turnedY = Launch.turned(
			armX + steering.headingX * radius,
			armY + steering.headingY * radius,
			steering.orbitSpeed * (aloft + waited) - steering.orbitTilt
		)
		turnedX, turnedY = Launch.turned(turnedX, turnedY * orbit.flatten, steering.orbitTilt)
		x += turnedX - armX
		y += turnedY - armY
	end
	if steering.directionOverLife or steering.sway or steering.windX then
		local offX, offY = offCourse(data.drag, particle, steering, age / particle.life)
		x, y = x + offX, y + offY
	end
	if turbulence then
		x, y = onWaves(emitter, turbulence, particle, steering.waveOffsets, x, y, aloft)
	end
	x += followX
	y += followY
	if target then
		pull = pullAt(target, particle, age)
		local pulledX, pulledY = towardTarget(emitter.input, target, particle, now, pull)
		x, y =
			x * (1 - pull) + pulledX + steering.placeX * pull,
			y * (1 - pull) + pulledY + steering.placeY * pull
	end
	return x, if floor then math.min(y, floor.y) else y, right, down, aloft, pull
end

return Motion
