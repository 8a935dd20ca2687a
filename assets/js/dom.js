// Building the page. Strings only ever become text nodes, so no course or model text can become markup.

const ICONS = {
  accept: "M5 12.5l4.5 4.5L19 7.5",
  add: "M12 5v14M5 12h14",
  bank: "M4 5h16v5H4zM6 10v9h12v-9M10 14h4",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  flag: "M5 21V4h13l-3 4.5 3 4.5H5",
  history: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14.5h8",
  model: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  next: "M9 6l6 6-6 6",
  previous: "M15 6l-6 6 6 6",
  report: "M5 20v-8M12 20V5M19 20V9",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
  up: "M6 15l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
};

/** h("p.muted.small", { title: "…" }, child, …). The properties may be left out; so may any child. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  // Children first: a select takes its value only once it has options.
  fill(element, rest);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined) continue;
    if (name.includes("-")) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

export function fill(element, ...children) {
  const present = (child) => child !== null && child !== undefined && child !== false && child !== "";
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}

/** The text with each [start, end) in a <mark>. Positions count characters as Python does. */
export function marked(text, spans) {
  if (!spans.length) return [text];
  const characters = [...text];
  const slice = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    parts.push(slice(done, Math.max(start, done)), h("mark", slice(Math.max(start, done), end)));
    done = end;
  }
  return [...parts, slice(done)];
}

/** For work that would hold up the frame that she is waiting for. */
export const afterPaint = (action) => requestAnimationFrame(() => setTimeout(action));

export function debounce(action, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
