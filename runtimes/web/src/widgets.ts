// Moves, turns, scales and fades the page's own elements.
//
// Each pose is an animation that adds to the element's own style and never changes it. So the poses of
// several runs add up, and cancelling one leaves no trace.

import type { Pose } from "./options.js";

/** The animations that all runs have on each element. */
const posed = new WeakMap<Element, Set<KeyframeEffect>>();

/** The elements that one run moves, by the names of its widgets. */
export class Widgets {
  readonly #animations = new Map<string, [Element, Animation, KeyframeEffect]>();

  constructor(readonly elements: Readonly<Record<string, Element | undefined>>) {}

  /** Gives each element its pose. */
  show(poses: readonly Pose[]): void {
    for (const { name, x, y, rotation, scale, opacity } of poses) {
      const element = Object.hasOwn(this.elements, name) ? this.elements[name] : undefined;
      if (!element) continue;
      const keyframe: Keyframe = {
        translate: `${x}px ${y}px`,
        rotate: `${rotation}deg`,
        scale: scale.join(" "),
      };
      // Opacities would be summed, whereas filters are chained.
      if (opacity < 1) keyframe.filter = `opacity(${opacity})`;
      this.#effectOn(name, element).setKeyframes([keyframe, keyframe]);
    }
  }

  /** Puts each element back as it was. */
  letGo(): void {
    for (const [element, animation, effect] of this.#animations.values()) {
      animation.cancel();
      posed.get(element)?.delete(effect);
    }
    this.#animations.clear();
  }

  #effectOn(name: string, element: Element): KeyframeEffect {
    const known = this.#animations.get(name);
    if (known) return known[2];
    const effect = new KeyframeEffect(element, null, {
      composite: "add",
      duration: 1,
      fill: "both",
    });
    const animation = new Animation(effect);
    animation.pause();
    this.#animations.set(name, [element, animation, effect]);
    posed.set(element, (posed.get(element) ?? new Set<KeyframeEffect>()).add(effect));
    return effect;
  }
}

/** An element's box in the viewport, as it is without any run's pose. */
export function boxAtRest(element: Element): DOMRect {
  const effects = posed.get(element) ?? [];
  for (const effect of effects) effect.target = null;
  const box = element.getBoundingClientRect();
  for (const effect of effects) effect.target = element;
  return box;
}
