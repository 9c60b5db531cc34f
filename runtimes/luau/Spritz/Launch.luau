--!strict
-- Where a particle starts, and which way it sets off.

local Clock = require(script.Parent.Clock)
local Data = require(script.Parent.Data)
local Random = require(script.Parent.Random)
local Shape = require(script.Parent.Shape)
local State = require(script.Parent.State)
local Tracks = require(script.Parent.Tracks)

local Launch = {}

local function turned(x: number, y: number, degrees: number): (number, number)
	local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
	return x * cos - y * sin, x * sin + y * cos
end
Launch.turned = turned

-- Its offset from the emitter, and the unit vector of its heading.
function Launch.roll(
	emitter: State.Emitter,
	birth: State.Birth,
	hash: number,
	tracks: Tracks.AtBirth,
	piece: State.Piece?
): (number, number, number, number)
	local data = emitter.data
	local x, y, direction, angle, shape =
		0, 0, data.direction, data.angle + tracks.angle, data.shape
	local spread = if data.isEven and not shape then birth.share else Random.unit(hash, 3)
	if shape then
		local share = if data.isEven then birth.share else nil
		if shape.sweep then
			local _, phase = Clock.splitCycles(emitter.effect, birth.time)
			local laps = (if birth.isFromGame then birth.time else phase) * shape.sweep
			share = (laps + (share or 0) + (shape.sweepOffset or 0)) % 1
		end
		local a, b = shape.halfWidth * tracks.width, shape.halfHeight * tracks.height
		local right, down, normalX, normalY = Shape.spot(shape, a, b, hash, share)
		if shape.isRadial and (normalX ~= 0 or normalY ~= 0) then
			direction = math.deg(math.atan2(normalY, normalX))
		end
		x, y = turned(right * shape.stretch, down, angle)
	end
	if piece and (piece.x ~= 0 or piece.y ~= 0) then
		x, y = x + piece.x, y + piece.y
		direction = if piece.text then direction else math.deg(math.atan2(piece.y, piece.x))
	end
	local isReversed = data.flow == "in" or data.flow == "both" and Random.unit(hash, 11) < 0.5
	local degrees = direction + angle + (2 * spread - 1) * data.spread * tracks.spread
	return x, y, turned(if isReversed then -1 else 1, 0, degrees)
end

-- A particle's own place around its target, and that place's angle.
function Launch.place(places: Data.Places, turn: number): (number, number, number)
	local count, columns, spacingX, spacingY =
		places.count, places.columns, places.spacingX, places.spacingY
	local nth = turn % count
	local fromMiddle = nth - (count - 1) / 2
	if places.layout == "grid" then
		local column = nth % columns - (math.min(columns, count) - 1) / 2
		return spacingX * column,
			spacingY * (nth // columns - (math.ceil(count / columns) - 1) / 2),
			0
	elseif places.layout == "row" then
		return spacingX * fromMiddle, spacingY * fromMiddle, 0
	end
	local step = math.rad(places.angle / math.max(count - 1, 1))
	local angle, radius = step * fromMiddle, spacingX / step
	local y = (1 - math.cos(angle)) * math.abs(radius) + spacingY * fromMiddle
	return math.sin(angle) * radius, y, math.deg(if spacingX < 0 then -angle else angle)
end

-- The angle of a vector, clockwise from the right.
function Launch.degreesOf(x: number, y: number): number
	return if x == 0 and y == 0 then 0 else math.deg(math.atan2(y, x))
end

return Launch
