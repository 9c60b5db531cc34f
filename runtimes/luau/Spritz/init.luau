--!strict
-- Plays Spritz effects in a Roblox GUI, with the same particles as the studio shows.
--
--     local run = Spritz.play(require(Effects.coins), chestButton, { target = coinCounter })
--     run.Arrived:Connect(function(count) balance += count end)

local Check = require(script.Check)
local Data = require(script.Data)
local Input = require(script.Input)
local Labels = require(script.Labels)
local Looks = require(script.Looks)
local Pages = require(script.Pages)
local Parameters = require(script.Parameters)
local Run = require(script.Run)
local Simulation = require(script.Simulation)
local State = require(script.State)

export type Effect = Data.Effect
export type Picture = Parameters.Picture
export type Run = Run.Run
export type Options = Run.Options
export type SampleOptions = {
	seed: number?,
	variant: string?,
	parameters: { [string]: Parameters.Value }?,
	release: number?,
	target: Vector2?,
	origin: Vector2?,
}

-- A particle, or a piece of a strip, with the fields that `spritz dump` prints.
export type Particle = {
	emitter: string,
	key: number,
	x: number,
	y: number,
	width: number,
	height: number,
	rotation: number,
	color: { number },
	frame: number,
	frame_fade: number?,
	mirrored: { boolean }?,
	trail: boolean?,
	span: { number }?,
	text: string?,
}

local PLAY_OPTIONS = {
	seed = "seed",
	variant = "name",
	parameters = "table",
	release = "number",
	target = "place",
	origin = "place",
	scale = "amount",
	angle = "number",
	tint = "color",
	opacity = "number",
	fit = "fit",
	parent = "parent",
	speed = "amount",
	keep = "boolean",
	essential = "boolean",
	widgets = "widgets",
	zIndex = "whole",
}

local SAMPLE_OPTIONS = {
	seed = "seed",
	variant = "name",
	parameters = "table",
	release = "number",
	target = "point",
	origin = "point",
}

-- How often each effect has been played.
local playCounts: { [Effect]: number } = {}

local Spritz = {}

-- `sample` also works on a server and outside Roblox, where nothing is drawn.
if game and game:GetService("RunService"):IsClient() then
	Pages.fetchAll()
end

-- Starts an effect on the centre of `host`. Without a seed, the first run has the effect's own, and
-- each later one has the next. One with a seed of its own still takes its turn.
function Spritz.play(effect: Effect, host: GuiObject, options: Options?): Run
	Check.effect(effect, true)
	Check.value("the host", "host", host)
	Check.options(options, PLAY_OPTIONS)
	local given: Options = if options then table.clone(options) else {}
	Pages.fetchAll()
	local count = playCounts[effect] or 0
	playCounts[effect] = count + 1
	return Run.start(effect, host, given.seed or effect.seed + count, given)
end

-- The particles at a time, in the order of drawing. It touches no instance.
function Spritz.sample(effect: Effect, seconds: number, options: SampleOptions?): { Particle }
	Check.effect(effect, false)
	Check.value("the time", "number", seconds)
	Check.options(options, SAMPLE_OPTIONS)
	local given: SampleOptions = options or {}
	local simulation = Simulation.new(effect, given.seed or effect.seed, function() end)
	local input, emitters = simulation.input, simulation.emitters
	local settings = Parameters.settings(effect, given.variant, given.parameters)
	Input.setParameters(effect, input, emitters, nil, settings)
	Input.release(input, emitters, given.release or math.huge)
	if given.origin then
		Input.moveOrigin(input, nil, seconds, given.origin.X, given.origin.Y)
	end
	if given.target then
		Input.moveTarget(input, nil, given.target.X, given.target.Y)
	end
	Simulation.seek(simulation, seconds)

	local particles: { Particle } = {}
	for _, emitter in simulation.emitters do
		local sink: State.Sink = function(
			particle,
			_,
			center,
			size,
			angle,
			color,
			opacity,
			cell,
			overlap,
			spanFrom,
			spanTo
		)
			local flipsX, flipsY =
				not overlap and particle.flipX == -1, not overlap and particle.flipY == -1
			local shown = vector.clamp(color, vector.zero, vector.one)
			table.insert(particles, {
				emitter = emitter.data.name,
				key = particle.birth.key,
				x = center.x,
				y = center.y,
				width = math.abs(size.x),
				height = math.abs(size.y),
				rotation = angle,
				color = { shown.x, shown.y, shown.z, opacity },
				frame = math.floor(cell),
				frame_fade = if cell % 1 > 0 then cell % 1 else nil,
				mirrored = if flipsX or flipsY then { flipsX, flipsY } else nil,
				trail = if overlap then true else nil,
				span = if spanFrom and spanTo then { spanFrom, spanTo } else nil,
				text = particle.piece and particle.piece.text,
			})
		end
		Simulation.visit(simulation, emitter, function(list, now)
			Looks.visit(emitter, list, now, sink)
		end)
	end
	return particles
end

-- Sets the most labels that all runs may have between them. Past that, every effect is thinned
-- evenly.
function Spritz.setLabelBudget(count: number)
	Check.value("the budget", "count", count)
	Labels.budget = count
end

return Spritz
