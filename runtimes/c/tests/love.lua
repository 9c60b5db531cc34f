-- Checks the LÖVE module, and then saves an effect's frame: `love GAME EFFECT SECONDS PICTURE.png`.

-- The usual handler would wait for someone to close its window.
function love.errorhandler(message)
	io.stderr:write(debug.traceback(message), "\n")
	os.exit(1)
end

local spritz = require("spritz")

local PLAIN_SHADER =
	"vec4 effect(vec4 tint, Image atlas, vec2 uv, vec2 at) { return Texel(atlas, uv) * tint; }"

local function checkControls()
	local batch, balance = spritz.newBatch(), 0
	local function earn(count)
		balance = balance + count
	end
	local coins = batch:spawn(spritz.load("coins"), 0, 0, { target = { 300, -200 }, onArrive = earn })
	local loot = batch:spawn(spritz.load("loot"), 0, 0, { variant = "rare", parameters = { power = 1 } })
	local isSet, message = pcall(loot.set, loot, "power", 99)
	assert(not isSet and tostring(message):find("`power` takes a number"), message)
	loot:destroy()
	collectgarbage()
	for _ = 1, 300 do
		batch:update(1 / 60)
	end
	assert(
		balance > 10 and coins:isGone() and batch:getCount() == 0 and not next(rawget(batch, "listeners")),
		balance
	)
	coins:set("anything", 1)
	local whole = balance
	for _, ending in ipairs({ "destroy", "stop" }) do
		balance, coins = 0, batch:spawn(spritz.load("coins"), 0, 0, { onArrive = earn })
		batch:update(0.01)
		coins[ending](coins)
		batch:update(9)
		assert(balance == whole, ending)
	end
	local heard = {}
	local function hear(name)
		table.insert(heard, name)
	end
	local egg = batch:spawn(spritz.load("tests/egg.toml"), 0, 0, { onCue = hear })
	egg:fire("tap")
	batch:update(0.1)
	egg:skip()
	assert(table.concat(heard, " ") == "start tap crack shown" and egg:isGone(), table.concat(heard, " "))
	assert(select(2, pcall(spritz.load, "gone.toml")):find("gone.toml"))
end

local function checkWidgets()
	local batch, canvas = spritz.newBatch(), love.graphics.newCanvas(400, 300)
	local function host(x, y, _, scaleX, scaleY)
		love.graphics.push("all")
		love.graphics.setColor(0, 1, 0)
		love.graphics.rectangle(
			"fill",
			200 + x - 50 * scaleX,
			150 + y - 30 * scaleY,
			100 * scaleX,
			60 * scaleY
		)
		love.graphics.pop()
	end
	batch:spawn(spritz.load("tests/widgets.toml"), 200, 150, { widgets = { host = host } })
	batch:update(0.2)
	canvas:renderTo(function()
		batch:draw()
	end)
	-- What is behind the host is red, the host is green, and what is in front of it is blue.
	local picture = canvas:newImageData()
	for channel, x in ipairs({ 130, 140, 250 }) do
		local color = { picture:getPixel(x, 150) }
		assert(color[channel] == 1 and color[1] + color[2] + color[3] == 1, x)
	end
end

local function checkContent()
	local batch, canvas, sound = spritz.newBatch(), love.graphics.newCanvas(400, 300), nil
	local pet = love.image.newImageData(4, 1)
	pet:mapPixel(function()
		return 0, 1, 0, 1
	end)
	local function hear(_, _, name)
		sound = name
	end
	local options = { keep = true, parameters = { pet = pet, who = "Bo" }, onCue = hear }
	local run = batch:spawn(spritz.load("tests/content.toml"), 200, 150, options)
	run:emit(1, "pet")
	run:emit(1, "number", { amount = 250 })
	run:fire("greet")
	batch:update(0.5)
	canvas:renderTo(function()
		batch:draw()
	end)
	-- The pet, four letters, and "-250" with its outline.
	assert(batch:getQuadCount() == 1 + 4 + 2 * 4 and sound == "hello", batch:getQuadCount())
	assert(select(2, canvas:newImageData():getPixel(135, 150)) == 1, "the pet is not green")
	assert(tostring(select(2, pcall(run.set, run, "who", pet))):find("`who`"), "a picture is no text")
end

function love.load(arguments)
	checkControls()
	local effect, batch = spritz.load(arguments[1]), spritz.newBatch()
	local width, height = unpack(effect.stage)
	local canvas = love.graphics.newCanvas(width, height, { msaa = 4 })
	if os.getenv("OWN_SHADER") then
		love.graphics.setShader(love.graphics.newShader(PLAIN_SHADER))
	end
	checkWidgets()
	checkContent()
	-- The effect's sprites then join an atlas that has been uploaded already.
	local other = spritz.load("heal")
	local earlier = batch:spawn(other, 0, 0, { scale = 4 })
	batch:update(0.3)
	batch:draw()
	earlier:destroy()
	batch:spawn(effect, width / 2, height / 2)
	batch:update(assert(tonumber(arguments[2])))
	canvas:renderTo(function()
		love.graphics.clear(effect.background)
		batch:draw()
	end)
	local file = assert(io.open(arguments[3], "wb"))
	file:write(canvas:newImageData():encode("png"):getString())
	file:close()
	love.event.quit()
end
