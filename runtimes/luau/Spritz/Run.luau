--!strict
-- One effect that is playing on a GuiObject, and the methods with which a game controls it.

local Check = require(script.Parent.Check)
local Data = require(script.Parent.Data)
local Following = require(script.Parent.Following)
local Input = require(script.Parent.Input)
local Life = require(script.Parent.Life)
local Owner = require(script.Parent.Owner)
local Pages = require(script.Parent.Pages)
local Parameters = require(script.Parent.Parameters)
local Scheduler = require(script.Parent.Scheduler)
local Signal = require(script.Parent.Signal)
local Simulation = require(script.Parent.Simulation)
local State = require(script.Parent.State)
local View = require(script.Parent.View)

-- A run waits at its start for at most this many seconds, while its pictures are being fetched.
local LONGEST_WAIT = 1
local PLACEMENT = { scale = "amount", angle = "number", tint = "color", opacity = "number" }

export type Place = Following.Place

export type Options = {
	seed: number?,
	variant: string?,
	parameters: { [string]: Parameters.Value }?,
	release: number?,
	target: Place?,
	origin: Place?,
	scale: number?,
	angle: number?,
	tint: Color3?,
	opacity: number?,
	fit: ("screen" | "host" | "pixels")?,
	parent: GuiBase2d?,
	speed: number?,
	keep: boolean?,
	essential: boolean?,
	widgets: { [string]: GuiObject }?,
	zIndex: number?,
}

export type EmitOptions = {
	emitter: string?,
	offset: Vector2?,
	parameters: { [string]: Parameters.Value }?,
}

export type Run = {
	Cue: Signal.Signal<string, number, string?>,
	Arrived: Signal.Signal<number>,
	Finished: Signal.Signal<()>,
	Pause: (self: Run) -> (),
	Resume: (self: Run) -> (),
	Seek: (self: Run, seconds: number) -> (),
	SetSpeed: (self: Run, speed: number) -> (),
	GetTime: (self: Run) -> number,
	IsFinished: (self: Run) -> boolean,
	Emit: (self: Run, count: number, options: EmitOptions?) -> (),
	Fire: (self: Run, name: string) -> (),
	Place: (self: Run, placement: View.Placement) -> (),
	SetOrigin: (self: Run, origin: Place) -> (),
	JumpOrigin: (self: Run, origin: Place) -> (),
	SetTarget: (self: Run, target: Place) -> (),
	Set: (self: Run, name: string, value: Parameters.Value) -> (),
	SetVariant: (self: Run, name: string) -> (),
	Release: (self: Run) -> (),
	Stop: (self: Run) -> (),
	Skip: (self: Run) -> (),
	Destroy: (self: Run) -> (),
}

local Run = {}

local function emittersNamed(simulation: Simulation.Simulation, name: string?): { State.Emitter }
	local found, names = {}, {}
	for _, emitter in simulation.emitters do
		local data = emitter.data
		if data.isActive and not (data.parent or data.isReplaced or data.stay) then
			table.insert(names, `"{emitter.data.name}"`)
			if name == nil or name == emitter.data.name then
				table.insert(found, emitter)
			end
		end
	end
	if name and #found == 0 then
		error(
			`Spritz: no emitter named "{name}" can be fired. Use one of: {table.concat(names, ", ")}`,
			3
		)
	end
	return found
end

