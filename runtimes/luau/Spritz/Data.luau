--!strict
-- The types of an exported effect. `spritz export --format luau` writes these tables, with
-- curves flattened and births scheduled. Lengths are pixels, times seconds and angles degrees.

-- The least value, and how much more a particle may roll.
export type Range = { min: number, span: number }

-- For each piece: its end, its start, one over its length, and four coefficients for each channel.
export type Pieces = { number }

export type Curve = {
	pieces: Pieces,
	-- The pieces of an envelope that each particle scales by one roll.
	envelope: Pieces?,
	-- For keys that are rolled one by one: each channel's envelope, least and most, for each key.
	keys: { number }?,
	-- Without this, every piece is straight.
	isSmooth: boolean?,
	isIndependent: boolean?,
}

-- A stretch of time over which a stream's rate changes evenly.
export type RateSpan = {
	from: number,
	to: number,
	rate: number,
	halfSlope: number,
	-- The integral of the rate before it, and the indices of its particles.
	earlier: number,
	first: number,
	limit: number,
}

-- Its particles have the indices from `first` up to, but not at, `limit`.
export type Stream = { first: number, limit: number, spans: { RateSpan } }

-- The effect's clock runs to `to`, and then repeats from `from` until the release.
export type Hold = { from: number, to: number }

-- A stream whose births depend on what the game does, so that they are not numbered ahead of time.
export type DirectedStream = {
	spans: { RateSpan },
	hold: Hold?,
	-- Whether each cycle of a loop is adjusted to a whole number of births.
	isSeamless: boolean,
	highestGain: number,
	-- The most births in one cycle.
	mostBirths: number,
}

-- A value has three channels: red, green and blue; or a width and a height; or one number thrice.
-- That of a "text" or a "picture" has one item: the text, or which of the effect's own pictures it
-- is, from 0.
export type Parameter = {
	name: string,
	kind: string,
	default: { any },
	min: number,
	max: number,
	-- The seconds that it takes to reach each new value.
	glide: number,
	-- Whether any variant names it.
	isVaried: boolean,
	-- Whether an emitter cuts its picture into tiles.
	isTiled: boolean?,
}

-- It has a value for each parameter.
export type Variant = { name: string, values: { { any } } }

-- Its way is "linear", "step", "bezier" with four `points`, or "in", "out" or "in-out" with a `curve`.
export type Ease = { way: string, curve: string?, points: { number }? }

-- A time and three channels for each knot. Without `eases`, which has one for each, straight lines
-- join them.
export type Keyframes = { knots: { number }, eases: { Ease }? }

-- The index of a parameter, and the keys that are read at its value.
export type Binding = { parameter: number, keys: Keyframes? }

export type Track = {
	keyframes: { Keyframes },
	bindings: { Binding },
	-- Whether its sources are added up, and not multiplied.
	isAdded: boolean?,
	least: number,
	most: number,
}

-- The way from the host's centre to where a point counts from, as shares of the host's size.
export type Anchor = { number }

-- That of an emitter, of a group or of the effect: its centre, what its noise adds to the effect's
-- seed, and its tracks.
export type Transform = {
	x: number,
	y: number,
	anchor: Anchor?,
	seed: number,
	tracks: { [string]: Track },
}

-- Without a size, it is the host's box.
export type Clip = {
	size: { number }?,
	x: number,
	y: number,
	anchor: Anchor?,
	cornerRadius: number,
	transforms: { Transform }?,
}

-- The time on the stage of a sprite or a widget. Its twin is `Stay` in Spritz's core.
export type Stay = {
	isWidget: boolean?,
	from: number,
	to: number,
	outlastsHold: boolean,
	awaitsRelease: boolean,
	turnsThroughHold: boolean,
}

-- A nine-slice picture's own size, and its left, top, right and bottom borders as shares of that.
export type Slices = { size: { number }, borders: { number } }

export type Firing = {
	time: number,
	count: number,
	-- The firings before it, and their particles.
	number: number,
	earlier: number,
	-- The most particles that the track `count` can give the firings before it.
	rank: number,
}

export type Parent = {
	index: number,
	-- "death", "flight" or "touch".
	on: string,
	inheritsColor: boolean,
	-- Of the children of one run of its own clock: how many come from the stream, and how many there
	-- are. Then how many one parent can have in all.
	streamed: number,
	perRun: number,
	total: number,
}

-- For each run of opaque pixels: how many come before it, and its first pixel, row by row.
export type Image = {
	width: number,
	height: number,
	count: number,
	runs: { number },
	-- If particles take its colours: six hexadecimal digits for each texel of a smaller copy.
	colors: { width: number, height: number, digits: string }?,
}

