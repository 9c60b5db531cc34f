--!strict
-- Previews an effect in a plug-in such as UI Labs or Hoarcekat, without playing the game.

local Data = require(script.Parent.Data)
local Scene = require(script.Parent.Scene)
local Spritz = require(script.Parent)

local Story = {}

-- A story is a function that fills a frame, and returns one that empties it again.
function Story.of(effect: Data.Effect): (target: GuiObject) -> () -> ()
	return function(target)
		local back, host, widgets = Scene.new(effect, target)
		local isShown, run: Spritz.Run? = true, nil
		local function play()
			if isShown then
				local release = effect.release or effect.duration
				local made = Spritz.play(
					effect,
					host,
					{ widgets = widgets, release = release, fit = "pixels", essential = true }
				)
				run = made
				made.Finished:Once(play)
			end
		end
		play()
		return function()
			isShown = false
			if run then
				run:Destroy()
			end
			back:Destroy()
		end
	end
end

return Story
