-- The game's own texts and pictures, and the sounds of cues. Each test gets a new VM.
local roblox, Effects = ...
local new = roblox.new

local ACCENT = utf8.char(0x301)

local screen = new("ScreenGui")
local host = new("Frame", { Position = UDim2.fromOffset(400, 300), Parent = screen })

local function play(name, options)
	options = options or {}
	options.fit, options.keep = "pixels", name == "content"
	return require(Effects.Spritz).play(require(Effects[name]), host, options)
end

local function texts()
	local found = {}
	for _, label in roblox.labels(screen) do
		table.insert(found, label.text)
	end
	return table.concat(found, "|")
end

local function assertNear(found, expected)
	for index, number in expected do
		assert(math.abs(found[index] - number) <= 1.01, table.concat(found, " "))
	end
end

local function assertFails(cause, work, ...)
	local isDone, message = pcall(work, ...)
	assert(not isDone and string.find(message, cause, 1, true), message)
end

local tests = {}

function tests.the_egg_hatches_two_pets_at_once()
	local egg = new("ImageLabel", { Size = UDim2.fromOffset(160, 200), Parent = screen })
	local heard = {}
	for id, name in { [71] = "Whiskers", [72] = "Señor Hops" } do
		local parameters = { pet = `rbxassetid://{id}`, pet_name = name }
		play("egg-hatch", { parameters = parameters, widgets = { egg = egg } }).Cue:Connect(
			function(...)
				table.insert(heard, table.concat({ ... }, " "))
			end
		)
	end
	roblox.frames(71)
	assert(#heard == 0 and #roblox.labels(host) == 0 and egg.Rotation ~= 0)
	roblox.frames(1)
	assert(table.concat(heard, ", ") == "crack 1.2 crack.ogg, crack 1.2 crack.ogg")
	assert(#roblox.labels(host) == 40 and egg.ImageTransparency == 1)
	roblox.frames(70)
	local shown = {}
	for _, label in roblox.labels(host) do
		shown[label.text or label.page] = label.quad
	end
	assertNear(shown[71], { 400, 300, 640, 160 })
	assertNear(shown[72], { 400, 300, 640, 160 })
	assertNear(shown["You got Whiskers!"], { 400, 430, 17 * 0.6 * 36, 36 })
	assertNear(shown["You got Señor Hops!"], { 400, 430, 19 * 0.6 * 36, 36 })
	roblox.frames(60)
	assert(#roblox.labels(host) == 0 and egg.ImageTransparency == 0 and #roblox.warnings == 0)
end

function tests.a_skip_at_any_time_reports_the_crack_once()
	local egg = new("Frame", { Parent = screen })
	for frames = 0, 200, 4 do
		local run, count = play("egg-hatch", { widgets = { egg = egg } }), 0
		run.Cue:Connect(function()
			count += 1
		end)
		roblox.frames(frames)
		run:Skip()
		roblox.frames(2)
		assert(count == 1 and #roblox.labels(screen) == 0, frames)
	end
end

function tests.each_burst_keeps_its_own_number()
	local run = play("content")
	run:Emit(1, { emitter = "number", parameters = { amount = 1234567 } })
	run:Emit(1, { emitter = "number" })
	roblox.frames(1)
	run:Set("amount", 7)
	roblox.frames(1)
	assert(texts() == "-1,234,567|-48", texts())
	assertFails("one burst cannot have its own", run.Emit, run, 1, { parameters = { zoom = 2 } })
end

function tests.a_label_has_its_colours_and_grows_without_being_set_anew()
	local run = play("content")
	run:Emit(1, { emitter = "number" })
	run:Set("zoom", 5)
	roblox.frames(1)
	local label = roblox.labels(screen)[1]
	local stroke = label.instance:FindFirstChildOfClass("UIStroke")
	assertNear(label.quad, { 400, 300, 270, 150, 0 })
	assert(label.instance.TextSize == 30 and label.instance.TextColor3 == Color3.new(1, 0, 0))
	assert(math.abs(stroke.Thickness - 3) < 1e-3 and stroke.Transparency == 0)
	assert(stroke.Color == Color3.new(0, 0, 1))
	local writes = roblox.allWrites
	roblox.frames(10)
	assert(roblox.allWrites == writes)
	roblox.frames(60)
	assert(stroke.Transparency == 1)
end

function tests.a_thousand_numbers_take_no_more_labels_than_are_alive()
	local run = play("content")
	local function hit(first)
		for amount = first, first + 499 do
			run:Emit(1, { emitter = "number", parameters = { amount = amount } })
			roblox.frames(1, 0.1)
		end
		return roblox.created
	end
	assert(hit(0) == hit(500))
end

function tests.a_players_text_stays_one_line_of_text()
	for given, shown in
		{
			["<b>{amount}</b>"] = "<b>{amount}</b>",
			[`a\nb{utf8.char(0x202E)}c`] = "a bc",
			["אב"] = `{utf8.char(0x200E)}אב{utf8.char(0x200E)}`,
		}
	do
		local run =
			play("egg-hatch", { parameters = { pet_name = given }, widgets = { egg = host } })
		run:Seek(2.5)
		local label = roblox.labels(screen)[2]
		assert(label.text == `You got {shown}!` and label.instance.RichText == false, label.text)
		run:Destroy()
	end
	local run = play("content")
	for _, text in { string.rep("é", 257), string.char(255), 5 } do
		assertFails("at most 256 characters", run.Set, run, "who", text)
	end
end

function tests.letters_are_born_in_turn_at_their_places()
	local run, sound = play("content", { parameters = { who = `e{ACCENT}אב` } }), nil
	run.Cue:Connect(function(_, _, name)
		sound = name
	end)
	run:Fire("greet")
	roblox.frames(7)
	assert(texts() == "H|i" and sound == "hello", texts())
	run:Set("who", "Somebody else")
	roblox.frames(20)
	assert(texts() == `H|i|e{ACCENT}|א|ב`, texts())
	local xs = {}
	for nth, label in roblox.labels(screen) do
		xs[nth] = label.quad[1] - 400
		assert(label.instance.Font == Enum.Font.FredokaOne)
	end
	assertNear(xs, { -30, -18, 6, 30, 18 })
end

function tests.a_run_ends_with_its_last_letter()
	local run = play("content")
	run:Fire("greet")
	run:Stop()
	roblox.frames(83)
	assert(texts() == "n" and not run:IsFinished(), texts())
	roblox.frames(2)
	assert(run:IsFinished())
end

function tests.a_picture_has_its_own_proportions_and_a_particle_keeps_it()
	local run = play("content", { variant = "rare" })
	local part = { image = 8, size = Vector2.new(40, 20), offset = Vector2.new(4, 6) }
	for _, picture in { false, 123456789012345, part } do
		run:Emit(1, { emitter = "pet", parameters = if picture then { pet = picture } else nil })
	end
	local own, whole, cut = table.unpack(roblox.labels(screen))
	assertNear({ own.quad[3], cut.quad[3] }, { 36, 100 })
	assert(whole.instance.Image == "rbxassetid://123456789012345" and whole.rect[3] == 0)
	assert(
		whole.instance.ScaleType == Enum.ScaleType.Fit
			and table.concat(cut.rect, " ") == "4 6 40 20"
	)
	roblox.frames(61)
	run:Emit(3, { emitter = "pet" })
	for _, label in roblox.labels(screen) do
		assert(label.page == 1 and label.instance.ScaleType == Enum.ScaleType.Stretch)
	end
end

function tests.a_wide_picture_shrinks_to_its_max_width()
	local run = play("content")
	for _, picture in { 7, { image = 8, size = Vector2.new(60, 10) } } do
		run:Emit(1, { emitter = "pet", parameters = { pet = picture } })
	end
	local fitted, measured = table.unpack(roblox.labels(screen))
	assertNear(fitted.quad, { 400, 300, 150, 50 })
	assertNear(measured.quad, { 400, 300, 150, 25 })
end

function tests.tiles_cover_the_games_picture()
	local run = play("content")
	assertFails("since it is cut into tiles", run.Set, run, "card", 9)
	run:Set("card", { image = 9, size = Vector2.new(200, 150) })
	run:Emit(1, { emitter = "card" })
	local labels = roblox.labels(screen)
	assert(#labels == 6 and table.concat(labels[6].rect, " ") == "100 100 100 50")
	assertNear(labels[6].quad, { 420, 320, 41, 21 })
end

function tests.a_late_or_broken_picture_is_reported_and_stops_nothing()
	require(Effects.Spritz)
	roblox.fetchFrames, roblox.decals["rbxassetid://6"] = 20, true
	local run = play("content")
	for id = 5, 6 do
		run:Emit(1, { emitter = "pet", parameters = { pet = id } })
	end
	roblox.frames(15)
	assert(
		run:GetTime() > 0.24
			and #roblox.warnings == 2
			and string.find(roblox.warnings[1], "is late")
	)
	roblox.frames(10)
	local late, broken = table.unpack(roblox.labels(screen))
	assert(
		late.page == 5
			and broken.page == 1
			and string.find(roblox.warnings[3], "could not be loaded")
	)
	assertNear(broken.quad, { 400, 300, 50, 50 })
	assertFails("must be an asset id", run.Set, run, "pet", "")
end

return tests
