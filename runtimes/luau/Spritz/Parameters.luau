--!strict
-- Finds an effect's parameters, variants and cues by name, and checks the values that a game gives them.

local Check = require(script.Parent.Check)
local Data = require(script.Parent.Data)
local Pages = require(script.Parent.Pages)
local State = require(script.Parent.State)
local Wording = require(script.Parent.Wording)

local LONGEST_TEXT = 256
-- The tracks whose values a particle keeps from its birth, so that one burst can have its own.
local KEPT_TRACKS =
	{ "shape_size", "angle", "spread", "speed", "birth_size", "birth_color", "count_up" }

-- An asset id, or an address. With a size, which `tiles` needs, it may be one part of a larger image.
export type Picture = string | number | { image: string | number, size: Vector2?, offset: Vector2? }
export type Value = number | Color3 | Vector2 | string | Picture

local Parameters = {}

local function indexOf(effect: Data.Effect, noun: string, items: { any }, name: any): number
	local names = {}
	for index, item in items do
		if item.name == name then
			return index
		end
		if not table.find(names, `"{item.name}"`) then
			table.insert(names, `"{item.name}"`)
		end
	end
	local hint = if #names > 0 then `Use one of: {table.concat(names, ", ")}` else "It has none"
	error(`Spritz: "{effect.name}" has no {noun} named {Check.describe(name)}. {hint}`, 0)
end

local function refuse(parameter: Data.Parameter, wanted: string, value: any): never
	local found = Check.describe(value)
	error(`Spritz: the parameter "{parameter.name}" must be {wanted}, but it is {found}`, 0)
end

local function textOf(parameter: Data.Parameter, value: any): string
	local length = type(value) == "string" and utf8.len(value)
	if not length or length > LONGEST_TEXT then
		refuse(parameter, `a string of at most {LONGEST_TEXT} characters in UTF-8`, value)
	end
	return Wording.oneLine(value)
end

local function isPoint(value: any, least: number): boolean
	return typeof(value) == "Vector2"
		and value.X >= least
		and value.Y >= least
		and value.X + value.Y < 1e9
end

local function pictureOf(parameter: Data.Parameter, value: any): State.Picture
	local given: any = if typeof(value) == "table" then value else { image = value }
	local id, size, offset = given.image, given.size, given.offset
	local isId = type(id) == "string" or type(id) == "number" and id > 0 and id % 1 == 0
	local address = if isId then Pages.addressOfId(id) else nil
	if not address then
		refuse(
			parameter,
			`an asset id, such as "rbxassetid://123", or a table with one as its image`,
			value
		)
	elseif (size or offset or parameter.isTiled) and not isPoint(size, 1) then
		local why = if parameter.isTiled then ", since it is cut into tiles" else ""
		refuse(parameter, `\{ image = id, size = Vector2.new(width, height) \}{why}`, value)
	elseif offset and not isPoint(offset, 0) then
		refuse(parameter, "a table whose offset is a Vector2 within its image", value)
	end
	return { address = address :: string, size = size, offset = offset }
end

local function channelsOf(parameter: Data.Parameter, value: any): { any }
	local kind, min, max = parameter.kind, parameter.min, parameter.max
	local function isInRange(number: number): boolean
		return min <= number and number <= max
	end
	if kind == "text" then
		return { textOf(parameter, value) }
	elseif kind == "picture" then
		return { pictureOf(parameter, value) }
	elseif kind == "number" and type(value) == "number" and isInRange(value) then
		return { value, value, value }
	elseif
		kind == "pair"
		and typeof(value) == "Vector2"
		and isInRange(value.X)
		and isInRange(value.Y)
	then
		return { value.X, value.Y, 1 }
	elseif
		kind == "colour"
		and typeof(value) == "Color3"
		and math.abs(value.R + value.G + value.B) < 1e9
	then
		return { math.clamp(value.R, 0, 1), math.clamp(value.G, 0, 1), math.clamp(value.B, 0, 1) }
	end
	local wanted = if kind == "colour"
		then "a Color3"
		else `a {if kind == "pair" then "Vector2" else "number"} from {min} to {max}`
	return refuse(parameter, wanted, value)
end

-- Its first cue of this name.
function Parameters.cue(effect: Data.Effect, name: string): Data.Cue
	return effect.cues[indexOf(effect, "cue", effect.cues, name)]
end

-- What a variant and then some values set. A variant leaves alone what no variant names.
function Parameters.settings(
	effect: Data.Effect,
	variant: string?,
	values: { [string]: Value }?
): State.Settings
	local settings: State.Settings = {}
	if variant then
		local chosen = effect.variants[indexOf(effect, "variant", effect.variants, variant)]
		for index, parameter in effect.parameters do
			if parameter.isVaried then
				settings[index] = chosen.values[index]
			end
		end
	end
	if values then
		for name, value in values do
			local index = indexOf(effect, "parameter", effect.parameters, name)
			settings[index] = channelsOf(effect.parameters[index], value)
		end
	end
	return settings
end

local function isKeptFromBirth(effect: Data.Effect, index: number): boolean
	for _, data in effect.emitters do
		local label = data.layout and data.layout.label
		for _, line in if label then label.lines else {} :: { { Data.LabelPart } } do
			for _, part in line do
				if part.parameter == index then
					return true
				end
			end
		end
		for _, name in KEPT_TRACKS do
			local track: Data.Track? = if data.tracks then data.tracks[name] else nil
			for _, binding in if track then track.bindings else {} :: { Data.Binding } do
				if binding.parameter == index then
					return true
				end
			end
		end
	end
	return false
end

-- The values of just one burst.
function Parameters.ofBurst(effect: Data.Effect, values: { [string]: Value }): State.Settings
	local settings = Parameters.settings(effect, nil, values)
	for index in settings do
		local name, kind = effect.parameters[index].name, effect.parameters[index].kind
		if kind ~= "text" and kind ~= "picture" and not isKeptFromBirth(effect, index) then
			error(
				`Spritz: the parameter "{name}" is neither in a label nor bound to a track from shape_size to count_up, so one burst cannot have its own`,
				0
			)
		end
	end
	return settings
end

-- Starts to fetch the game's pictures that are among some settings.
function Parameters.fetchPictures(settings: State.Settings)
	for _, value in settings do
		if type(value[1]) == "table" then
			Pages.fetchPicture((value[1] :: State.Picture).address)
		end
	end
end

return Parameters
