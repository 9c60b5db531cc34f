-- A strict stand-in for the parts of Roblox that the runtime uses.
--
-- `classes` comes from Roblox's reflection database, so a wrong property, a wrong type or a write
-- to a read-only property is an error. Methods, events and layout follow Roblox's documentation.
local classes = ...

local roblox = {
	-- To the properties of labels, and to those of any instance.
	writes = 0,
	allWrites = 0,
	created = 0,
	warnings = {},
	preloaded = {},
	screenSize = { 1280, 720 },
	-- How many frames an image takes to arrive, and the addresses that are no image's.
	fetchFrames = 0,
	decals = {},
}
local INSET = 58

local realTypeof = typeof
local function typeOf(value)
	local meta = type(value) == "table" and getmetatable(value)
	return meta and meta.robloxType or realTypeof(value)
end

local function valueType(name, fields)
	local meta = { robloxType = name }
	function meta.__index(value, key)
		if name == "UDim2" and (key == "X" or key == "Y") then
			local axis = string.lower(key)
			return { Scale = value[axis .. "Scale"], Offset = value[axis .. "Offset"] }
		end
		error(`{key} is not a valid member of {name}`, 2)
	end
	function meta.__eq(a, b)
		for _, field in fields do
			if a[field] ~= rawget(b, field) then
				return false
			end
		end
		return true
	end
	return function(...)
		local value = {}
		for index, field in fields do
			local number = select(index, ...)
			assert(type(number) == "number" and number == number, `{name}.{field} must be a number`)
			value[field] = number
		end
		return table.freeze(setmetatable(value, meta))
	end
end

local vector2 = valueType("Vector2", { "X", "Y" })
local color3 = valueType("Color3", { "R", "G", "B" })
local udim2 = valueType("UDim2", { "xScale", "xOffset", "yScale", "yOffset" })

local function enum(...)
	local items = {}
	for _, name in { ... } do
		items[name] = setmetatable({ Name = name }, { robloxType = "EnumItem" })
	end
	return items
end

local ENUM = {
	AssetFetchStatus = { Success = "Success" },
	AutomaticSize = enum("XY"),
	ScreenInsets = enum("None"),
	Font = enum("BuilderSansExtraBold", "FredokaOne"),
	ScaleType = enum("Stretch", "Slice", "Fit"),
	TextDirection = enum("LeftToRight", "RightToLeft"),
	SortOrder = enum("Name", "LayoutOrder"),
	ZIndexBehavior = enum("Global", "Sibling"),
}

-- A thread belongs to the script of the thread that created it, and so do its connections.
local owners = setmetatable({}, { __mode = "k" })
local realCoroutine, coroutine = coroutine, table.clone(coroutine)

local function threadOf(owner, work)
	local thread = realCoroutine.create(work)
	owners[thread] = owner
	return thread
end

local function currentOwner()
	return owners[coroutine.running()]
end

local function results(thread, isDone, ...)
	if coroutine.status(thread) == "dead" then
		owners[thread] = nil
	end
	if not isDone then
		error((...), 0)
	end
	return ...
end

local function resume(thread, ...)
	if owners[thread] and owners[thread].isDestroyed then
		return nil
	end
	return results(thread, coroutine.resume(thread, ...))
end

function coroutine.create(work)
	return threadOf(currentOwner(), work)
end

function coroutine.wrap(work)
	local thread = coroutine.create(work)
	return function(...)
		return resume(thread, ...)
	end
end

-- Runs `work` as a new LocalScript, and returns a function that destroys that.
function roblox.script(work)
	local script = { connections = {} }
	resume(threadOf(script, work))
	return function()
		script.isDestroyed = true
		for connection in script.connections do
			connection:Disconnect()
		end
	end
end

local function newEvent()
	local event = { listeners = {} }
	function event.Connect(self, listener)
		assert(self == event and type(listener) == "function")
		local connection, owner = { Connected = true }, currentOwner()
		local owned = owner and owner.connections or {}
		function connection.Disconnect()
			connection.Connected, event.listeners[connection], owned[connection] = false, nil, nil
		end
		owned[connection] = true
		event.listeners[connection] = function(...)
			resume(threadOf(owner, listener), ...)
		end
		return connection
	end
	function event.fire(...)
		for connection, listener in table.clone(event.listeners) do
			if event.listeners[connection] then
				listener(...)
			end
		end
	end
	return event