function Run.start(effect: Data.Effect, host: GuiObject, seed: number, options: Options): Run
	local settings = Parameters.settings(effect, options.variant, options.parameters)
	local view = View.new(effect, seed, host, options :: any)
	local layer, simulation, life = view.layers[1], view.simulation, Life.new(view.simulation)
	local following: Following.Following = {
		origin = Following.of(options.origin),
		target = Following.of(options.target),
		hostIndex = effect.hostParameter,
		hostSize = Following.of(nil),
	}
	local cue, fireCue, closeCue = Signal.new(nil)
	local arrived, fireArrived, closeArrived = Signal.new(0)
	local finished, fireFinished, closeFinished = Signal.new(nil)
	local guiService = game:GetService("GuiService")
	local waitLeft = if Pages.areAwaited(effect) then LONGEST_WAIT else 0
	local isReporting = false
	local job: Scheduler.Task
	local watch: RBXScriptConnection

	local function setParameters(chosen: State.Settings)
		Parameters.fetchPictures(chosen)
		local index = following.hostIndex
		following.hostIndex = if index and not chosen[index] then index else nil
		following.hostSize = Following.of(nil)
		Life.setParameters(life, chosen)
	end

	local function followPlaces()
		View.followHost(view)
		simulation.input.isSteady = guiService.ReducedMotionEnabled
		view.isCalm = simulation.input.isSteady and not options.essential
		Following.tellAll(following, layer, life)
	end

	local function catchUp()
		Life.catchUp(life)
		job.wantedLabels, job.leastLabels = View.countLabels(view)
	end

	local function redraw()
		catchUp()
		View.draw(view, life.time, Scheduler.share())
	end

	-- A listener may call any method. What comes of that waits until all have heard the event.
	local function report()
		if isReporting then
			return
		end
		isReporting = true
		while #life.cues > 0 or life.arrivals > 0 do
			local fired, count = table.remove(life.cues, 1), life.arrivals
			if fired then
				fireCue(fired.name, fired.time, fired.sound)
			else
				life.arrivals = 0
				fireArrived(count)
			end
		end
		if life.isSkipped then
			closeCue()
			closeArrived()
			fireFinished()
			closeFinished()
		else
			isReporting = false
		end
	end

	local function destroy()
		if not life.isSkipped then
			Life.cancel(life)
			watch:Disconnect()
			Scheduler.remove(job)
			View.destroy(view)
			report()
		end
	end

	job = {
		advance = function(seconds)
			if layer.folder.Parent == nil then
				job.wantedLabels, job.leastLabels = 0, 0
				return
			end
			waitLeft = if waitLeft > 0 and Pages.areAwaited(effect) then waitLeft - seconds else 0
			Life.advance(life, if waitLeft <= 0 or view.isCalm then seconds else 0)
			followPlaces()
			catchUp()
		end,
		draw = function(share)
			if layer.folder.Parent then
				View.draw(view, life.time, share)
			end
		end,
		notify = function()
			report()
			if layer.folder.Parent == nil or Life.isFinished(life) then
				destroy()
			elseif Life.isWaiting(life) then
				Scheduler.setPlaying(job, false)
			end
		end,
		wantedLabels = 0,
		leastLabels = 0,
	}
	watch = Owner.runtime(function()
		return host.Destroying:Connect(destroy)
	end)

	local run = { Cue = cue, Arrived = arrived, Finished = finished } :: any

	-- A method does nothing once the run has finished. Otherwise the run gets another frame, or else
	-- is drawn at once.
	local function method(name: string, body: (...any) -> ())
		run[name] = function(self: any, ...: any)
			if self ~= run then
				error(`Spritz: call {name} with a colon: run:{name}()`, 2)
			elseif not life.isSkipped then
				body(...)
			end
			if not life.isSkipped then
				if life.isPaused or simulation.time == nil then
					redraw()
				end
				Scheduler.setPlaying(job, not life.isPaused or life.arrivals > 0 or #life.cues > 0)
			end
		end
	end

	method("Pause", function()
		life.isPaused = true
	end)
	method("Resume", function()
		life.isPaused = false
	end)
	method("SetSpeed", function(speed: number)
		Check.value("the speed", "amount", speed)
		life.speed = speed
	end)
	method("Seek", function(seconds: number)
		Check.value("the time", "number", seconds)
		followPlaces()
		Life.seek(life, seconds)
		redraw()
	end)
	method("Emit", function(count: number, given: EmitOptions?)
		Check.value("the count", "count", count)
		Check.options(given, { emitter = "name", offset = "point", parameters = "table" })
		local offset = given and given.offset
		local values = given and given.parameters and Parameters.ofBurst(effect, given.parameters)
		Parameters.fetchPictures(values or {})
		for _, emitter in emittersNamed(simulation, given and given.emitter) do
			Life.emit(
				life,
				emitter,
				count,
				if offset then offset.X else 0,
				if offset then offset.Y else 0,
				values
			)
		end
		followPlaces()
		redraw()
	end)
	method("Fire", function(name: string)
		Check.value("the cue", "name", name)
		Life.fire(life, Parameters.cue(effect, name))
		followPlaces()
		redraw()
	end)
	method("Place", function(placement: View.Placement)
		Check.value("the placement", "table", placement)
		Check.options(placement, PLACEMENT)
		View.place(view, placement)
		View.followHost(view)
		redraw()
	end)
	method("SetOrigin", function(place: Place)
		Check.value("the origin", "place", place)
		following.origin = Following.of(place)
		if not life.hasMoved then
			followPlaces()
		end
	end)
	method("JumpOrigin", function(place: Place)
		Check.value("the origin", "place", place)
		following.origin = Following.of(place)
		followPlaces()
	end)
	method("SetTarget", function(place: Place)
		Check.value("the target", "place", place)
		following.target = Following.of(place)
		Following.tellTarget(following, layer, life)
	end)
	method("Set", function(name: string, value: Parameters.Value?)
		Check.value("the parameter", "name", name)
		-- A table cannot hold nil, so false stands in for it, and is refused likewise.
		setParameters(Parameters.settings(effect, nil, { [name] = value or false :: any }))
	end)
	method("SetVariant", function(name: string)
		Check.value("the variant", "name", name)
		setParameters(Parameters.settings(effect, name, nil))
	end)
	method("Release", function()
		following.hostSize = Following.of(nil)
		Life.release(life)
	end)
	method("Stop", function()
		Life.stop(life)
	end)
	method("Skip", function()
		Life.playThrough(life)
		destroy()
	end)
	method("Destroy", destroy)
	function run.GetTime(): number
		return life.time
	end
	function run.IsFinished(): boolean
		return life.isSkipped
	end

	life.speed, life.isKept = options.speed or 1, options.keep == true
	Input.release(simulation.input, simulation.emitters, options.release or math.huge)
	View.place(view, options :: any)
	setParameters(settings)
	followPlaces()
	Scheduler.setPlaying(job, true)
	redraw()
	return run
end

return Run
