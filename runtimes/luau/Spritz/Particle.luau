--!strict
-- Rolls all that a particle keeps for life. The channels are those of the preset format.

local Curve = require(script.Parent.Curve)
local Launch = require(script.Parent.Launch)
local Pieces = require(script.Parent.Pieces)
local Random = require(script.Parent.Random)
local Shape = require(script.Parent.Shape)
local State = require(script.Parent.State)
local Stepper = require(script.Parent.Stepper)
local Tracks = require(script.Parent.Tracks)

local SHORTEST_LIFE = 0.001
-- The number of the first channel in the second bank.
local BANK = 2 ^ 29

local Particle = {}

-- Which of `count` items a particle is dealt, from 0.
local function dealt(
	emitter: State.Emitter,
	birth: State.Birth,
	count: number,
	channel: number
): number
	local order = emitter.data.order
	if order then
		return order[birth.turn % #order + 1]
	end
	-- The game's first round must not be a copy of the effect's own.
	local seed, round =
		if birth.isFromGame then bit32.bnot(emitter.seed) else emitter.seed, birth.turn // count
	local deck = emitter.decks[channel]
	if not deck or deck.seed ~= seed or deck.round ~= round then
		deck = { seed = seed, round = round, items = Random.shuffled(count, seed, round, channel) }
		emitter.decks[channel] = deck
	end
	return deck.items[birth.turn % count + 1]
end

local function rollSteering(
	emitter: State.Emitter,
	birth: State.Birth,
	hash: number,
	headingX: number,
	headingY: number,
	angle: number
): State.Steering
	local data = emitter.data
	local speedOverLife, pushes, orbit, target =
		data.speedOverLife, data.pushes, data.orbit, data.target
	local veer, sway, wind = data.directionOverLife, data.sway, data.wind
	local placeX, placeY, placeAngle = 0, 0, 0
	if target and target.places then
		placeX, placeY, placeAngle = Launch.place(target.places, birth.turn)
	end
	return {
		headingX = headingX,
		headingY = headingY,
		speedOverLife = if speedOverLife then Curve.roll(speedOverLife, hash, 19) else nil,
		radial = if pushes then Random.range(pushes.radial, hash, 17) else 0,
		tangential = if pushes then Random.range(pushes.tangential, hash, 18) else 0,
		steps = {},
		stepCount = -1,
		orbitSpeed = if orbit then Random.range(orbit.speed, hash, 20) else 0,
		orbitTilt = angle,
		orbitRadius = if orbit then Curve.roll(orbit.radius, hash, 21) else nil,
		directionOverLife = if veer then Curve.roll(veer, hash, BANK + 8) else nil,
		sway = if sway then Curve.roll(sway, hash, BANK + 9) else nil,
		windX = if wind then Curve.roll(wind.x, hash, BANK + 10) else nil,
		windY = if wind then Curve.roll(wind.y, hash, BANK + 11) else nil,
		waveOffsets = if data.turbulence then Random.bits(hash, 22) else 0,
		targetDelay = if target then Random.range(target.delay, hash, BANK + 3) else 0,
		placeX = placeX,
		placeY = placeY,
		placeAngle = placeAngle,
	}
end

local function multiplied(a: { number }?, b: { number }?): { number }?
	return if a and b then { a[1] * b[1], a[2] * b[2], a[3] * b[3] } else a or b
end

-- The looks that most emitters do without.
local function rollOptionalLooks(
	emitter: State.Emitter,
	particle: State.Particle,
	tracks: Tracks.AtBirth
)
	local data, birth, hash = emitter.data, particle.birth, particle.hash
	if data.squash then
		particle.squash = Curve.roll(data.squash, hash, 8)
	end
	if data.aspectOverLife then
		particle.aspectOverLife = Curve.roll(data.aspectOverLife, hash, BANK + 1)
	end
	local recipes = data.recipes
	if recipes and recipes.pictures then
		particle.picture = dealt(emitter, birth, #recipes.pictures, BANK)
	end
	if recipes and recipes.dissolve then
		particle.dissolve = Curve.roll(recipes.dissolve.amount, hash, BANK + 2)
	end
	if data.rotationOverLife then
		particle.rotationOverLife = Curve.roll(data.rotationOverLife, hash, 23)
	end
	if data.flutter then
		particle.flutterSpeed = Random.range(data.flutter.speed, hash, 24)
		particle.flutterPhase = if data.flutter.startsFlat then 0 else Random.unit(hash, 25)
	end
	if data.otherColor then
		particle.otherColor = Curve.rollColor(data.otherColor, hash)
		particle.otherShare = Random.unit(hash, 26)
	end
	local palette, tint = data.palette, birth.tint
	if palette then
		local first, own = 3 * dealt(emitter, birth, #palette // 3, 16), {}
		for index = 1, 3 do
			own[index] = math.round(255 * palette[first + index] * if tint then tint[index] else 1)
				/ 255
		end
		particle.tint = own
	elseif tint then
		particle.tint = tint
	end
	particle.sizeGain, particle.tint = tracks.size, multiplied(particle.tint, tracks.color)
	if data.shape then
		local share = if data.isEven then birth.share else nil
		particle.tint = multiplied(particle.tint, Shape.color(data.shape, hash, share))
	end
	if data.mirrorsX or data.mirrorsY then
		local tosses = Random.bits(hash, 27)
		particle.flipX = if data.mirrorsX and bit32.btest(tosses, 0x80000000) then -1 else 1
		particle.flipY = if data.mirrorsY and bit32.btest(tosses, 0x40000000) then -1 else 1
	end
	local flipbook = data.flipbook
	if flipbook then
		particle.fps = Random.range(flipbook.fps, hash, 13)
		particle.firstCell = if flipbook.mode == "deck"
			then dealt(emitter, birth, flipbook.cells, 15)
			elseif flipbook.startsAtRandom then Random.below(flipbook.cells, hash, 12)
			else 0
	end
end

-- A particle's hash and its lifetime, which are enough to tell whether it is needed.
function Particle.rollLife(emitter: State.Emitter, birth: State.Birth): (number, number)
	local hash = Random.hash(emitter.seed, birth.lowKey)
	local data = emitter.data
	local life = Random.range(data.lifetime, hash, 1)
	if data.tracks then
		life = math.min(life * Tracks.read(emitter, "lifetime", birth.time), data.longestLife)
	end
	return hash, math.max(life, SHORTEST_LIFE)
end

function Particle.new(
	emitter: State.Emitter,
	birth: State.Birth,
	hash: number,
	life: number
): State.Particle
	local data, tracks = emitter.data, Tracks.atBirth(emitter, birth.time, birth.values)
	local piece = data.layout and (birth.piece or Pieces.of(emitter, data.layout, birth))
	local x, y, headingX, headingY = Launch.roll(emitter, birth, hash, tracks, piece)
	local speed, inherited = Random.range(data.speed, hash, 2), data.numbers.inherit_velocity or 0
	local rotation = Random.range(data.rotation, hash, 4)
	if data.align == "launch" then
		local way = if speed < 0 then -1 else 1
		rotation += math.deg(math.atan2(headingY * way, headingX * way))
	end
	speed *= tracks.speed
	local particle: State.Particle = {
		birth = birth,
		born = birth.time,
		life = life,
		lastAge = life,
		hash = hash,
		x = birth.x + x,
		y = birth.y + y,
		speedX = headingX * speed + birth.carriedX * inherited,
		speedY = headingY * speed + birth.carriedY * inherited,
		size = Curve.roll(data.size, hash, 6),
		rotation = rotation,
		spin = Random.range(data.spin, hash, 5),
		opacity = Curve.roll(data.opacity, hash, 7),
		color = Curve.rollColor(data.color, hash),
		labels = false,
		isDropped = false,
	}
	if data.isSteered then
		particle.speedX, particle.speedY = Stepper.limited(data, particle.speedX, particle.speedY)
		particle.steering =
			rollSteering(emitter, birth, hash, headingX, headingY, data.angle + tracks.angle)
	end
	if data.hasOptionalLooks then
		particle.piece = piece
		rollOptionalLooks(emitter, particle, tracks)
	end
	return particle
end

return Particle