end

-- An instance holds its own state, under a key that no script has. A weak table of states would keep
-- the size of its fullest moment, which depends on when the collector runs, and so hide a leak.
local STATE, methods = {}, {}

local function stateOf(instance)
	return rawget(instance, STATE)
end

local DEFAULTS = {
	AnchorPoint = vector2(0, 0),
	Position = udim2(0, 0, 0, 0),
	Size = udim2(0, 0, 0, 0),
	Rotation = 0,
	ZIndex = 1,
	Visible = true,
	Enabled = true,
	Scale = 1,
	Image = "",
	ImageTransparency = 0,
	BackgroundTransparency = 0,
	IsLoaded = true,
	IgnoreGuiInset = false,
	ClipsDescendants = false,
	CanvasPosition = vector2(0, 0),
	ReducedMotionEnabled = false,
	LayoutOrder = 0,
	SortOrder = ENUM.SortOrder.LayoutOrder,
	ZIndexBehavior = ENUM.ZIndexBehavior.Sibling,
	ScaleType = ENUM.ScaleType.Stretch,
	GroupTransparency = 0,
	TextTransparency = 0,
	TextStrokeTransparency = 1,
}
roblox.defaults = DEFAULTS

local function propertyOf(className, name)
	local class = classes[className]
	return class and (class.properties[name] or propertyOf(class.superclass, name))
end

function methods.IsA(self, wanted)
	assert(classes[wanted], `there is no class {wanted}`)
	local name = stateOf(self).ClassName
	while name and name ~= wanted do
		name = classes[name].superclass
	end
	return name ~= nil
end

function methods.FindFirstChild(self, name)
	for _, child in stateOf(self).children do
		if child.Name == name then
			return child
		end
	end
	return nil
end

function methods.FindFirstChildOfClass(self, className)
	for _, child in stateOf(self).children do
		if child.ClassName == className then
			return child
		end
	end
	return nil
end

function methods.FindFirstChildWhichIsA(self, className)
	for _, child in stateOf(self).children do
		if child:IsA(className) then
			return child
		end
	end
	return nil
end

-- The frame from which each image is there, once it has been asked for, and the threads that wait.
local frameCount, arrivals, sleepers = 0, {}, {}

local function isFetched(image)
	arrivals[image] = arrivals[image] or frameCount + roblox.fetchFrames
	return arrivals[image] <= frameCount
end

function methods.PreloadAsync(self, instances, callback)
	assert(self.ClassName == "ContentProvider" and coroutine.isyieldable())
	for _, instance in instances do
		table.insert(roblox.preloaded, instance.Image)
		while not isFetched(instance.Image) do
			table.insert(sleepers, coroutine.running())
			coroutine.yield()
		end
		callback(instance.Image, if roblox.decals[instance.Image] then "Failure" else "Success")
	end
end

