// A search field whose results each have a button.

import { get } from "../shared/api.js";
import { button, html, link, linkOrText, muted, note, problem, replace } from "../shared/dom.js";

const TYPING_MS = 200;

/** Calls `search` now and whenever the typing stops, and shows only the newest answer. */
export function searchField(label, text, results, search) {
  const input = html("input", { type: "search", value: text, "aria-label": label, placeholder: label });
  let timer;
  const update = async () => {
    const asked = input.value;
    const nodes = await search(asked.trim()).catch(problem);
    if (asked === input.value) replace(results, nodes);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_MS);
  });
  return { input, loaded: update() };
}

/** `find` gives options with an `id`, a `title`, and perhaps a `page` or `url`, a `kind` and `description`. */
export function picker(label, text, find, verb, choose) {
  const option = ({ id, title, page, url, kind, description }) =>
    html("li", {},
      html("div", {}, page ? link(page, title) : linkOrText(url, { title: id }, title), " ", muted(kind), note(description)),
      button(verb, () => choose(id), { "aria-label": `${verb}: ${title}` }));
  const results = html("ul", { class: "options" });
  const { input } = searchField(label, text, results, async (q) => {
    const options = q ? await find(q) : [];
    return options.length ? options.slice(0, 5).map(option) : note("Nothing else has this name. Try another.");
  });
  return html("div", { class: "picker" }, input, results);
}

export function entityPicker(text, except, choose) {
  const find = async (q) => (await get("kb", { q })).entities.filter((each) => each.id !== except);
  return picker("An entity's name or id", text, find, "Link", choose);
}
