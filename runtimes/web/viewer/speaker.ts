// Plays the sounds of the effect's cues. A browser lets it once the visitor has pressed something.

export class Speaker {
  isMuted = false;

  readonly #context = new AudioContext();
  readonly #sounds = new Map<string, AudioBuffer>();

  /** `files` has each file in base64, by its name. */
  constructor(files: Readonly<Record<string, string>>) {
    for (const [name, digits] of Object.entries(files)) {
      const { buffer } = Uint8Array.from(atob(digits), (it) => it.charCodeAt(0));
      this.#context.decodeAudioData(buffer).then(
        (sound) => this.#sounds.set(name, sound),
        () => console.warn(`this browser cannot play ${name}`),
      );
    }
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => void this.#context.resume());
    }
  }

  /** `lateSeconds` of it have passed already. */
  play(name: string, lateSeconds: number): void {
    const [context, buffer] = [this.#context, this.#sounds.get(name)];
    if (!buffer || this.isMuted || context.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    // To skip less than a frame would only blunt its start.
    source.start(0, lateSeconds > 0.1 ? lateSeconds : 0);
  }
}