export type Shape = {
	kind: string,
	halfWidth: number,
	halfHeight: number,
	isEdge: boolean,
	isRadial: boolean,
	stretch: number,
	-- How far a round shape reaches in from its outline.
	thickness: number,
	cornerRadius: number,
	-- Whether it is a box whose points are found by their distance along its outline.
	isMeasured: boolean?,
	sweep: number?,
	sweepOffset: number?,
	arcStart: number,
	arcSpan: number,
	image: Image?,
}

export type Floor = { y: number, bounce: number, friction: number }
export type Bounds = {
	isBox: boolean,
	keepsInside: boolean,
	x: number,
	y: number,
	halfWidth: number,
	halfHeight: number,
}
-- `mostTouches` is there if children start at touches of the floor.
export type Collisions = { deadlyFloorY: number?, bounds: Bounds?, mostTouches: number? }
export type Pushes = { radial: Range, tangential: Range, ticksPerSecond: number }
export type Orbit = { speed: Range, radius: Curve, flatten: number }
export type Wind = { x: Curve, y: Curve }
export type Wave = { degrees: number, length: number, cycles: number, push: number }
export type Turbulence = { strength: number, scatter: number, frequency: number, waves: { Wave } }

export type Places = {
	layout: string,
	count: number,
	columns: number,
	spacingX: number,
	spacingY: number,
	angle: number,
}

export type Target = {
	x: number,
	y: number,
	delay: Range,
	ease: string,
	flight: number?,
	places: Places?,
}

export type Flutter = { speed: Range, shade: number, startsFlat: boolean }

export type NumberFormat = { isGrouped: boolean, decimals: number, isShort: boolean }

-- The preset's own words, or the index of a parameter, which is a number if it has a format.
export type LabelPart = { words: string?, parameter: number?, format: NumberFormat? }

-- Its widths are in heights of a line.
export type Label = {
	lines: { { LabelPart } },
	isRightToLeft: boolean?,
	-- A name in `Enum.Font`.
	font: string,
	-- If each letter is a particle, the time from one's birth to the next.
	gap: number?,
	-- The longest that a letter can be born after its burst.
	stagger: number,
	outline: { width: number, color: { number } }?,
}

-- What lays out tiles, a label or a parameter's picture.
export type Layout = {
	-- What takes the place of each burst's count.
	burstSize: number?,
	columns: number,
	rows: number,
	-- That of a tile of each of the effect's own pictures.
	aspects: { number },
	-- What multiplies the width of the game's picture, or of a label. A sprite with a box has none.
	stretch: number?,
	-- The `size` that places are worked out for.
	size: number,
	-- In heights of a line, or of the picture.
	mostWidth: number?,
	parameter: number?,
	label: Label?,
}

-- A trail, a ribbon or a beam. Its width includes the room for a glow.
export type Strip = {
	kind: string,
	-- How many pieces it has for each particle.
	pieces: number,
	width: number,
	taper: number,
	fade: number,
	isAlong: boolean,
	-- For a trail: how many seconds it reaches back.
	length: number,
	beam: Beam?,
}

export type Beam = {
	x: number,
	y: number,
	segments: number,
	jitter: number,
	frequency: number,
	branches: number,
}

-- What picks a cell besides the flipbook. A stride is what one step adds to the cell.
export type Recipes = {
	scroll: { stepsPerSecond: number, steps: number, stride: number }?,
	dissolve: { amount: Curve, lastStep: number, stride: number }?,
	pictureStride: number,
	-- For a list of sprites: what each has in place of `aspect` and of `glowWidth`.
	pictures: { { number } }?,
}

export type Flipbook = {
	cells: number,
	mode: string,
	fps: Range,
	startsAtRandom: boolean,
	fades: boolean,
}

-- A grid of cells in the atlas. A cell's corner is `pitchX` and `pitchY` from its neighbours'.
export type Sheet = {
	-- For the game's own picture, this is its address. Without a width, that is shown whole.
	page: number | string,
	x: number,
	y: number,
	width: number,
	height: number,
	pitchX: number,
	pitchY: number,
	columns: number,
}

export type Sprite = {
	sheet: Sheet,
	-- The same cells flipped left for right, and their middle columns.
	mirrored: Sheet?,
	trail: Sheet?,
	-- Whether it looks the same at every angle.
	isRound: boolean,
}

-- How a particle that adds light, multiplies or screens is drawn in a GUI, which can only cover what
-- is behind.
export type Light = { tint: { number }, additive: number, colorGain: number, opacityGain: number }

