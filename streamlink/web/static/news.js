// The live feed, the emerging clusters and the dead letters.

import { byId, html, linkOrText, muted, showList } from "./dom.js";
import { counted, date, joined } from "./format.js";
import { highlighted, mentionLink } from "./highlight.js";

const TYPES = { PER: "person", ORG: "organisation", LOC: "place", MISC: "other" };
const line = (text) => text && html("p", { class: "muted" }, text);

function article({ id, published, url, title, text, mentions, further, remarks }) {
  const names = further.flatMap((mention) => [mentionLink(mention, mention.text), " "]);
  return html("article", { class: "item" },
    muted(published && `${date(published)} · `, linkOrText(url, {}, id)),
    title && html("h3", { class: "passage" }, highlighted(title, mentions, "title")),
    text && html("p", { class: "passage" }, highlighted(text, mentions, "text")),
    names.length && html("p", { class: "passage" }, text && muted("Also: "), names),
    line(joined(...remarks)));
}

function example({ id, headline, url }) {
  return html("li", { title: id }, linkOrText(url, {}, headline || id));
}

function cluster({ id, name, aliases, type, articles, first_seen, related, examples }) {
  const count = html("span", { class: articles > 1 ? "pill warn" : "pill" }, counted(articles, "article"));
  return html("article", { class: "item" },
    html("header", {}, html("h3", { title: id }, name), count),
    line(joined(TYPES[type], aliases.length && `also ${aliases.join(", ")}`,
      first_seen && `since ${date(first_seen)}`)),
    line(related.length && `with ${related.join(", ")}`),
    html("ul", { class: "examples" }, examples.map(example)));
}

function deadLetter({ kind, reason, rejected_at, embargoed_until, origin, key, size }) {
  const place = `partition ${origin.partition}, offset ${origin.offset}`;
  return html("article", { class: "item" },
    html("header", {},
      muted(joined(date(rejected_at), place)),
      html("span", { class: kind === "embargoed" ? "pill" : "pill bad" }, kind)),
    html("p", {}, reason, embargoed_until && ` Until ${date(embargoed_until)}.`),
    html("p", { class: "payload" }, joined(key ?? "no key", size !== null && counted(size, "byte"))));
}

const isPaused = () => byId("pause").getAttribute("aria-pressed") === "true";

export function startPauseButton() {
  byId("pause").addEventListener("click", () => {
    byId("pause").setAttribute("aria-pressed", !isPaused());
    byId("pause").textContent = isPaused() ? "Resume" : "Pause";
  });
}

export function showNews({ feed, clusters, dead_letters }) {
  if (!isPaused()) showList(byId("feed"), feed, article, "No article to show.");
  showList(byId("clusters"), clusters, cluster, "None yet.");
  showList(byId("dead-letters"), dead_letters, deadLetter, "None.");
}
