--!strict
-- The pictures of the atlas, and the game's own: their addresses, and whether Roblox has fetched them.
--
-- Roblox fetches an image when it is first drawn, by which time a short effect would be over.

local Atlas = require(script.Parent.Atlas)
local Data = require(script.Parent.Data)
local Owner = require(script.Parent.Owner)

-- The game's picture is late once a run has missed it for this many seconds.
local LATE = 0.1
local PLAIN_SQUARES = "particles are drawn as plain squares, since"

local Pages = {}

-- By the image's address.
local states: { [string]: "fetching" | "fetched" | "failed" } = {}
local isRequested: { [string]: boolean } = {}
-- When a run first missed each of the game's pictures that is on its way.
local missedTimes: { [string]: number } = {}
local warnings: { [string]: boolean } = {}

local function warnOnce(message: string)
	if not warnings[message] then
		warnings[message] = true
		warn(`Spritz: {message}`)
	end
end

-- The address of an asset id. An address stays as it is.
function Pages.addressOfId(given: (string | number)?): string?
	local text = if type(given) == "number" then string.format("%.0f", given) else given or ""
	local id = string.match(text, "^%s*(.-)%s*$") or ""
	return if id == "" then nil elseif string.match(id, "^%d+$") then `rbxassetid://{id}` else id
end

local function addressOf(page: number | string): string?
	return if type(page) == "string" then page else Pages.addressOfId(Atlas.ids[page])
end

-- The image of a page, unless it has no id, or could not be fetched.
function Pages.image(page: number | string): string?
	local address = addressOf(page)
	if not address then
		warnOnce(
			`{PLAIN_SQUARES} the atlas has no asset id. Upload {Atlas.files[page :: number]}, and enter its id in the module Spritz.Atlas.`
		)
	end
	return if address and states[address] ~= "failed" then address else nil
end

function Pages.hasFailed(image: string): boolean
	return states[image] == "failed"
end

local function fetch(address: string, failure: string)
	local label, isFetched = Instance.new("ImageLabel"), true
	label.Image = address
	game:GetService("ContentProvider"):PreloadAsync({ label }, function(_, status)
		isFetched = status == Enum.AssetFetchStatus.Success
	end)
	label:Destroy()
	states[address], isRequested[address] = if isFetched then "fetched" else "failed", isFetched
	missedTimes[address] = nil
	if not isFetched then
		warnOnce(failure)
	end
end

local function request(address: string, failure: string)
	isRequested[address] = true
	states[address] = states[address] or "fetching"
	-- The caller's own thread would end with its script.
	local thread = Owner.runtime(function()
		return coroutine.create(fetch)
	end)
	task.spawn(thread, address, failure)
end

-- Starts to fetch each page that has an id, and tries again with any that has failed.
function Pages.fetchAll()
	for page in Atlas.ids do
		local address = addressOf(page)
		if address and not isRequested[address] then
			request(
				address,
				`{PLAIN_SQUARES} {Atlas.files[page]} could not be loaded from {address}. If that is the id of its decal, paste it into the Image property of an ImageLabel in Studio, and enter the id that appears there in the module Spritz.Atlas.`
			)
		end
	end
end

-- Likewise, for one of the game's pictures.
function Pages.fetchPicture(address: string)
	if not isRequested[address] then
		request(
			address,
			`the picture {address} could not be loaded, so its parameter's default is shown. The id of a decal is not that of its image.`
		)
	end
end

-- Says that a run would show one of the game's pictures at this time of its clock.
function Pages.noteNeed(address: string, time: number)
	if states[address] == "fetching" then
		missedTimes[address] = missedTimes[address] or time
		if time > missedTimes[address] + LATE then
			warnOnce(
				`the picture {address} is late. Load it ahead of the effect with ContentProvider:PreloadAsync.`
			)
		end
	end
end

local function isOnItsWay(sheet: Data.Sheet?): boolean
	local address = sheet and addressOf(sheet.page)
	return address ~= nil and states[address] == "fetching"
end

-- Whether a page that an effect is drawn with is being fetched for the first time.
function Pages.areAwaited(effect: Data.Effect): boolean
	for _, emitter in effect.emitters do
		local sprite = emitter.sprite
		if
			sprite
			and (
				isOnItsWay(sprite.sheet)
				or isOnItsWay(sprite.mirrored)
				or isOnItsWay(sprite.trail)
			)
		then
			return true
		end
	end
	for _, bake in effect.bakes do
		for _, frame in bake.frames do
			if frame and isOnItsWay((frame :: Data.BakedFrame).sheet) then
				return true
			end
		end
	end
	return false
end

return Pages
