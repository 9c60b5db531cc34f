--!strict
-- The pieces of trails, ribbons and beams.

local Data = require(script.Parent.Data)
local Launch = require(script.Parent.Launch)
local Random = require(script.Parent.Random)
local State = require(script.Parent.State)

-- The channels of the preset format. The nth value of a series is 32 n further on.
local COURSE, SWAY, CORNER, BRANCH = 2 ^ 29 + 4, 2 ^ 29 + 5, 2 ^ 29 + 6, 2 ^ 29 + 7
-- A number that is just below a whole one counts as that whole one.
local PAST_TIES = 1 + 2 ^ -21
-- A shorter piece has no direction, and a sharper turn is no bend.
local SHORTEST, SHARPEST_TURN = 1e-3, -0.99
-- Even on a straight, labels overlap by this many pixels, since each may be a little out of place.
local SEAM = 0.5

-- How one particle looks at its age.
export type Look = {
	particle: State.Particle,
	age: number,
	height: number,
	color: vector,
	opacity: number,
	cell: number,
}

local Strips = {}

-- The corners of the strip that is being drawn. Piece n runs from corner n to corner n + 1.
local xs: { number }, ys: { number } = {}, {}

function Strips.look(
	particle: State.Particle,
	age: number,
	height: number,
	red: number,
	green: number,
	blue: number,
	opacity: number,
	cell: number
): Look
	return {
		particle = particle,
		age = age,
		height = height,
		color = vector.create(red, green, blue),
		opacity = opacity,
		cell = cell,
	}
end

-- How much longer a label is for the joint at a corner. `count` is the number of pieces.
local function overlapAt(corner: number, count: number, width: number): number
	if corner == 1 or corner > count then
		return 0
	end
	local ax, ay = xs[corner] - xs[corner - 1], ys[corner] - ys[corner - 1]
	local bx, by = xs[corner + 1] - xs[corner], ys[corner + 1] - ys[corner]
	local a, b, dot = math.sqrt(ax * ax + ay * ay), math.sqrt(bx * bx + by * by), ax * bx + ay * by
	if math.min(a, b) <= SHORTEST or dot <= SHARPEST_TURN * a * b then
		return 0
	end
	return SEAM + math.min(math.abs(ax * by - ay * bx) / (a * b + dot), 1) * width / 4
end

-- Hands `sink` the `nth` of `count` pieces, as the particle's piece `number`.
local function draw(
	strip: Data.Strip,
	look: Look,
	number: number,
	nth: number,
	count: number,
	widthShare: number,
	opacityShare: number,
	sink: State.Sink
)
	local right, down = xs[nth + 1] - xs[nth], ys[nth + 1] - ys[nth]
	local width = look.height * strip.width * widthShare
	sink(
		look.particle,
		number,
		vector.create(xs[nth] + right / 2, ys[nth] + down / 2, 0),
		vector.create(math.sqrt(right * right + down * down), width, 0),
		Launch.degreesOf(right, down),
		look.color,
		look.opacity * opacityShare,
		look.cell,
		overlapAt(nth, count, width) + overlapAt(nth + 1, count, width),
		if strip.isAlong then (nth - 1) / count else nil,
		if strip.isAlong then nth / count else nil
	)
end

-- `pointAt` gives where the particle was at an age.
function Strips.trail(
	strip: Data.Strip,
	look: Look,
	sink: State.Sink,
	pointAt: (age: number) -> (number, number)
)
	local count = strip.pieces
	for corner = 0, count do
		xs[corner + 1], ys[corner + 1] =
			pointAt(math.max(look.age - strip.length * (1 - corner / count), 0))
	end
	for nth = 1, count do
		local behind = 1 - (nth - 0.5) / count
		draw(strip, look, nth, nth, count, 1 - strip.taper * behind, 1 - strip.fade * behind, sink)
	end
end

