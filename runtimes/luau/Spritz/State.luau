--!strict
-- The types of what the simulation keeps while an effect plays.

local Data = require(script.Parent.Data)
local Steps = require(script.Parent.Steps)

-- The values of some parameters by their indices, in the form of `Data.Parameter`.
export type Settings = { [number]: { any } }

-- A picture that the game has set: its address, and the part of it that is shown, if the game has said.
export type Picture = { address: string, offset: Vector2?, size: Vector2? }

-- A particle's part of its picture or of its label.
export type Piece = {
	cell: number,
	-- They multiply its width and its height.
	width: number,
	height: number,
	-- From its emitter to where it starts.
	x: number,
	y: number,
	text: string?,
	-- The same, with any marks that steer its direction.
	markedText: string?,
	picture: Picture?,
}

-- What is known of a particle before its own values are rolled.
export type Birth = {
	key: number,
	-- The low 32 bits of the key, which stay exact where the key is too large for a double.
	lowKey: number,
	-- How many came before it from its stream or its bursts. It decides what it is dealt.
	turn: number,
	-- Its place in the order of drawing, among the particles of its list.
	rank: number,
	-- Its place from 0 to 1 in an even spacing.
	share: number,
	time: number,
	-- Whether it comes of `Emit` or of a move of the origin, and not of the effect itself.
	isFromGame: boolean,
	-- Where its emitter was, and the velocity of that or of its parent.
	x: number,
	y: number,
	carriedX: number,
	carriedY: number,
	-- Red, green and blue from its parent.
	tint: { number }?,
	-- What the game has given its burst, or its parent's.
	values: Settings?,
	-- A letter's is worked out as its burst fires.
	piece: Piece?,
}

export type Steering = {
	headingX: number,
	headingY: number,
	speedOverLife: Data.Pieces?,
	radial: number,
	tangential: number,
	-- Its latest whole steps, as a ring of x, y, both speeds and the time aloft.
	steps: { number },
	stepCount: number,
	orbitSpeed: number,
	orbitTilt: number,
	orbitRadius: Data.Pieces?,
	directionOverLife: Data.Pieces?,
	-- What veering has added to its course by the end of each whole piece so far, as pairs.
	veers: { number }?,
	sway: Data.Pieces?,
	windX: Data.Pieces?,
	windY: Data.Pieces?,
	waveOffsets: number,
	targetDelay: number,
	placeX: number,
	placeY: number,
	placeAngle: number,
}

-- A part of a plain particle's life in which none of its curves has a key.
export type Segment = {
	born: number,
	starts: number,
	ends: number,
	start: vector,
	velocity: vector,
	-- The size, the opacity and the angle as it starts, and their changes in a second.
	look: vector,
	lookRate: vector,
	color: vector,
	colorRate: vector,
}

-- All that a particle is given at its birth. The rest follows from its age.
export type Particle = {
	birth: Birth,
	-- The time of its birth, plus the time that it has waited for the release.
	born: number,
	life: number,
	-- Its age as it ends, which a collision can make less than its lifetime.
	lastAge: number,
	-- Its age at each touch of the floor, if those start children.
	touches: { number }?,
	hash: number,
	x: number,
	y: number,
	speedX: number,
	speedY: number,
	steering: Steering?,

	size: Data.Pieces,
	sizeGain: number?,
	squash: Data.Pieces?,
	aspectOverLife: Data.Pieces?,
	rotation: number,
	spin: number,
	rotationOverLife: Data.Pieces?,
	flutterSpeed: number?,
	flutterPhase: number?,
	opacity: Data.Pieces,
	color: Data.Pieces,
	otherColor: Data.Pieces?,
	otherShare: number?,
	tint: { number }?,
	flipX: number?,
	flipY: number?,
	firstCell: number?,
	fps: number?,
	dissolve: Data.Pieces?,
	-- Which of a list of sprites it shows, from 0.
	picture: number?,
	piece: Piece?,

	-- The latest one of a plain particle. It is only a cache.
	segment: Segment?,
	-- Up to when its children have been found.
	seenUntil: number?,
	-- These two belong to whoever draws it.
	labels: any,
	isDropped: boolean,
}