-- Here, only a combining accent joins the letter before it.
local utf8 = table.clone(utf8)
function utf8.graphemes(text)
	local last = 0
	return function()
		local first = last + 1
		repeat
			last = (last < #text and utf8.offset(text, 2, last + 1) or math.huge) - 1
		until last >= #text or utf8.codepoint(text, last + 1) // 0x80 ~= 6
		return if first <= #text then first else nil, last
	end
end

-- Each letter is 0.6 of a line wide.
function methods.GetTextSize(self, text, size, font, room)
	assert(self.ClassName == "TextService" and size <= 100 and font.Name and room.X > 1e4)
	local width = 0
	for _ in utf8.graphemes(text) do
		width += 0.6 * size
	end
	return vector2(math.round(width), size)
end

function methods.IsClient(self)
	return assert(self.ClassName == "RunService")
end

function methods.GetChildren(self)
	return table.clone(stateOf(self).children)
end

-- As with deferred signals, listeners hear of it only afterwards.
local destroyed = {}
function methods.Destroy(self)
	for _, child in self:GetChildren() do
		child:Destroy()
	end
	if not stateOf(self).isDestroyed then
		self.Parent = nil
		stateOf(self).isDestroyed = true
		table.insert(destroyed, stateOf(self).Destroying)
	end
end

-- The offsets that are above an item of a UIListLayout. Items that tie go by when they were added.
local function heightAbove(item)
	local height, isEarlier = 0, true
	for _, other in stateOf(item.Parent).children do
		isEarlier = isEarlier and other ~= item
		local lead = other:IsA("GuiObject") and item.LayoutOrder - other.LayoutOrder
		if lead and (lead > 0 or lead == 0 and isEarlier) then
			local scale = other:FindFirstChildOfClass("UIScale")
			height += other.Size.yOffset * if scale then scale.Scale else 1
		end
	end
	return height
end

-- An object's centre, its size, its angle, and the screen's pixels in one of its children's
-- offsets.
local function layoutOf(instance)
	local state, own = stateOf(instance), instance:FindFirstChildOfClass("UIScale")
	local ownScale = if own then own.Scale else 1
	if instance:IsA("LayerCollector") then
		local width, height = table.unpack(roblox.screenSize)
		local top = if instance.IgnoreGuiInset then -INSET else 0
		height -= INSET + top
		return width / 2, top + height / 2, width, height, 0, ownScale
	elseif not state.Parent then
		return 0, 0, 0, 0, 0, 1
	elseif not instance:IsA("GuiObject") then
		return layoutOf(state.Parent)
	end
	local parentX, parentY, parentWidth, parentHeight, angle, scale = layoutOf(state.Parent)
	local size, place, anchor = instance.Size, instance.Position, instance.AnchorPoint
	-- Children are placed within the padding, or on the canvas, of the nearest parent that is no Folder.
	local holder, shiftX, shiftY = state.Parent, 0, 0
	while holder:IsA("Folder") and holder.Parent do
		holder = holder.Parent
	end
	local padding = holder:FindFirstChildOfClass("UIPadding")
	if padding then
		local left = padding.PaddingLeft.Offset * scale
		parentWidth, shiftX = parentWidth - left, left / 2
	elseif holder:IsA("ScrollingFrame") then
		local height = holder.CanvasSize.yOffset * scale
		parentHeight, shiftY = height, (height - parentHeight) / 2 - holder.CanvasPosition.Y
	end
	local rotation = instance.Rotation
	if state.Parent:FindFirstChildOfClass("UIListLayout") then
		place, anchor, rotation = udim2(0, 0, 0, heightAbove(instance)), DEFAULTS.AnchorPoint, 0
	end
	local width = (size.xScale * parentWidth + size.xOffset * scale) * ownScale
	local height = (size.yScale * parentHeight + size.yOffset * scale) * ownScale
	local x = (place.xScale - 0.5) * parentWidth + place.xOffset * scale + (0.5 - anchor.X) * width
	local y = (place.yScale - 0.5) * parentHeight
		+ place.yOffset * scale
		+ (0.5 - anchor.Y) * height
	x, y = x + shiftX, y + shiftY
	local cos, sin = math.cos(math.rad(angle)), math.sin(math.rad(angle))
	return parentX + x * cos - y * sin,
		parentY + x * sin + y * cos,
		width,
		height,
		angle + rotation,
		scale * ownScale
end

local instanceMeta = { robloxType = "Instance" }

local function memberOf(self, key)
	local state = stateOf(self)
	-- A member wins over a child of its name, and these old ones are still there.
	if table.find({ "children", "clone", "destroy", "remove" }, key) then
		return function() end
	elseif methods[key] or key == "Destroying" or key == "PreRender" then
		return methods[key] or assert(state[key])
	elseif not propertyOf(state.ClassName, key) then
		for _, child in state.children do
			if child.Name == key then
				return child
			end
		end
		error(`{key} is not a valid member of {state.ClassName}`, 3)
	elseif string.sub(key, 1, 8) == "Absolute" then
		local x, y, width, height, angle = layoutOf(self)
		return ({
			AbsolutePosition = vector2(x - width / 2, y - height / 2),
			AbsoluteSize = vector2(width, height),
			AbsoluteRotation = angle,
		})[key]
	end
	return if state[key] == nil then DEFAULTS[key] else state[key]
end

function instanceMeta.__index(self, key)
	local member = memberOf(self, key)
	if roblox.isUnchecked then
		rawset(self, key, member)
	end
	return member
end

function instanceMeta.__newindex(self, key, value)
	local state = stateOf(self)
	local property = propertyOf(state.ClassName, key)
	assert(property and property.isWritable, `{state.ClassName}.{key} cannot be written`)
	local isInteger = property.type == "integer"
		and type(value) == "number"
		and value % 1 == 0
		and math.abs(value) < 2 ^ 31
	assert(
		isInteger or typeOf(value) == property.type or key == "Parent" and value == nil,
		`{key} cannot be {typeOf(value)}`
	)
	if key == "Parent" then
		assert(not state.isDestroyed, "the Parent property is locked")
		if state.Parent then
			local siblings = stateOf(state.Parent).children
			table.remove(siblings, table.find(siblings, self))
		end
		if value then
			table.insert(stateOf(value).children, self)
		end
	end
	roblox.allWrites += 1
	roblox.writes += if state.ClassName == "ImageLabel" or state.ClassName == "TextLabel"
		then 1
		else 0
	state[key] = value
end

function roblox.new(className, properties)
	assert(classes[className], `there is no class {className}`)
	local state =
		{ ClassName = className, Name = className, children = {}, Destroying = newEvent() }
	local instance = setmetatable({ [STATE] = state }, instanceMeta)
	for key, value in properties or {} do
		instance[key] = value
	end
	return instance
end

local services = {}
for _, name in { "RunService", "GuiService", "ContentProvider", "TextService", "Players" } do
	services[name] = roblox.new(name)
end
stateOf(services.Players).LocalPlayer = roblox.new("Player")
roblox.new("PlayerGui", { Parent = services.Players.LocalPlayer })
local preRender = newEvent()
stateOf(services.RunService).PreRender = preRender

-- Changes what only the player or the engine can.
function roblox.set(instance, key, value)
	stateOf(instance)[key] = value
end

function roblox.connections()
	local count = 0
	for _ in preRender.listeners do
		count += 1
	end
	return count
end

-- Plays `count` frames, each of 1/60 s unless `seconds` says otherwise.
function roblox.frames(count, seconds)
	for _ = 1, count do
		while #destroyed > 0 do
			table.remove(destroyed).fire()
		end
		local woken = sleepers
		frameCount, sleepers = frameCount + 1, {}
		for _, thread in woken do
			resume(thread)
		end
		preRender.fire(seconds or 1 / 60)
	end
end

-- Whether all of a label lies within an object, whatever its angle.
local function isWithin(label, object)
	local x, y, width, height = layoutOf(label)
	local centerX, centerY, roomX, roomY = layoutOf(object)
	local reach = math.sqrt(width ^ 2 + height ^ 2) / 2
	return math.abs(x - centerX) + reach <= roomX / 2 and math.abs(y - centerY) + reach <= roomY / 2
end

-- The ancestors that cut a part of a label off, as a set. `ClipsDescendants` spares what is turned,
-- whereas a CanvasGroup clips all that is in it, and is then clipped as one flat picture.
function roblox.cutters(label)
	local cutters, ancestor, isTurned = {}, label.Parent, select(5, layoutOf(label)) % 360 ~= 0
	while ancestor do
		if ancestor:IsA("CanvasGroup") then
			cutters[ancestor], isTurned = not isWithin(label, ancestor) or nil, false
		elseif ancestor:IsA("GuiObject") and ancestor.ClipsDescendants and not isTurned then
			cutters[ancestor] = not isWithin(label, ancestor) or nil
		end
		ancestor = ancestor.Parent
	end
	return cutters
end

-- An object's children, with what is in a Folder in the place of that.
local function drawnChildren(root, found)
	for _, child in root:GetChildren() do
		if child:IsA("Folder") then
			drawnChildren(child, found)
		else
			table.insert(found, child)
		end
	end
	return found
end

-- The labels under `root` that can be seen, in the order of drawing, as they lie on the screen.
function roblox.labels(root, found)
	found = found or {}
	local children, places = drawnChildren(root, {}), {}
	for index, child in children do
		places[child] = index + 1e6 * if child:IsA("GuiObject") then child.ZIndex else 0
	end
	table.sort(children, function(a, b)
		return places[a] < places[b]
	end)
	for _, child in children do
		local isPlain = child:IsA("ImageLabel") and child.Image == ""
		local opacity = child:IsA("ImageLabel")
			and 1 - if isPlain then child.BackgroundTransparency else child.ImageTransparency
		local hasPicture = opacity
			and (isPlain or isFetched(child.Image) and not roblox.decals[child.Image])
		if hasPicture and opacity > 0 then
			local x, y, width, height, angle = layoutOf(child)
			local color = if isPlain then child.BackgroundColor3 else child.ImageColor3
			local corner, size = child.ImageRectOffset, child.ImageRectSize
			table.insert(found, {
				instance = child,
				quad = { x, y, width, height, angle },
				color = { color.R, color.G, color.B, opacity },
				page = tonumber(string.match(child.Image, "%d+")),
				rect = not isPlain and { corner.X, corner.Y, size.X, size.Y },
			})
		elseif child:IsA("TextLabel") and child.Text and child.TextTransparency < 1 then
			local color = child.TextColor3
			table.insert(found, {
				instance = child,
				quad = { layoutOf(child) },
				color = { color.R, color.G, color.B, 1 - child.TextTransparency },
				text = child.Text,
			})
		elseif not child:IsA("GuiObject") or child.Visible then
			roblox.labels(child, found)
		end
	end
	return found
end

-- `load` is the module's compiled source, which takes `script`.
function roblox.module(name, parent, load)
	local module = roblox.new("ModuleScript", { Name = name, Parent = parent })
	stateOf(module).load = load
	return module
end

-- While `roblox.isUnchecked` is set, a new label is a plain table, a value costs one call, and any
-- other instance is laid out only once. That leaves the runtime's own work to be timed.
local MIDDLE = udim2(0.5, 0, 0.5, 0)

roblox.globals = {
	typeof = typeOf,
	coroutine = coroutine,
	utf8 = utf8,
	Enum = ENUM,
	Rect = { new = valueType("Rect", { "left", "top", "right", "bottom" }) },
	NumberSequenceKeypoint = { new = valueType("NumberSequenceKeypoint", { "Time", "Value" }) },
	NumberSequence = {
		new = function(keypoints)
			return setmetatable({ Keypoints = keypoints }, { robloxType = "NumberSequence" })
		end,
	},
	UDim = { new = valueType("UDim", { "Scale", "Offset" }) },
	Vector2 = { new = vector2 },
	Color3 = {
		new = function(red, green, blue)
			return if roblox.isUnchecked then MIDDLE else color3(red, green, blue)
		end,
	},
	UDim2 = {
		new = function(xScale, xOffset, yScale, yOffset)
			return udim2(xScale, (math.modf(xOffset)), yScale, (math.modf(yOffset)))
		end,
		fromScale = function(x, y)
			return if roblox.isUnchecked then MIDDLE else udim2(x, 0, y, 0)
		end,
		fromOffset = function(x, y)
			return udim2(0, (math.modf(x)), 0, (math.modf(y)))
		end,
	},
	Instance = {
		new = function(className)
			roblox.created += 1
			if roblox.isUnchecked and className == "ImageLabel" then
				return { IsLoaded = true, Destroy = function() end }
			end
			return roblox.new(className)
		end,
	},
	game = {
		GetService = function(_, name)
			return assert(services[name], name)
		end,
	},
	task = {
		wait = function()
			table.insert(sleepers, coroutine.running())
			coroutine.yield()
		end,
		-- No test plays for so long.
		delay = function(seconds)
			assert(seconds > 10)
		end,
		spawn = function(work, ...)
			resume(if type(work) == "thread" then work else coroutine.create(work), ...)
		end,
	},
	warn = function(message)
		table.insert(roblox.warnings, message)
	end,
	require = function(module)
		local state = stateOf(module)
		-- A module runs as a script of its own.
		state.value = state.value or resume(threadOf({}, state.load), module)
		return state.value
	end,
}

return roblox
