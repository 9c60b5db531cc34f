--!strict
-- The pools of ImageLabels and of TextLabels that all runs share.
--
-- Writing a property is what costs time in Roblox. So each label remembers what it shows, and is
-- hidden by its transparency, which a fading particle writes anyway.

local Data = require(script.Parent.Data)
local Pages = require(script.Parent.Pages)

-- What only a TextLabel has, and what was last written to it.
export type Text = {
	instance: TextLabel,
	scale: UIScale,
	stroke: UIStroke,
	words: string?,
	style: Data.Label?,
	isOutlined: boolean,
	-- What its outline's colour has been multiplied by.
	tint: vector?,
}

export type Label = {
	-- With `text`, it is a TextLabel, and only the properties that both classes have are used.
	instance: ImageLabel,
	text: Text?,
	-- These two are in shares of its layer's side, and the centre counts from the layer's middle.
	center: vector,
	size: vector,
	angle: number,
	color: vector,
	opacity: number,
	zIndex: number,
	-- Without an image, it is a plain square.
	image: string?,
	sheet: Data.Sheet?,
	cell: number,
	-- Whether it keeps the proportions of its image.
	isFitted: boolean,
	-- The spare labels of the layer that it is in.
	home: { Label },
	-- Whoever has given it a fill or slices keeps its notes here, with the function that takes them off.
	cut: any,
}

-- No quad is near this, so a property that has it is written before the label next shows.
local UNSET = vector.create(math.huge, math.huge, math.huge)

local Labels = { budget = 5000, inUse = 0 }

local spareImages: { Label }, spareTexts: { Label } = {}, {}
-- The labels of each image that has not been seen loaded yet.
local loading: { [string]: { [Label]: boolean } } = {}
local loaded: { [string]: boolean } = {}

local function newText(): Text
	local instance, scale, stroke =
		Instance.new("TextLabel"), Instance.new("UIScale"), Instance.new("UIStroke")
	-- A text may be a player's, so no markup in it is obeyed, and it is not collected for translation.
	instance.RichText, instance.AutoLocalize = false, false
	instance.TextTransparency, stroke.Transparency = 1, 1
	scale.Parent, stroke.Parent = instance, instance
	return { instance = instance, scale = scale, stroke = stroke, isOutlined = false }
end

local function newLabel(isText: boolean?): Label
	local text = if isText then newText() else nil
	local instance: ImageLabel = if text then text.instance :: any else Instance.new("ImageLabel")
	instance.AnchorPoint = Vector2.new(0.5, 0.5)
	instance.BackgroundTransparency = 1
	instance.BorderSizePixel = 0
	if not text then
		instance.ImageTransparency = 1
	end
	return {
		instance = instance,
		text = text,
		center = UNSET,
		size = UNSET,
		angle = 0,
		color = UNSET,
		opacity = 0,
		zIndex = 1,
		cell = 0,
		isFitted = false,
		home = spareImages,
		cut = false,
	}
end

-- A hidden label in `layer`, unless the budget is spent and it is for no sprite. `own` are the layer's
-- own spare labels of that class.
function Labels.take(
	own: { Label },
	layer: Frame,
	zIndex: number,
	isSprite: boolean?,
	isText: boolean?
): Label?
	if Labels.inUse >= Labels.budget and not isSprite then
		return nil
	end
	Labels.inUse += 1
	local reused = table.remove(own)
	local label = reused
		or table.remove(if isText then spareTexts else spareImages)
		or newLabel(isText)
	if not reused then
		label.home, label.instance.Parent = own, layer
	end
	if not label.image then
		-- Its page may have been fetched since.
		label.sheet = nil
	end
	if label.zIndex ~= zIndex then
		label.zIndex, label.instance.ZIndex = zIndex, zIndex
	end
	return label
end

function Labels.setOpacity(label: Label, opacity: number)
	label.opacity = opacity
	if label.image then
		label.instance.ImageTransparency = 1 - opacity
	elseif label.text then
		label.text.instance.TextTransparency = 1 - opacity
		if label.text.isOutlined then
			label.text.stroke.Transparency = 1 - opacity
		end
	else
		label.instance.BackgroundTransparency = 1 - opacity
	end
end

function Labels.setColor(label: Label, color: vector)
	label.color = color
	local shown = vector.clamp(color, vector.zero, vector.one)
	if label.image then
		label.instance.ImageColor3 = Color3.new(shown.x, shown.y, shown.z)
	elseif label.text then
		label.text.instance.TextColor3 = Color3.new(shown.x, shown.y, shown.z)
	else
		label.instance.BackgroundColor3 = Color3.new(shown.x, shown.y, shown.z)
	end
end

-- Has a TextLabel's size, its opacity and its outline's colour written before it next shows.
function Labels.forgetLook(label: Label, text: Text)
	label.size, label.opacity, text.tint = UNSET, -1, nil
end

-- Shows one cell of a sheet.
function Labels.setCell(label: Label, sheet: Data.Sheet, cell: number)
	local instance, before = label.instance, label.sheet
	if not before or before.page ~= sheet.page then
		local image = Pages.image(sheet.page)
		if (image == nil) ~= (label.image == nil) then
			-- A plain square shows its colour and its opacity through other properties.
			if label.opacity > 0 then
				Labels.setOpacity(label, 0)
			end
			label.color = UNSET
		end
		if image ~= label.image then
			label.image, instance.Image = image, image or ""
		end
	end
	label.sheet, label.cell = sheet, cell
	local image = label.image
	if not image then
		return
	end
	instance.ImageRectOffset = Vector2.new(
		sheet.x + cell % sheet.columns * sheet.pitchX,
		sheet.y + cell // sheet.columns * sheet.pitchY
	)
	if
		not before
		or before.page ~= sheet.page
		or before.width ~= sheet.width
		or before.height ~= sheet.height
	then
		instance.ImageRectSize = Vector2.new(sheet.width, sheet.height)
		if label.isFitted ~= (sheet.width == 0) then
			label.isFitted = not label.isFitted
			instance.ScaleType = if label.isFitted
				then Enum.ScaleType.Fit
				else Enum.ScaleType.Stretch
		end
		if not loaded[image] then
			loading[image] = loading[image] or {}
			loading[image][label] = true
		end
	end
end

-- Roblox can lose a rectangle that was set before its image had loaded, so those are set again. The
-- labels of an image that has failed to load become plain squares.
function Labels.followLoading()
	for image, labels in loading do
		for label in labels do
			loaded[image] = label.image == image and label.instance.IsLoaded
			if label.opacity > 0 then
				break
			end
		end
		if loaded[image] or Pages.hasFailed(image) then
			loading[image] = nil
			for label in labels do
				label.sheet = nil
			end
		end
	end
end

-- Takes a label out of use. It stays in its layer, and the caller has to hide it or use it again.
function Labels.release(label: Label)
	Labels.inUse -= 1
	if label.cut then
		label.cut.remove(label)
	end
	table.insert(label.home, label)
end

-- Moves all but `kept` of a layer's spare labels to the shared pool.
function Labels.share(own: { Label }, layer: Frame, kept: number)
	for index = #own, kept + 1, -1 do
		local label = own[index]
		own[index] = nil
		-- One that was destroyed along with its host can never have a parent again.
		if label.instance.Parent == layer then
			if label.opacity > 0 then
				Labels.setOpacity(label, 0)
			end
			label.instance.Parent = nil
			table.insert(if label.text then spareTexts else spareImages, label)
		else
			for _, labels in loading do
				labels[label] = nil
			end
		end
	end
end

return Labels
