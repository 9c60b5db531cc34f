--!strict
-- What a tile, a letter, a label or a parameter's picture is given at its birth.
--
-- Its twin is `Pieces` in Spritz's core.

local Data = require(script.Parent.Data)
local State = require(script.Parent.State)
local Tracks = require(script.Parent.Tracks)
local Wording = require(script.Parent.Wording)

local Pieces = {}

-- What multiplies a label's widths, and its heights.
local function gainsOf(layout: Data.Layout, width: number): (number, number)
	local shrink = math.min((layout.mostWidth or math.huge) / width, 1)
	return (layout.stretch or 1) * shrink, shrink
end

-- What multiplies the width and the height of a tile that has this aspect.
function Pieces.tileGains(layout: Data.Layout, aspect: number): (number, number)
	local _, shrink = gainsOf(layout, aspect * layout.columns / layout.rows)
	return aspect * shrink / layout.rows, shrink / layout.rows
end

-- One for each letter of a burst that fires at `time`.
function Pieces.letters(
	emitter: State.Emitter,
	layout: Data.Layout,
	label: Data.Label,
	time: number,
	values: State.Settings?
): { State.Piece }
	local letters, width = Wording.letters(emitter, label, time, values)
	local wider, higher = gainsOf(layout, width)
	local pieces: { State.Piece }, size =
		{}, layout.size * Tracks.read(emitter, "birth_size", time, values)
	for nth, letter in letters do
		pieces[nth] = {
			cell = 0,
			width = letter.width * wider,
			height = higher,
			x = letter.x * wider * size,
			y = letter.y * higher * size,
			text = letter.text,
		}
	end
	return pieces
end

-- That of any particle but a letter. A picture without `tiles` is its only tile.
function Pieces.of(emitter: State.Emitter, layout: Data.Layout, birth: State.Birth): State.Piece
	local label, time, values = layout.label, birth.time, birth.values
	if label then
		local text, marked, width = Wording.whole(emitter, label, time, values)
		local wider, higher = gainsOf(layout, width)
		local height = #label.lines * higher
		return {
			cell = 0,
			width = width * wider,
			height = height,
			x = 0,
			y = 0,
			text = text,
			markedText = marked,
		}
	end
	local given: any = if layout.parameter
		then Tracks.givenAt(emitter, layout.parameter, time, values)
		else 0
	local own = if type(given) == "number" then given else 0
	local picture: State.Picture? = if type(given) == "number" then nil else given
	local columns, rows, aspect = layout.columns, layout.rows, layout.aspects[own + 1]
	if picture and picture.size and layout.stretch then
		aspect = picture.size.X / picture.size.Y * layout.stretch * rows / columns
	end
	local nth = birth.turn % (layout.burstSize or 1)
	local size = layout.size * Tracks.read(emitter, "birth_size", time, values)
	local width, height = Pieces.tileGains(layout, aspect)
	return {
		cell = own * columns * rows + nth,
		width = width,
		height = height,
		x = (nth % columns - (columns - 1) / 2) * width * size,
		y = (nth // columns - (rows - 1) / 2) * height * size,
		picture = picture,
	}
end

return Pieces
