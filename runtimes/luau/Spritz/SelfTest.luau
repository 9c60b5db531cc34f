--!strict
-- Checks, in Roblox itself, each thing that the runtime and its tests take for granted, and times a frame.
--
-- No script can read the screen, so what only an eye can check is shown, with a question.

local Atlas = require(script.Parent.Atlas)
local Data = require(script.Parent.Data)
local Labels = require(script.Parent.Labels)
local Layer = require(script.Parent.Layer)
local Pages = require(script.Parent.Pages)
local Scene = require(script.Parent.Scene)
local Spritz = require(script.Parent)
local Typeface = require(script.Parent.Typeface)

-- The particles that the studio has at one time, but for labels: how many, and where they are on average.
export type Known = { module: string, time: number, count: number, x: number, y: number }

-- An effect, a time at which it has particles, and a new ScreenGui.
type Setting = { effect: Data.Effect, time: number, screen: any }
-- It returns whether its claim holds, and what it has found.
type Check = { claim: string, run: (Setting) -> (boolean, string) }

local TIMED_FRAMES = 120
local SHOWN_SECONDS = 20

-- These checks use classes and properties that the runtime never does, and that older versions lack.
local roblox: any = { game = game, Enum = Enum, Instance = Instance, task = task }

local function new(className: string, properties: { [string]: any }): any
	local instance = roblox.Instance.new(className)
	for key, value in properties do
		instance[key] = value
	end
	return instance
end

local function newScreen(): any
	local player = roblox.game:GetService("Players").LocalPlayer
	assert(player, "run the self-test on the client, while the game plays")
	return new(
		"ScreenGui",
		{ DisplayOrder = 1000, Parent = player:FindFirstChildOfClass("PlayerGui") }
	)
end

local function box(className: string, parent: any, x: number?): any
	return new(className, {
		Position = UDim2.fromOffset(x or 300, 200),
		Size = UDim2.fromOffset(200, 80),
		Parent = parent,
	})
end

-- Roblox lays a GUI out between frames.
local function settle()
	for _ = 1, 3 do
		roblox.task.wait()
	end
end

local function centerOf(object: GuiObject): vector
	local corner, size = object.AbsolutePosition, object.AbsoluteSize
	return vector.create(corner.X + size.X / 2, corner.Y + size.Y / 2, 0)
end

-- Plays the effect on `host`, standing still. Returns the frame that holds its labels.
local function hold(setting: Setting, host: any, parent: any?): any
	-- An effect that moves its host would make that seem out of place.
	local effect = table.clone(setting.effect)
	effect.hostWidget, effect.emitters = nil, table.clone(effect.emitters)
	for index, emitter in effect.emitters do
		effect.emitters[index] = table.clone(emitter)
		effect.emitters[index].name = `emitter {index}`
	end
	local options: Spritz.Options =
		{ speed = 0, keep = true, fit = "pixels", essential = true, parent = parent }
	Spritz.play(effect, host, options):Seek(setting.time)
	settle()
	local frame = (parent or host):FindFirstChildOfClass("Folder")
	repeat
		frame = frame:FindFirstChildWhichIsA("GuiObject")
	until frame.ClassName == "Frame" and frame.Size.X.Offset == Layer.SIDE
	return frame
end

local function isCentered(setting: Setting, host: any, parent: any?): (boolean, string)
	local miss = vector.magnitude(centerOf(hold(setting, host, parent)) - centerOf(host))
	return miss <= 1.5, string.format("%.1f px off", miss)
end

local function centeredWith(claim: string, className: string, change: (host: any) -> ()): Check
	return {
		claim = `an effect is centred {claim}`,
		run = function(setting)
			local host = box(className, setting.screen)
			change(host)
			return isCentered(setting, host)
		end,
	}
end

