// The live feed, the emerging clusters and the dead letters.

import { address } from "../shared/addresses.js";
import { offers } from "../shared/api.js";
import { byId, facts, html, link, linkOrText, muted, note, showList } from "../shared/dom.js";
import { counted, date, joined, TYPES } from "../shared/format.js";
import { highlighted, mentionLink, quotation } from "../shared/highlight.js";

const articleLink = ({ id, url }, words) =>
  offers.database ? link(address("article", id), words) : linkOrText(url, {}, words);

function article({ id, published, url, title, text, mentions, further, remarks }) {
  const names = further.map((mention) => [mentionLink(mention, mention.text), " "]);
  return html("article", { class: "item" },
    muted(published && `${date(published)} · `, articleLink({ id, url }, id)),
    title && html("h3", { class: "passage" }, highlighted(title, mentions, "title")),
    text && html("p", { class: "passage" }, highlighted(text, mentions, "text")),
    names.length && html("p", { class: "passage" }, text && muted("Also: "), names),
    note(joined(...remarks)));
}

/** With no page to go to, the headline unfolds the start of the article. */
function example({ id, headline, url, published, opening, sentence }) {
  const heading = articleLink({ id, url }, headline ?? id);
  const unfolds = opening && !heading.href;
  return html("li", {},
    unfolds ? html("details", {}, html("summary", {}, heading), note(opening)) : heading,
    note(published && date(published)),
    sentence && quotation(sentence));
}

function cluster({ id, name, aliases, type, articles, first_seen, related, examples }) {
  const count = html("span", { class: articles > 1 ? "pill warn" : "pill" }, counted(articles, "article"));
  const page = offers.database && link(address(offers.editing ? "review" : "entity", id), name);
  return html("article", { class: "item" },
    html("header", {}, html("h3", { title: id }, page || name), count),
    note(joined(TYPES[type], aliases.length && `also ${aliases.join(", ")}`,
      first_seen && `since ${date(first_seen)}`)),
    note(related.length && `with ${related.join(", ")}`),
    html("ul", { class: "examples" }, examples.map(example)));
}

function deadLetter({ kind, reason, rejected_at, embargoed_until, origin, key, size }) {
  return html("details", { class: "item" },
    html("summary", {},
      html("span", { class: "payload" }, key ?? "no key"),
      html("span", { class: kind === "embargoed" ? "pill" : "pill bad" }, kind)),
    facts([
      ["Why", [reason, embargoed_until && ` Until ${date(embargoed_until)}.`]],
      ["Key", key],
      ["Rejected", date(rejected_at)],
      ["Origin", `${origin.topic}, partition ${origin.partition}, offset ${origin.offset}`],
      ["Size", size !== null && counted(size, "byte")],
      ["Exact reason", html("code", {}, "streamlink dead-letters list --all")],
    ]));
}

const isPaused = () => byId("pause").getAttribute("aria-pressed") === "true";

export function startPauseButton() {
  byId("pause").addEventListener("click", () => {
    byId("pause").setAttribute("aria-pressed", !isPaused());
    byId("pause").textContent = isPaused() ? "Resume" : "Pause";
  });
}

export function showFeed({ feed, clusters, dead_letters }) {
  if (isPaused()) return;
  showList(byId("feed"), feed, article, "No article to show.");
  showList(byId("clusters"), clusters, cluster, "None yet.");
  showList(byId("dead-letters"), dead_letters, deadLetter, "None.");
}
