// Finds what clips and scrolls an element.

import type { Box } from "./frame.js";

/** The element that it is drawn inside, also across a shadow root. */
export function parentOf(element: Element): Element | undefined {
  const parent = element.assignedSlot ?? element.parentNode;
  return parent instanceof ShadowRoot
    ? parent.host
    : parent instanceof Element
      ? parent
      : undefined;
}

export interface Scroller {
  readonly element: Element;
  /** Whether an absolutely positioned sibling of the element would escape it, were it left as it is. */
  readonly isLeaky: boolean;
}

/** With any of these, an element is what its fixed and absolute descendants are placed in. */
function containsAll(style: CSSStyleDeclaration): boolean {
  const { transform, translate, rotate, scale, filter, perspective, contain, willChange } = style;
  const isMoved = [transform, translate, rotate, scale, filter, perspective].some(
    (it) => it !== "none",
  );
  return isMoved || /layout|paint|strict|content|transform/.test(contain + willChange);
}

/** The nearest that clips it, which may be the whole page. One that is fixed to the viewport has none. */
export function scrollerOf(inner: Element): Scroller | undefined {
  const { body, documentElement, scrollingElement } = inner.ownerDocument;
  let [position, hasPositioned] = [getComputedStyle(inner).position, false];
  for (let element = parentOf(inner); element; element = parentOf(element)) {
    const style = getComputedStyle(element);
    const isEscaped =
      position === "fixed" || (position === "absolute" && style.position === "static");
    if (isEscaped && !containsAll(style)) continue;
    position = style.position;
    // The body's `overflow` is the page's, unless the root has one of its own.
    const isPage =
      element === documentElement ||
      (element === body && getComputedStyle(documentElement).overflow === "visible");
    if (isPage) break;
    if (style.overflow !== "visible" && !/^(contents|inline)$/.test(style.display)) {
      // It may be relative only for as long as another run needs that.
      return { element, isLeaky: !hasPositioned && /static|relative/.test(position) };
    }
    hasPositioned ||= position !== "static";
  }
  if (position === "fixed") return undefined;
  return { element: scrollingElement ?? documentElement, isLeaky: false };
}

/** The part of the viewport in which a box gives a scroller no more to scroll. Without one, that is all of it. */
export function roomIn(scroller: Element | undefined): Box {
  if (!scroller) return [-Infinity, -Infinity, Infinity, Infinity];
  const { clientLeft, clientTop, clientWidth, scrollLeft, scrollTop, scrollWidth, scrollHeight } =
    scroller;
  const isPage = scroller === scroller.ownerDocument.scrollingElement;
  const box = isPage ? new DOMRect() : scroller.getBoundingClientRect();
  const { direction, overflowX, overflowY } = getComputedStyle(scroller);
  const zoom = box.width / (scroller as HTMLElement).offsetWidth || 1;
  // Those sizes are rounded, so a pixel is left to spare.
  const bottom = box.top + (clientTop + scrollHeight - scrollTop) * zoom - 1;
  const start = box.left + (clientLeft - scrollLeft) * zoom;
  const [left, right] =
    direction === "rtl"
      ? [start + (clientWidth - scrollWidth) * zoom + 1, Infinity]
      : [-Infinity, start + scrollWidth * zoom - 1];
  if (isPage || (overflowX !== "visible" && overflowY !== "visible"))
    return [left, -Infinity, right, bottom];
  // `overflow: clip` may hold for only one axis.
  const outer = roomIn(scrollerOf(scroller)?.element);
  return overflowX === "visible"
    ? [outer[0], -Infinity, outer[2], bottom]
    : [left, -Infinity, right, outer[3]];
}
