// What a run tells the page.

/** Some of a run's particles have reached its target, or were still to as it was ended. */
export class ArriveEvent extends Event {
  constructor(
    /** How many, in this frame. */
    readonly count: number,
  ) {
    super("arrive");
  }
}

/** One of an effect's cues has fired, or was still to as the run was skipped. */
export class CueEvent<Name extends string = string> extends Event {
  constructor(
    readonly name: Name,
    /** When, on the run's clock. */
    readonly time: number,
    /** Its `sound`, for the page to play. */
    readonly sound?: string,
  ) {
    super("cue");
  }
}

/** A picture is missing from a run. Unless a listener calls `preventDefault`, the console says so too. */
export class PictureEvent extends Event {
  constructor(
    /** That of its parameter. */
    readonly name: string,
    /** A late one shows once it has loaded. A broken one gives way to the parameter's default. */
    readonly problem: "late" | "broken",
    readonly error?: Error,
  ) {
    super("picture", { cancelable: true });
  }
}

export interface RunEvents<Cue extends string = string> {
  cue: CueEvent<Cue>;
  picture: PictureEvent;
  arrive: ArriveEvent;
  /** The run has ended, for any reason. */
  finish: Event;
}
