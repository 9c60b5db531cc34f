--!strict
-- Shows labels and letters on TextLabels.
--
-- A TextSize is a whole number of at most 100, and a change of it sets the text anew. So it stays as it
-- is, and a UIScale gives each label its size.

local Data = require(script.Parent.Data)
local Labels = require(script.Parent.Labels)
local Layer = require(script.Parent.Layer)
local Painter = require(script.Parent.Painter)
local State = require(script.Parent.State)

local LARGEST_TEXT_SIZE = 100

local Texts = {}

local function setStyle(text: Labels.Text, style: Data.Label, textSize: number)
	local instance, outline = text.instance, style.outline
	text.style, text.isOutlined, text.words = style, outline ~= nil, nil
	instance.Font, instance.TextSize = Enum.Font[style.font], textSize
	-- Otherwise the first letter of a player's name would decide which way the whole line runs.
	instance.TextDirection = if style.isRightToLeft
		then Enum.TextDirection.RightToLeft
		else Enum.TextDirection.LeftToRight
	text.stroke.Thickness = if outline then outline.width * textSize else 0
end

-- What paints the particles of an emitter whose sprite is a label.
function Texts.painter(
	painter: Painter.Painter,
	emitter: State.Emitter,
	layout: Data.Layout,
	style: Data.Label
): Painter.Paint
	local textSize = math.clamp(math.round(layout.size), 1, LARGEST_TEXT_SIZE)
	local lines, outline = if style.gap then 1 else #style.lines, style.outline
	return function(particle, slot, center, size, angle, color, opacity)
		local label: Labels.Label? = particle.labels and particle.labels[slot]
		center, size = center * painter.perPixel, vector.abs(size) * painter.perPixel
		opacity *= painter.opacity
		if math.min(size.x, size.y) < painter.thinnest or opacity < Painter.COLOR_ERROR then
			if label and label.opacity > 0 then
				Labels.setOpacity(label, 0)
			end
			return
		end
		label = label or Painter.take(painter, emitter, particle, slot, true)
		local text, piece = label and label.text, particle.piece
		if not (label and text and piece) then
			return
		end
		local instance = text.instance
		if text.style ~= style then
			setStyle(text, style, textSize)
			Labels.forgetLook(label, text)
		end
		if text.words ~= piece.text then
			local width = piece.width / piece.height / (layout.stretch or 1) * lines
			text.words, instance.Text = piece.text, piece.markedText or piece.text or ""
			instance.Size = UDim2.fromOffset(math.ceil(width * textSize), lines * textSize)
		end
		if outline and text.tint ~= painter.tint then
			local tinted = vector.create(outline.color[1], outline.color[2], outline.color[3])
				* painter.tint
			text.tint, text.stroke.Color = painter.tint, Color3.new(tinted.x, tinted.y, tinted.z)
		end
		local growth = size - label.size
		if vector.dot(growth, growth) > painter.mostGrowth then
			label.size, text.scale.Scale = size, size.y * Layer.SIDE / (lines * textSize)
		end
		Painter.pose(painter, label, center, size, angle, color * painter.tint, opacity)
	end
end

return Texts