-- Each particle has the piece that leads up to it, and so the oldest has one of no length.
function Strips.ribbon(
	strip: Data.Strip,
	looks: { Look },
	sink: State.Sink,
	pointOf: (Look) -> (number, number)
)
	local places: { [Look]: number } = {}
	for place, look in looks do
		places[look] = place
	end
	table.sort(looks, function(a: Look, b: Look)
		-- Particles that wait for the release have one age, which rounding must not tell apart.
		local lead = math.round(a.age * 1e9) - math.round(b.age * 1e9)
		return lead > 0 or lead == 0 and places[a] < places[b]
	end)
	for corner, look in looks do
		xs[corner], ys[corner] = pointOf(look)
	end
	local first, count = looks[1], #looks - 1
	if first then
		local width, span =
			first.height * strip.width * (1 - strip.taper), if strip.isAlong then 0 else nil
		local opacity = first.opacity * (1 - strip.fade)
		local center, size = vector.create(xs[1], ys[1], 0), vector.create(0, width, 0)
		sink(first.particle, 1, center, size, 0, first.color, opacity, first.cell, 0, span, span)
	end
	for nth = 1, count do
		local older, mean, behind = looks[nth], table.clone(looks[nth + 1]), 1 - (nth - 0.5) / count
		mean.height, mean.opacity =
			(mean.height + older.height) / 2, (mean.opacity + older.opacity) / 2
		mean.color = (mean.color + older.color) / 2
		draw(strip, mean, 1, nth, count, 1 - strip.taper * behind, 1 - strip.fade * behind, sink)
	end
end

local function signed(course: number, channel: number, nth: number): number
	return 2 * Random.unit(course, channel + 32 * nth) - 1
end

-- The beam from a particle at `x` and `y`, and then each branch from its root.
function Strips.beam(
	strip: Data.Strip,
	beam: Data.Beam,
	look: Look,
	x: number,
	y: number,
	input: State.Input,
	sink: State.Sink
)
	local particle, count = look.particle, beam.segments
	local courses = (look.age + (particle.born - particle.birth.time)) * beam.frequency
	local course = Random.bits(particle.hash, COURSE + 32 * math.floor(courses * PAST_TIES))
	local right, down = (input.targetX or beam.x) - x, (input.targetY or beam.y) - y
	local length = math.max(math.sqrt(right * right + down * down), 1e-6)
	local sideX, sideY = -down / length * beam.jitter, right / length * beam.jitter
	local function cornerAt(nth: number): (number, number)
		local share, stray = nth / count, 0
		if beam.jitter > 0 then
			local quarter = math.floor(4 * share)
			local before, after = signed(course, SWAY, quarter), signed(course, SWAY, quarter + 1)
			local sway = before + (after - before) * (4 * share - quarter)
			stray = (0.6 * sway + 0.4 * signed(course, CORNER, nth))
				* math.min(4 * share, 4 - 4 * share, 1)
		end
		return x + right * share + sideX * stray, y + down * share + sideY * stray
	end

	for corner = 0, count do
		xs[corner + 1], ys[corner + 1] = cornerAt(corner)
	end
	for nth = 1, count do
		draw(strip, look, nth, nth, count, 1 - strip.taper * (nth - 0.5) / count, 1, sink)
	end
	local each = math.ceil(count / 3)
	for branch = 0, beam.branches - 1 do
		local first, earlier = BRANCH + 32 * 3 * branch, count + branch * each
		local lean, reach = signed(course, first, 1), 0.25 + 0.1 * signed(course, first, 2)
		xs[1], ys[1] = cornerAt(1 + Random.below(math.max(count, 2) - 1, course, first))
		for nth = 1, each do
			local share, stray = reach * nth / each, 0.4 * signed(course, CORNER, earlier + nth)
			local offsetX, offsetY = Launch.turned(
				right * share + sideX * stray,
				down * share + sideY * stray,
				25 * lean + if lean < 0 then -20 else 20
			)
			xs[nth + 1], ys[nth + 1] = xs[1] + offsetX, ys[1] + offsetY
		end
		for nth = 1, each do
			draw(strip, look, earlier + nth, nth, each, 0.6 * (1 - (nth - 0.5) / each), 1, sink)
		end
	end
end

return Strips
