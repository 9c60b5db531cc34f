--!strict
-- Shows tiles, and the game's own pictures in place of an emitter's sprite.

local Data = require(script.Parent.Data)
local Pages = require(script.Parent.Pages)
local Painter = require(script.Parent.Painter)
local Pieces = require(script.Parent.Pieces)
local State = require(script.Parent.State)

-- Each tile is this many of the screen's pixels larger, or neighbours would leave a seam.
local SEAM = 1
-- Roblox tells no script an image's size. One without a size is fitted into a label that is this many
-- times as wide as high, which gives it the label's height and its own proportions. `max_width` narrows
-- that label.
local FIT_ASPECT = 4

local Pictures = {}

local function sheetOf(picture: State.Picture, layout: Data.Layout): Data.Sheet
	local offset, size = picture.offset, picture.size
	local width, height =
		if size then size.X / layout.columns else 0, if size then size.Y / layout.rows else 0
	return {
		page = picture.address,
		x = if offset then offset.X else 0,
		y = if offset then offset.Y else 0,
		width = width,
		height = height,
		pitchX = width,
		pitchY = height,
		columns = layout.columns,
	}
end

-- Returns a function that paints a quad through `paint`, with what its particle was born to show.
function Pictures.around(
	painter: Painter.Painter,
	layout: Data.Layout,
	paint: Painter.Paint
): Painter.Paint
	local seam = if layout.columns * layout.rows > 1 then SEAM else 0
	local fitAspect = math.min(FIT_ASPECT, layout.mostWidth or math.huge)
	local sheets: { [State.Picture]: Data.Sheet } = setmetatable({}, { __mode = "k" }) :: any
	return function(particle, slot, center, size, angle, color, opacity, cell, sheet)
		local piece = particle.piece :: State.Piece
		local picture, growth = piece.picture, seam / (painter.perPixel * painter.screenSide)
		size += vector.sign(size) * growth
		if picture and Pages.hasFailed(picture.address) then
			local width, height = Pieces.tileGains(layout, layout.aspects[1])
			size *= vector.create(width / piece.width, height / piece.height, 0)
		elseif picture then
			Pages.noteNeed(picture.address, painter.time)
			sheets[picture] = sheets[picture] or sheetOf(picture, layout)
			sheet, size = sheets[picture], vector.abs(size)
			if not picture.size and layout.stretch then
				local height = size.y / piece.height
				size = vector.create(fitAspect * height, height, 0)
			end
		end
		paint(particle, slot, center, size, angle, color, opacity, cell, sheet)
	end
end

return Pictures