local CHECKS: { Check } = {
	{
		claim = "every page of the atlas has an id, and loads",
		run = function()
			local missing = {}
			for page, file in Atlas.files do
				local label =
					new("ImageLabel", { Image = Pages.addressOfId(Atlas.ids[page]) or "" })
				local isLoaded = false
				if label.Image ~= "" then
					game:GetService("ContentProvider"):PreloadAsync({ label }, function(_, status)
						isLoaded = status == Enum.AssetFetchStatus.Success
					end)
				end
				missing[#missing + 1] = if isLoaded then nil :: any else file
			end
			return #missing == 0, table.concat(missing, ", ")
		end,
	},
	centeredWith("on a plain frame", "Frame", function() end),
	centeredWith("under a UIScale", "Frame", function(host)
		new("UIScale", { Scale = 1.5, Parent = host })
	end),
	centeredWith("on a turned frame", "Frame", function(host)
		host.Rotation = 30
	end),
	centeredWith("under a UIPadding", "Frame", function(host)
		new("UIPadding", { PaddingLeft = UDim.new(0, 40), Parent = host })
	end),
	centeredWith("beside a UIListLayout", "Frame", function(host)
		new("UIListLayout", { Parent = host })
	end),
	centeredWith("on a scrolled ScrollingFrame", "ScrollingFrame", function(host)
		host.CanvasSize, host.CanvasPosition = UDim2.fromOffset(0, 900), Vector2.new(0, 300)
	end),
	{
		claim = "places agree between screens with other insets, as beside a notch",
		run = function(setting)
			local other = newScreen()
			other.IgnoreGuiInset, other.ScreenInsets = true, roblox.Enum.ScreenInsets.None
			local holds, found = isCentered(setting, box("Frame", setting.screen), other)
			other:Destroy()
			return holds, found
		end,
	},
	{
		claim = "labels do not grow a host with AutomaticSize",
		run = function(setting)
			local host = box("Frame", setting.screen)
			host.AutomaticSize = roblox.Enum.AutomaticSize.XY
			hold(setting, host)
			local size = host.AbsoluteSize
			return size.X == 200 and size.Y == 80, `200 by 80 became {size.X} by {size.Y}`
		end,
	},
	{
		claim = "a style sheet does not reach the labels",
		run = function(setting)
			local sheet = new("StyleSheet", { Parent = setting.screen })
			local rule = new("StyleRule", { Selector = "ImageLabel", Parent = sheet })
			rule:SetProperties({ BackgroundTransparency = 0, Rotation = 77 })
			new("StyleLink", { StyleSheet = sheet, Parent = setting.screen })
			local label =
				hold(setting, box("Frame", setting.screen)):FindFirstChildOfClass("ImageLabel")
			local clear, angle =
				label:GetStyled("BackgroundTransparency"), label:GetStyled("Rotation")
			return clear == label.BackgroundTransparency and angle ~= 77,
				`its background is {clear}, and its angle {angle}`
		end,
	},
	{
		claim = "a UIScale scales about the anchor, an offset is whole, and a ZIndex can be large",
		run = function(setting)
			local frame = box("Frame", setting.screen)
			frame.AnchorPoint, frame.ZIndex = Vector2.new(0.5, 0.5), 2 ^ 30 + 1
			settle()
			local before = centerOf(frame)
			new("UIScale", { Scale = 2, Parent = frame })
			settle()
			local move, width, offset =
				vector.magnitude(centerOf(frame) - before),
				frame.AbsoluteSize.X,
				UDim2.fromOffset(1.5, 0).X.Offset
			return move < 1 and width == 400 and offset == 1 and frame.ZIndex == 2 ^ 30 + 1,
				`moved {move}, {width} wide, offset {offset}, ZIndex {frame.ZIndex}`
		end,
	},
	{
		claim = "a line is as high as its TextSize, a space has a width, and a letter keeps its accent",
		run = function()
			local font = "BuilderSansExtraBold"
			local height = game:GetService("TextService")
				:GetTextSize("Ag", 50, Enum.Font[font], Vector2.new(1e6, 1e6)).Y
			local space, count =
				Typeface.width(font, " "), #Typeface.letters(`e{utf8.char(0x301)}x`)
			return math.abs(height - 50) <= 1 and space > 0 and count == 2,
				`{height} high, a space of {space}, {count} letters`
		end,
	},
}

local function hasKnownParticles(effect: Data.Effect, known: Known): (boolean, string)
	local count, sum = 0, vector.zero
	for _, it in Spritz.sample(effect, known.time) do
		if not it.text then
			count, sum = count + 1, sum + vector.create(it.x, it.y, 0)
		end
	end
	local miss = vector.magnitude(sum / math.max(count, 1) - vector.create(known.x, known.y, 0))
	return count == known.count and miss < 0.5,
		string.format("%d of %d, %.2f px off", count, known.count, miss)
end

-- A seek does all of a frame's work at once: it simulates, and writes the labels.
local function timed(effect: Data.Effect, screen: any): string
	local back, host, widgets = Scene.new(effect, screen)
	local run =
		Spritz.play(effect, host, { widgets = widgets, speed = 0, keep = true, essential = true })
	local total, longest, mostLabels = 0, 0, 0
	for frame = 1, TIMED_FRAMES do
		local started = os.clock()
		run:Seek(frame / 60)
		local millis = 1000 * (os.clock() - started)
		total, longest = total + millis, math.max(longest, millis)
		mostLabels = math.max(mostLabels, Labels.inUse)
		roblox.task.wait()
	end
	run:Destroy()
	back:Destroy()
	local millis = string.format("%.2f ms a frame, %.2f at most", total / TIMED_FRAMES, longest)
	return `{millis}, with up to {mostLabels} labels`
end

local function showQuestions(setting: Setting): { string }
	local function tile(nth: number, screen: any): any
		local frame = box("Frame", screen, 230 * nth - 200)
		frame.BackgroundColor3 = Color3.new(0.1, 0.1, 0.14)
		new("TextLabel", { Text = `{nth}`, Size = UDim2.fromOffset(20, 20), Parent = frame })
		return frame
	end
	local clipper, global = tile(1, setting.screen), newScreen()
	clipper.ClipsDescendants, global.ZIndexBehavior = true, Enum.ZIndexBehavior.Global
	hold(setting, clipper)
	hold(setting, tile(2, global))
	box("Frame", global, 360).ZIndex = 2000
	local small = new(
		"ImageLabel",
		{ Image = Pages.addressOfId(Atlas.ids[1]) or "", BackgroundTransparency = 1 }
	)
	small.Size, small.Position, small.Parent =
		UDim2.fromOffset(256, 256), UDim2.fromOffset(0, 90), tile(3, setting.screen)
	roblox.task.delay(SHOWN_SECONDS, function()
		setting.screen:Destroy()
		global:Destroy()
	end)
	return {
		"In box 1, is all of the effect inside the box?",
		"In box 2, under ZIndexBehavior.Global, does the grey frame cover the effect where they meet?",
		"Under box 3, at a quarter of its size, is each sprite of the atlas free of its neighbours' colours?",
	}
end

local SelfTest = {}

-- Prints the report, and returns it. `effects` is the export's folder.
function SelfTest.run(effects: any, knowns: { Known }): string
	local lines = { `Spritz self-test, export {Atlas.export}` }
	local function report(claim: string, work: () -> (boolean, string))
		local isDone, holds, found = pcall(work)
		local verdict = if not isDone then "ERROR" elseif holds then "ok" else "DIFFERS"
		table.insert(
			lines,
			if verdict == "ok"
				then `ok: {claim}`
				else `{verdict}: {claim}: {if isDone then found else holds}`
		)
	end
	local function effectOf(known: Known): Data.Effect
		return (require :: any)(effects:FindFirstChild(known.module))
	end
	local fullest = knowns[1]
	for _, known in knowns do
		fullest = if known.count > fullest.count then known else fullest
		report(`{known.module} has the studio's particles`, function()
			return hasKnownParticles(effectOf(known), known)
		end)
	end
	local function newSetting(): Setting
		return { effect = effectOf(fullest), time = fullest.time, screen = newScreen() }
	end
	for _, check in CHECKS do
		local setting = newSetting()
		report(check.claim, function()
			return check.run(setting)
		end)
		setting.screen:Destroy()
		settle()
	end
	local setting = newSetting()
	table.insert(lines, `time: {fullest.module} takes {timed(setting.effect, setting.screen)}`)
	table.insert(
		lines,
		`Please look at the screen for the next {SHOWN_SECONDS} seconds, and answer:`
	)
	table.move(showQuestions(setting), 1, 3, #lines + 1, lines)
	local text = table.concat(lines, "\n")
	print(text)
	return text
end

return SelfTest
