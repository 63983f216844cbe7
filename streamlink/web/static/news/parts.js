// What the news pages share: entities, articles and stories as they appear in lists.

import { address } from "../shared/addresses.js";
import { get } from "../shared/api.js";
import { button, empty, html, link, meter, muted, note, problem } from "../shared/dom.js";
import { counted, date, joined, kindOf, number, period } from "../shared/format.js";
import { quotation } from "../shared/highlight.js";

// The type comes from the name as it was written: MISC for "French", and LOC for a club called "Paris".
const TYPE_OF_KIND = { country: "LOC", "political party": "ORG", "sports team": "ORG", company: "ORG" };
const hue = (entity) => (entity.nil ? "nil" : (TYPE_OF_KIND[entity.kind] ?? entity.type));

export const entityLink = (entity, kind = "name") =>
  html("a", { class: `${kind} ${hue(entity)}`, href: address("entity", entity.id) }, entity.name);

export const notInKb = (entity) => entity.nil && html("span", { class: "pill warn" }, "not in the KB");

const chips = (entities) => html("p", { class: "chips" }, entities.slice(0, 6).map((each) => entityLink(each, "chip")));

/** A record has no title or text unless it was linked with --include-text. */
export function headline({ id, title, lead, entities = [] }) {
  const opening = lead && (lead.length > 110 ? `${lead.slice(0, 110).replace(/\s\S*$/, "")} …` : lead);
  return title || opening || entities.slice(0, 3).map((each) => each.name).join(", ") || id;
}

export function site(url) {
  return URL.canParse(url ?? "") ? new URL(url).hostname.replace(/^www\./, "") : null;
}

export function articleItem(article, sentence) {
  const { id, published, url, title, lead, duplicate_of, entities } = article;
  return html("article", { class: "item" },
    note(joined(published && date(published), site(url), duplicate_of && "a copy", !title && !lead && id)),
    html("h3", {}, link(address("article", id), headline(article))),
    sentence && sentence.text !== title ? quotation(sentence) : title && lead && html("p", { class: "lead" }, lead),
    chips(entities));
}

export const storyItem = (story) =>
  html("article", { class: "item" },
    note(joined(period(story.first, story.last), counted(story.articles, "article"))),
    html("h3", {}, link(address("story", story.id), headline(story))),
    chips(story.entities));

/** Entities with a bar each, for the number that `measure` gives. */
export function ranking(entities, measure = (each) => each.articles, written = number, most = null) {
  most ??= Math.max(...entities.map(measure));
  if (!entities.length) return empty("None.");
  return html("ul", { class: "ranking" }, entities.map((each) =>
    html("li", {},
      html("span", {}, entityLink(each), " ", muted(kindOf(each))),
      meter(measure(each) / most),
      muted(written(measure(each))))));
}

const fetchers = new WeakMap(); // by the footer of a list that has more

export const itemCount = (view) => view.querySelectorAll("article.item").length;

/** Fetches further pages of the view's list, until the view has `count` items or a fetch fails. */
export async function extendTo(view, count) {
  while (itemCount(view) < count && (await fetchers.get(view.querySelector(".more"))?.()));
}

/** The items of `page`, and a button that fetches the next page of the same query. */
export function paged(name, query, page, draw, whenEmpty) {
  const fetchMore = async () => {
    more.disabled = true;
    try {
      const next = await get(name, { ...query, cursor: page.next });
      footer.replaceWith(...[paged(name, query, next, draw)].flat(2).filter(Boolean));
      return true;
    } catch (error) {
      footer.replaceChildren(problem(error), more);
      more.disabled = false;
      return false;
    }
  };
  const more = button("Show more", fetchMore);
  const footer = html("div", { class: "item more" }, more);
  fetchers.set(footer, fetchMore);
  if (!page[name].length) return whenEmpty && empty(whenEmpty);
  return [page[name].map((each) => draw(each)), page.next && footer];
}

/** Links that differ in their query. `options` are [label, address, whether it is the current one]. */
export const choices = (options) =>
  html("nav", { class: "choices" }, options.map(([label, href, isCurrent]) =>
    html("a", { href, ...(isCurrent && { "aria-current": "true" }) }, label)));

export const columns = (main, side) =>
  html("div", { class: "columns" }, html("div", { class: "stack" }, main), html("div", { class: "stack" }, side));

export const heading = (title, ...below) =>
  html("header", { class: "heading" }, html("h2", {}, title), ...below);
