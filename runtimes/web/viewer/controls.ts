// The page's buttons and sliders. Every text goes in as text, never as markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Buttons, of which the last one that was pressed stays lit. */
export function choices(labels: readonly string[], choose: (index: number) => void): HTMLElement {
  const all = labels.map((label, index) => {
    const onclick = () => {
      light(made, index);
      choose(index);
    };
    return element("button", { onclick }, label);
  });
  const made = element("div", { className: "choices" }, ...all);
  light(made, 0);
  return made;
}

/** Lights one of those buttons, or none. */
export function light(choices: HTMLElement, lit?: number): void {
  [...choices.children].forEach((it, index) =>
    it.setAttribute("aria-pressed", String(index === lit)),
  );
}

export function slider(
  label: string,
  value: number,
  [min, max]: readonly [number, number],
  change: (value: number) => void,
): HTMLElement {
  const rounded = (number: number) => String(Number(number.toPrecision(3)));
  const output = element("output", {}, rounded(value));
  const input = element("input", {
    type: "range",
    step: "any",
    min: String(min),
    max: String(max),
  });
  input.valueAsNumber = value;
  input.ariaLabel = label;
  input.oninput = () => {
    output.value = rounded(input.valueAsNumber);
    change(input.valueAsNumber);
  };
  return element("label", {}, label, output, input);
}

export function swatch(label: string, value: string, change: (value: string) => void): HTMLElement {
  const input = element("input", { type: "color", value });
  input.oninput = () => change(input.value);
  return element("label", {}, label, input);
}

export function field(label: string, value: string, change: (value: string) => void): HTMLElement {
  const input = element("input", { type: "text", value, maxLength: 256, dir: "auto" });
  input.oninput = () => change(input.value);
  return element("label", {}, label, input);
}

/** A place for one of the visitor's own pictures, which never leaves the page. */
export function slot(
  label: string,
  url: string | undefined,
  change: (url: string) => void,
): HTMLElement {
  const input = element("input", { type: "file", accept: "image/*", ariaLabel: label });
  const shown = element(
    "span",
    { className: "slot" },
    url ? element("img", { src: url }) : "Choose…",
  );
  input.onchange = () => {
    const file = input.files?.[0];
    if (!file) return;
    const chosen = URL.createObjectURL(file);
    shown.replaceChildren(element("img", { src: chosen, alt: file.name }));
    change(chosen);
  };
  return element("label", {}, label, input, shown);
}

export function buttons(
  actions: readonly (readonly [label: string, act: () => void])[],
): HTMLElement {
  const made = actions.map(([label, onclick]) => element("button", { onclick }, label));
  return element("div", { className: "choices" }, ...made);
}

/** A list to choose from, between buttons for the one before and the one after. */
export function picker(
  label: string,
  names: readonly string[],
  current: number,
  choose: (index: number) => void,
): HTMLElement {
  const list = element(
    "select",
    { ariaLabel: label },
    ...names.map((it) => element("option", {}, it)),
  );
  list.selectedIndex = current;
  list.onchange = () => choose(list.selectedIndex);
  const step = (by: number, ariaLabel: string, sign: string) =>
    element(
      "button",
      { ariaLabel, onclick: () => choose((current + by + names.length) % names.length) },
      sign,
    );
  return element("nav", {}, step(-1, "Previous", "‹"), list, step(1, "Next", "›"));
}
