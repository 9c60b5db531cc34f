--!strict
-- Stands in for a game's UI, where an effect is played without one.

local Data = require(script.Parent.Data)
local Layer = require(script.Parent.Layer)

local Scene = {}

local function box(width: number, height: number, transparency: number, parent: Instance): Frame
	local frame = Instance.new("Frame")
	Layer.center(frame, 0, 1, parent)
	frame.Size, frame.BorderSizePixel = UDim2.fromOffset(width, height), 0
	frame.BackgroundColor3, frame.BackgroundTransparency = Color3.new(0.3, 0.36, 0.56), transparency
	return frame
end

-- Fills `parent` with the effect's background. Returns that frame, a host, and a box for each other widget.
function Scene.new(effect: Data.Effect, parent: Instance): (Frame, Frame, { [string]: GuiObject })
	local back, color = box(0, 0, 0, parent), effect.background
	back.Size, back.BackgroundColor3 =
		UDim2.fromScale(1, 1), Color3.new(color[1], color[2], color[3])
	local index = effect.hostParameter
	local size = if index then effect.parameters[index].default else { 200, 60 }
	local host = box(size[1], size[2], if index or effect.hostWidget then 0 else 1, back)
	local widgets: { [string]: GuiObject } = {}
	for nth, emitter in effect.emitters do
		if emitter.stay and emitter.stay.isWidget and nth ~= effect.hostWidget then
			widgets[emitter.name] = if emitter.name == "screen"
				then back
				else box(120, 120, 0, back)
		end
	end
	return back, host, widgets
end

return Scene
