-- Plays the emitters in this GUI with Spray, from the seeds and bursts in their attributes.
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

-- Change this line if your copy of Spray is elsewhere.
local Spray = require(ReplicatedStorage:WaitForChild("Spray"))

local sprays = {}
for _, emitter in ipairs(script.Parent:GetDescendants()) do
	if emitter:IsA("ParticleEmitter") then
		local spray = Spray.New(emitter)
		spray:UseRandom(false)
		spray:RandomSeed(emitter:GetAttribute("SpritzSeed") or 0)
		spray:Pause()
		spray:Emit(0)
		for at, count in string.gmatch(emitter:GetAttribute("SpritzBursts") or "", "(%S+):(%d+)") do
			spray:SetTime(tonumber(at))
			spray:Emit(tonumber(count))
		end
		spray:SetTime(0)
		table.insert(sprays, spray)
	end
end

-- One clock keeps the emitters in step. Set it to 0 to play the effect again.
local clock = 0
RunService.RenderStepped:Connect(function(delta)
	clock += delta
	for _, spray in ipairs(sprays) do
		spray:SetTime(clock)
	end
end)