-- One picture of a bake, with its centre and its size on the stage.
export type BakedFrame = { sheet: Sheet, x: number, y: number, width: number, height: number }

-- Emitters that follow each other, drawn ahead of time.
export type Bake = {
	-- The index of the first of them.
	emitter: number,
	fps: number,
	loops: boolean,
	-- How long their particles live.
	reach: number,
	-- A frame in which nothing can be seen is false.
	frames: { BakedFrame | false },
}

export type Emitter = {
	name: string,
	seed: number,
	isEnabled: boolean,
	-- Whether it or a descendant of it is enabled.
	isActive: boolean,
	-- Whether a bake stands in for all that comes of it, so that a run need not simulate it.
	isReplaced: boolean?,
	x: number,
	y: number,
	anchor: Anchor?,
	angle: number,
	-- A time, an x and a y for each corner.
	path: { number }?,
	follows: boolean?,
	-- Its plain numbers that are not at their defaults, by their keys in a preset.
	numbers: { [string]: number? },

	-- A sprite and a widget have this, and no births. A sprite may have a box for its size.
	stay: Stay?,
	box: { number }?,
	-- From the outside in, and whether they are those of the emitter before it.
	clips: { Clip }?,
	sharesClips: boolean?,
	-- The way that the track `fill` grows, if it has that.
	fill: string?,
	slices: Slices?,

	stream: Stream?,
	directedStream: DirectedStream?,
	bursts: { Firing },
	-- What it fires when the game or a parameter fires a cue.
	cuedBursts: { { cue: string, count: number, time: number, times: number, every: number } }?,
	-- The most particles that all its firings give, and whether a hold repeats any of them.
	mostFired: number,
	repeatsBursts: boolean?,
	listedBursts: number,
	lastBirth: number?,
	spacing: number?,
	maxParticles: number,
	lifetime: Range,
	longestLife: number,
	sustain: number?,
	-- By the names of the format.
	tracks: { [string]: Track }?,
	-- In the order in which they apply.
	transforms: { Transform }?,
	-- How long after its birth a particle, or a descendant of it, may be alive.
	reach: number,
	parent: Parent?,
	hasChildren: boolean?,

	shape: Shape?,
	flow: string?,
	isEven: boolean?,

	direction: number,
	spread: number,
	speed: Range,
	accelerationX: number,
	accelerationY: number,
	drag: number,
	-- Whether anything from here down to `target` is set, or `max_speed`.
	isSteered: boolean?,
	-- With this, a flight runs backward, and takes at most so long.
	assembleTime: number?,
	speedOverLife: Curve?,
	pushes: Pushes?,
	floor: Floor?,
	orbit: Orbit?,
	directionOverLife: Curve?,
	sway: Curve?,
	wind: Wind?,
	turbulence: Turbulence?,
	target: Target?,
	collisions: Collisions?,

	-- Whether a particle has more of a look than its size, its angle, its opacity and its colour.
	hasOptionalLooks: boolean?,
	size: Curve,
	squash: Curve?,
	aspect: number,
	aspectOverLife: Curve?,
	-- They multiply the sides of a quad, to make room for a glow.
	glowWidth: number,
	glowHeight: number,
	rotation: Range,
	spin: Range,
	rotationOverLife: Curve?,
	align: string?,
	flutter: Flutter?,
	opacity: Curve,
	color: Curve,
	otherColor: Curve?,
	-- Red, green and blue for each colour, from 0 to 1.
	palette: { number }?,
	order: { number }?,
	brightness: number,
	light: Light?,
	strip: Strip?,
	isNewestBehind: boolean?,

	sprite: Sprite?,
	layout: Layout?,
	pivot: { number }?,
	mirrorsX: boolean?,
	mirrorsY: boolean?,
	flipbook: Flipbook?,
	recipes: Recipes?,
}

-- It has a time, or a parameter's index and the value that that has to reach, or both, or neither.
export type Cue = {
	name: string,
	time: number?,
	parameter: number?,
	reaches: number?,
	sound: string?,
}

export type Effect = {
	-- The export that it came from. Its sprites are in that export's atlas.
	spritzExport: string,
	name: string,
	seed: number,
	duration: number,
	loops: boolean,
	hold: Hold?,
	release: number?,
	parameters: { Parameter },
	variants: { Variant },
	-- Those that have times come first, in the order of those.
	cues: { Cue },
	stage: { number },
	background: { number },
	-- The indices of the parameter and of the widget that are named "host".
	hostParameter: number?,
	hostWidget: number?,
	emitters: { Emitter },
	-- The indices of the active emitters, with parents before their children.
	parentsFirst: { number },
	bakes: { Bake },
}

return {}
