// The runtime's types, for roblox-ts. Their twins are in `init.luau` and `Run.luau`.

declare namespace Spritz {
	/** What a game can say to an effect, and hear from it. Each effect's own declarations fill these in. */
	interface Names {
		parameters: object;
		variant: string;
		widget: string;
		cue: string;
	}

	interface AnyNames extends Names {
		parameters: { [name: string]: Value };
	}

	/** What an exported effect's module returns. */
	interface Effect<N extends Names = AnyNames> {
		/** It only carries the types, and has no value. */
		readonly _names?: N;
		readonly name: string;
		readonly seed: number;
		readonly duration: number;
		readonly loops: boolean;
	}

	/** A GuiObject's centre, or a point in the stage's pixels from the host's centre. */
	type Place = GuiObject | Vector2;

	/** An asset id, or an address. With a size, which `tiles` needs, it may be one part of a larger image. */
	type Picture = string | number | { image: string | number; size?: Vector2; offset?: Vector2 };

	/** The value of a parameter. */
	type Value = number | Color3 | Vector2 | string | Picture;

	/** What decides the particles, both of a run and of a sample. */
	interface Choices<N extends Names = AnyNames> {
		seed?: number;
		variant?: N["variant"];
		parameters?: Partial<N["parameters"]>;
		/** Releases the effect this many seconds after its start. */
		release?: number;
	}

	/** How the whole of a run is shown, with its particles in flight. */
	interface Placement {
		scale?: number;
		/** In degrees, clockwise. */
		angle?: number;
		tint?: Color3;
		opacity?: number;
	}

	interface Options<N extends Names = AnyNames> extends Choices<N>, Placement {
		target?: Place;
		origin?: Place;
		fit?: "screen" | "host" | "pixels";
		parent?: GuiBase2d;
		speed?: number;
		keep?: boolean;
		essential?: boolean;
		/** The GuiObjects that the effect's widgets stand for. The one named `host` need not be given. */
		widgets?: { [name in N["widget"]]?: GuiObject };
		/** The ZIndex of what is in front of the host. */
		zIndex?: number;
	}

	interface Connection {
		readonly Connected: boolean;
		Disconnect(): void;
	}

	interface Signal<T extends unknown[]> {
		Connect(listener: (...values: T) => void): Connection;
		Once(listener: (...values: T) => void): Connection;
		Wait(): T[0];
	}

	interface Run<N extends Names = AnyNames> {
		/** Fires with the name of each cue, its time on the run's clock, and the name of its sound. */
		readonly Cue: Signal<[name: N["cue"], time: number, sound?: string]>;
		/** Fires with the number of particles that have reached the target in this frame. */
		readonly Arrived: Signal<[count: number]>;
		readonly Finished: Signal<[]>;
		Pause(): void;
		Resume(): void;
		Seek(seconds: number): void;
		SetSpeed(speed: number): void;
		GetTime(): number;
		IsFinished(): boolean;
		Emit(
			count: number,
			options?: { emitter?: string; offset?: Vector2; parameters?: Partial<N["parameters"]> },
		): void;
		Fire(name: N["cue"]): void;
		Place(placement: Placement): void;
		SetOrigin(origin: Place): void;
		JumpOrigin(origin: Place): void;
		SetTarget(target: Place): void;
		Set<K extends keyof N["parameters"]>(name: K, value: N["parameters"][K]): void;
		SetVariant(name: N["variant"]): void;
		Release(): void;
		Stop(): void;
		/** Ends it at once, and first reports the cues and the arrivals that were still to come. */
		Skip(): void;
		Destroy(): void;
	}

	/** A particle, or a piece of a strip, with the fields that `spritz dump` prints. */
	interface Particle {
		emitter: string;
		key: number;
		x: number;
		y: number;
		width: number;
		height: number;
		rotation: number;
		color: [number, number, number, number];
		frame: number;
		frame_fade?: number;
		mirrored?: [boolean, boolean];
		trail?: boolean;
		span?: [number, number];
		text?: string;
	}

	function play<N extends Names>(effect: Effect<N>, host: GuiObject, options?: Options<N>): Run<N>;
	function sample<N extends Names>(
		effect: Effect<N>,
		seconds: number,
		options?: Choices<N> & { target?: Vector2; origin?: Vector2 },
	): Particle[];
	function setLabelBudget(count: number): void;
}

export = Spritz;
