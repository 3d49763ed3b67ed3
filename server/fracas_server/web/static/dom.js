// Builds elements. A string is always a text node, so nothing that a user wrote can become markup.

const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zm8 0h4v16h-4z",
  back: "M16 5v14l-9-7z",
  forward: "M8 5v14l9-7z",
  previous: "M5 5h2.5v14H5zm14 0v14l-10-7z",
  next: "M16.5 5H19v14h-2.5zM5 5v14l10-7z",
  expand: "M4 4h6v2H6v4H4zm10 0h6v6h-2V6h-4zM4 14h2v4h4v2H4zm14 0h2v6h-6v-2h4z",
};

function build(element, classes, children) {
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `h("a.button", { href }, "text")`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, children);
}

export function svg(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** Isolated, so that a name written right to left cannot reorder what is around it. */
export const name = (text) => h("bdi.name", { title: text }, text);

export const decimal = new Intl.NumberFormat("en", { maximumFractionDigits: 2 }).format;
export const whole = (number) => decimal(Math.round(number) || 0);
/** An exact half is kept, as in the terminal: that is how a game shares a point. */
export const scored = (score) => (Math.abs(score % 1) === 0.5 ? decimal(score) : whole(score));
export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
export const ordinal = (rank) =>
  rank + { one: "st", two: "nd", few: "rd", other: "th" }[ORDINALS.select(rank)];
export const words = (key) => key.replace(/[_-]/g, " ");
export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const quiet = (...text) => h("p.quiet", text);
export const badge = (text, kind = text) => h("span.badge", { "data-kind": kind }, words(text));

export function setTitle(text) {
  document.title = `${text} · Fracas`;
}

/** Each column is [heading, cell of a row, classes]. */
export function table(columns, rows) {
  const line = (tag, content) =>
    h(
      "tr",
      columns.map((column) => h(tag + (column[2] ?? ""), content(column))),
    );
  return h(
    ".scrolls",
    h(
      "table",
      h(
        "thead",
        line("th", ([heading]) => heading),
      ),
      h(
        "tbody",
        rows.map((row) => line("td", ([, cell]) => cell(row))),
      ),
    ),
  );
}

/** `text` is a function. Browsers keep the clipboard from a plain HTTP site, such as a classroom's. */
export function copyButton(label, text) {
  const button = h("button", { type: "button", onclick: copy }, label);
  async function copy() {
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text());
    } else {
      const field = document.body.appendChild(h("textarea.unseen", text()));
      field.select();
      document.execCommand("copy");
      field.remove();
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1200);
  }
  return button;
}

export const command = (text) =>
  h(
    ".command",
    h("code", text),
    copyButton("Copy", () => text),
  );