-- Takes one quad. `piece` counts the pieces of a strip from 1, and is 1 for the particle's own quad.
-- A negative side is mirrored. The fraction of `cell` is how far it has faded. The VM works on a vector
-- as quickly as on one number, so the centre and the size are vectors too, with a z of 0.
--
-- A piece also has the length that its label needs to close the bends at its ends. If its picture
-- lies along it, it has its span too.
export type Sink = (
	particle: Particle,
	piece: number,
	center: vector,
	size: vector,
	angle: number,
	color: vector,
	opacity: number,
	cell: number,
	overlap: number?,
	spanFrom: number?,
	spanTo: number?
) -> ()

-- Draws some of an emitter's particles, but for those that are dropped.
export type Draw = (list: { Particle }, now: number) -> ()

export type Emit = {
	time: number,
	count: number,
	number: number,
	earlier: number,
	x: number,
	y: number,
	values: Settings?,
}

-- A letter whose burst has fired. Where it starts depends on where its emitter will be.
export type Letter = {
	key: number,
	turn: number,
	rank: number,
	share: number,
	time: number,
	piece: Piece,
	emit: Emit?,
}

-- A move of the target. A point that is nil is where each emitter's own target is.
export type TargetMove = { time: number, fromX: number?, fromY: number?, x: number, y: number }

-- A value that a game has given a parameter: its three channels then, those that it glides to, and when.
export type Setting = { from: { any }, to: { any }, time: number }

export type FiredCue = { name: string, time: number, sound: string? }
-- A cue that the glide of a parameter, which was set at `setTime`, is on its way to.
export type ComingCue = { cue: FiredCue, parameter: number, setTime: number }

-- What a game has said, each with its time.
export type Input = {
	-- Those that the game has fired, itself or through a parameter, in order of time.
	firedCues: { FiredCue },
	comingCues: { ComingCue },
	origin: { number },
	-- How far the origin has come in all, as the x of another route.
	travel: { number },
	targetX: number?,
	targetY: number?,
	targetMoves: { TargetMove },
	parameters: { Steps.Steps<Setting> },
	-- Whether the player wants nothing to shake or to wobble.
	isSteady: boolean,
	releaseTime: number,
	stopTime: number,
	-- With this, only the listed bursts go on, up to this time. It serves to count the arrivals that
	-- a stop takes away.
	lastBurstTime: number?,
	-- A ring with the times of the latest moves, changes and bursts, how many there have been in all,
	-- and the time of the last that has been pushed out.
	recordTimes: { number },
	recordCount: number,
	droppedTime: number,
}

-- A change of what multiplies a stream's rate, with the integral of the rate in that cycle so far,
-- both with its gains and without.
export type RateChange = {
	cycle: number,
	phase: number,
	gain: number,
	total: number,
	unscaled: number,
}

-- The values in one frame of the tracks that apply to every live particle.
export type Live = {
	size: number,
	opacity: number,
	red: number,
	green: number,
	blue: number,
	hue: number,
}

export type Deck = { seed: number, round: number, items: { number } }

-- One emitter of one playing effect.
export type Emitter = {
	data: Data.Emitter,
	effect: Data.Effect,
	index: number,
	seed: number,
	input: Input,
	-- In the order of drawing: the stream, the listed bursts, the game's bursts and the game's
	-- moves. A sub-emitter uses the first and the third.
	lists: { { Particle } },
	-- No particle of the lists dies before this time.
	nextDeath: number,
	-- The particles that may still have children.
	parents: { Particle },
	childCount: number,

	rateChanges: Steps.Steps<RateChange>,
	-- The next particle of a directed stream. A change may bring it forward to a time that has passed.
	nextCycle: number?,
	nextIndex: number,
	-- Whether the bursts of the outro have begun. The first may fire at the very time of the release.
	hasOutro: boolean,

	-- In order of time.
	emits: { Emit },
	emitCount: number,
	emittedParticles: number,
	-- How many of the first of them have given their particles.
	emitsTaken: number,

	unbornLetters: { Letter },
	lastLetterTime: number,

	decks: { [number]: Deck },
	-- For each wave: its turns for each pixel of x and y, its first turns, and its push in x and y.
	waves: { number },
}

return {}
