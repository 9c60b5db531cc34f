// What the gallery's parts share.

export function find(selector: string, within: ParentNode = document): HTMLElement {
  return within.querySelector(selector) as HTMLElement;
}

/** "legendary-aura" becomes "Legendary aura". */
export function titleOf(name: string): string {
  return name.replaceAll("-", " ").replace(/^./, (it) => it.toUpperCase());
}

/** Shows JavaScript, with its strings, keywords, calls and comments in their colours. */
export function showCode(element: Element, code: string): void {
  const tokens =
    /(?<string>".*?")|(?<comment>\/\/.*)|(?<keyword>\b(?:const|await)\b)|(?<call>\w+(?=\())|\w+|[^]/g;
  const span = ({ 0: textContent, groups = {} }: RegExpExecArray) => {
    const className = Object.keys(groups).find((it) => groups[it]);
    return className
      ? Object.assign(document.createElement("span"), { className, textContent })
      : textContent;
  };
  element.replaceChildren(...Array.from(code.matchAll(tokens), span));
}

/** Tells the visitor why something is not as it should be. */
export function tell(message: string): void {
  find("#notice").textContent = message;
}
