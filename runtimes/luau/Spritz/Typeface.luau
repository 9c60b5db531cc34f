--!strict
-- Measures text in Roblox's fonts, and parts it into letters.
--
-- `Spritz.sample` also runs outside Roblox, which has no fonts. There, each character is a letter, and is
-- half as wide as a line is high.

-- Roblox's largest TextSize, at which the rounding to whole pixels matters least.
local MEASURED_SIZE = 100
-- Once it knows this many widths, it starts again, so that memory stays flat.
local MOST_KEPT = 1000

local Typeface = {}

local widths: { [string]: number }, keptCount = {}, 0

-- The width of one line, in heights of a line.
function Typeface.width(font: string, text: string): number
	if not game then
		return (utf8.len(text) or 0) / 2
	end
	local key = `{font} {text}`
	if not widths[key] then
		if keptCount == MOST_KEPT then
			widths, keptCount = {}, 0
		end
		local room = Vector2.new(1e6, 1e6)
		local size = game:GetService("TextService")
			:GetTextSize(text, MEASURED_SIZE, Enum.Font[font], room)
		widths[key], keptCount = size.X / MEASURED_SIZE, keptCount + 1
	end
	return widths[key]
end

-- A letter keeps its marks, and an emoji stays whole.
function Typeface.letters(text: string): { string }
	local letters = {}
	if game then
		for first, last in (utf8 :: any).graphemes(text) do
			table.insert(letters, string.sub(text, first, last))
		end
	else
		for letter in string.gmatch(text, utf8.charpattern) do
			table.insert(letters, letter)
		end
	end
	return letters
end

return Typeface
