// Builds the page from nodes, never from markup, so that users' text stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

export function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const muted = (...children) => html("span", { class: "muted" }, ...children);

export const note = (text) => text && html("p", { class: "muted" }, text);

export const empty = (...children) => html("p", { class: "empty" }, ...children);

export const problem = (error) => html("p", { class: "problem", role: "alert" }, error.message);

export const link = (href, ...children) => html("a", { href }, ...children);

export const panel = (heading, controls, ...children) =>
  html("section", { class: "panel" }, html("header", {}, html("h2", {}, heading), controls), ...children);

export const facts = (rows) =>
  html("dl", { class: "facts" },
    rows.filter(([, value]) => value).map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));

export function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** A link if `url` is a web address; a feed or a KB could also hold `javascript:`. */
export function linkOrText(url, attributes, ...children) {
  if (!/^https?:\/\//i.test(url ?? "")) return html("span", attributes, ...children);
  return html("a", { ...attributes, href: url, target: "_blank", rel: "noreferrer" }, ...children);
}

export function meter(share, tone = "") {
  const bar = html("span");
  bar.style.width = `${100 * share}%`;
  return html("span", { class: `meter ${tone}` }, bar);
}

const drawn = new WeakMap();

/** Leaves unchanged items in place, which keeps the reader's scroll position and selection. */
export function showList(container, items, draw, whenEmpty) {
  const before = drawn.get(container) ?? new Map();
  const keyed = items.map((item) => [JSON.stringify(item), item]);
  const now = new Map(keyed.map(([key, item]) => [key, before.get(key) ?? draw(item)]));
  drawn.set(container, now);
  const nodes = now.size ? [...now.values()] : [empty(whenEmpty)];
  for (const child of [...container.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, place) => {
    const there = container.children[place] ?? null;
    if (there !== node) container.insertBefore(node, there);
  });
}
