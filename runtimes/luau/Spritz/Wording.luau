--!strict
-- What a label says at a moment, and where each of its letters lies, in heights of a line.
--
-- Its twins are `Label`, `NumberFormat` and `Direction` in Spritz's core.

local Data = require(script.Parent.Data)
local State = require(script.Parent.State)
local Tracks = require(script.Parent.Tracks)
local Typeface = require(script.Parent.Typeface)

local LARGEST_NUMBER = 1e15
local SUFFIXES = { "K", "M", "B", "T" }
-- Each counts as a letter that runs one way, and cannot be seen.
local LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK = 0x200E, 0x200F
local BLANKS =
	{ 0x20, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000, LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK }

-- Its `way` is 1 if it runs from left to right, and -1 if the other way. A sign or an emoji has none.
export type Letter = { text: string, way: number?, width: number, x: number, y: number }

local Wording = {}

-- Makes a player's text one line, which cannot turn the words around it.
function Wording.oneLine(text: string): string
	local shown = {}
	for _, code in utf8.codes(text) do
		local isControl = code < 0x20 or 0x7F <= code and code <= 0x9F
		if isControl or code == 0x2028 or code == 0x2029 then
			table.insert(shown, " ")
		elseif not (0x202A <= code and code <= 0x202E or 0x2066 <= code and code <= 0x2069) then
			table.insert(shown, utf8.char(code))
		end
	end
	return table.concat(shown)
end

local function formatted(number: number, format: Data.NumberFormat): string
	local size, decimals, suffix = math.min(math.abs(number), LARGEST_NUMBER), format.decimals, ""
	-- In steps of its last digit.
	local steps = math.round(size * 10 ^ decimals)
	if format.isShort and steps >= 1000 then
		for power, letter in SUFFIXES do
			steps, decimals, suffix = math.round(size / (1000 ^ power / 10)), 1, letter
			if steps < 10000 then
				break
			end
		end
		if steps % 10 == 0 then
			steps, decimals = steps / 10, 0
		end
	end
	local digits = string.format(`%0{decimals + 1}.0f`, steps)
	local whole = string.sub(digits, 1, #digits - decimals)
	if format.isGrouped then
		for place = #whole - 3, 1, -3 do
			whole = `{string.sub(whole, 1, place)},{string.sub(whole, place + 1)}`
		end
	end
	local sign = if number < 0 and steps > 0 then "-" else ""
	return sign
		.. whole
		.. (if decimals > 0 then "." .. string.sub(digits, -decimals) else "")
		.. suffix
end

local function textOf(
	emitter: State.Emitter,
	part: Data.LabelPart,
	time: number,
	values: State.Settings?
): string
	local index, format = part.parameter, part.format
	if not index then
		return part.words or ""
	end
	local value: any = Tracks.givenAt(emitter, index, time, values)
	return if format
		then formatted(value * Tracks.read(emitter, "count_up", time, values), format)
		else value
end

local function wayOf(letter: string): number?
	for _, code in utf8.codes(letter) do
		local isPresentationForm = 0xFB1D <= code and code <= 0xFDFF
			or 0xFE70 <= code and code <= 0xFEFC
		if 0x590 <= code and code <= 0x8FF or isPresentationForm then
			return -1
		elseif
			code < 0x80 and string.match(string.char(code), "%w")
			or 0xC0 <= code and code <= 0x1FFF and code ~= 0xD7 and code ~= 0xF7
			or 0x3040 <= code and code <= 0xD7FF
		then
			return 1
		end
	end
	return nil
end

local function hasRightToLeft(text: string): boolean
	-- Only those characters' bytes can start so, which spares most texts a closer look.
	for letter in string.gmatch(text, "[\214-\224\239][\128-\191]+") do
		if wayOf(letter) == -1 then
			return true
		end
	end
	return false
end

-- All that it says; the same with marks, which keep each of the game's texts in its place among the words
-- around it; and the width of its longest line.
function Wording.whole(
	emitter: State.Emitter,
	label: Data.Label,
	time: number,
	values: State.Settings?
): (string, string, number)
	local mark = utf8.char(if label.isRightToLeft then RIGHT_TO_LEFT_MARK else LEFT_TO_RIGHT_MARK)
	local lines, markedLines, width = {}, {}, 0
	for nth, parts in label.lines do
		local line, marked = "", ""
		for _, part in parts do
			local text = textOf(emitter, part, time, values)
			local isFenced = part.parameter
				and not part.format
				and (label.isRightToLeft or hasRightToLeft(text))
			line, marked = line .. text, marked .. if isFenced then mark .. text .. mark else text
		end
		lines[nth], markedLines[nth] = line, marked
		width = math.max(width, Typeface.width(label.font, line))
	end
	return table.concat(lines, "\n"), table.concat(markedLines, "\n"), width
end

local function isBlank(letter: string): boolean
	local code = utf8.codepoint(letter)
	return 0x2000 <= code and code <= 0x200A or table.find(BLANKS, code) ~= nil
end

-- Whether it is of a script, such as Arabic, whose letters take other shapes when they are set apart.
local function isJoined(letter: string): boolean
	local code = if letter == "" then 0 else utf8.codepoint(letter)
	return 0x600 <= code and code <= 0x8FF
end

-- The letters in the order in which they lie along a line of this way.
local function alongLine(letters: { Letter }, way: number): { Letter }
	local placed, first, last: number? = table.clone(letters), 1, nil
	for index = 1, #letters + 1 do
		local own = if letters[index] then letters[index].way else way
		if own == -way then
			first, last = if last then first else index, index
		elseif own and last then
			for place = first, last do
				placed[place] = letters[first + last - place]
			end
			last = nil
		end
	end
	return placed
end

-- Its letters in the order of reading, without those that are blank, and the width of its longest line.
function Wording.letters(
	emitter: State.Emitter,
	label: Data.Label,
	time: number,
	values: State.Settings?
): ({ Letter }, number)
	local shown: { Letter }, widest, way = {}, 0, if label.isRightToLeft then -1 else 1
	for row, parts in label.lines do
		local line: { Letter } = {}
		for _, part in parts do
			-- A text lies between two empty letters of the line's own way, so that it changes places with
			-- nothing around it.
			local fence: Letter? = if part.parameter and not part.format
				then { text = "", way = way, width = 0, x = 0, y = 0 }
				else nil
			line[#line + 1] = fence :: Letter
			for _, text in Typeface.letters(textOf(emitter, part, time, values)) do
				if #line > 0 and isJoined(text) and isJoined(line[#line].text) then
					line[#line].text ..= text
				else
					local own, y =
						if part.format then 1 else wayOf(text), row - (#label.lines + 1) / 2
					table.insert(line, { text = text, way = own, width = 0, x = 0, y = y })
				end
			end
			line[#line + 1] = fence :: Letter
		end
		local width = 0
		for _, letter in alongLine(line, way) do
			letter.width = Typeface.width(label.font, letter.text)
			letter.x, width = width + letter.width / 2, width + letter.width
		end
		for _, letter in line do
			letter.x = way * (letter.x - width / 2)
			if letter.width > 0 and not isBlank(letter.text) then
				table.insert(shown, letter)
			end
		end
		widest = math.max(widest, width)
	end
	return shown, widest
end

return Wording
