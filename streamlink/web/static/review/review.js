// The emerging entities, one of them with its sentences, and what an editor can do with it.

import { headline, heading } from "../news/parts.js";
import { address } from "../shared/addresses.js";
import { get, getOne } from "../shared/api.js";
import { button, empty, html, link, muted, note, panel, problem } from "../shared/dom.js";
import { counted, date, joined, number, period, TYPES } from "../shared/format.js";
import { quotation } from "../shared/highlight.js";
import { decide, decisionItem } from "./decisions.js";
import { entityPicker, picker, searchField } from "./picker.js";

let filter = ""; // lasts while the editor goes from name to name

const summary = ({ type, articles }) => joined(TYPES[type], counted(articles, "article"));

const queueItem = (cluster, chosen) =>
  html("a", { class: "item", href: address("review", cluster.id), ...(cluster.id === chosen && { "aria-current": "true" }) },
    html("b", {}, cluster.name), note(summary(cluster)));

function evidence(cluster, entity, articles) {
  const ticked = new Set();
  const split = button("Split off the ticked", () => decide({ action: "split", cluster: cluster.id, articles: [...ticked] }));
  split.disabled = true;
  const item = (article) => {
    const box = html("input", { type: "checkbox", "aria-label": `About something else: ${headline(article)}` });
    box.addEventListener("change", () => {
      ticked[box.checked ? "add" : "delete"](article.id);
      split.disabled = !ticked.size;
    });
    const sentence = entity?.sentences.find((each) => each.article === article.id);
    return html("article", { class: "item" },
      html("header", {}, html("h3", {}, link(address("article", article.id), headline(article))), articles.length > 1 && box),
      note(article.published && date(article.published)),
      sentence && quotation(sentence));
  };
  return panel("Its sentences", articles.length > 1 && split,
    articles.length ? articles.map(item) : empty("The database has none of its articles yet."));
}

const asOption = (cluster) => ({
  id: cluster.id,
  title: cluster.name,
  page: address("review", cluster.id),
  description: joined(summary(cluster), period(cluster.first_seen, cluster.last_seen)),
});

function actions({ id, name }, next) {
  const act = (action, more) => decide({ action, cluster: id, ...more }, next);
  const others = async (q) => (await get("clusters", { q })).clusters.filter((each) => each.id !== id).map(asOption);
  const longestWord = name.split(/\s+/).reduce((a, b) => (b.length >= a.length ? b : a));
  const choice = (title, ...content) => html("div", { class: "item" }, html("h3", {}, title), content);
  return panel("What is it?", null,
    choice("A new entity", note("The KB gains it, under these names."),
      html("p", { class: "actions" }, button("Promote", () => act("promote"), { class: "primary" }))),
    choice("An entity that the KB has", entityPicker(name, null, (entity) => act("promote", { entity }))),
    choice("The same as another new name",
      picker("Another name", longestWord, others, "Merge into", (into) => act("merge", { into }))),
    choice("No entity", note("The name will no longer be marked in any article."),
      html("p", { class: "actions" }, button("Reject", () => act("reject")))));
}

async function details(id, next) {
  const [cluster, entity, { articles }] = await Promise.all([
    getOne("clusters", id),
    getOne("entities", id).catch(() => null),
    get("articles", { entity: id, limit: 10 }),
  ]);
  const related = entity?.related.slice(0, 6).map((each) => each.name).join("; ");
  return [
    heading(link(address("entity", cluster.id), cluster.name),
      note(joined(summary(cluster), period(cluster.first_seen, cluster.last_seen),
        cluster.aliases.length && `also ${cluster.aliases.join(", ")}`, related && `with ${related}`))),
    html("div", { class: "columns" }, evidence(cluster, entity, articles), actions(cluster, next)),
  ];
}

export async function reviewView({ id }) {
  const [{ clusters, total }, { decisions }] = await Promise.all([get("clusters", { q: filter }), get("decisions")]);
  const chosen = id || clusters[0]?.id;
  const following = clusters[clusters.findIndex((each) => each.id === chosen) + 1];
  const queue = html("nav", { class: "queue", "aria-label": "Emerging entities" });
  const field = searchField("Filter by name", filter, queue, async (q) => {
    const found = (await get("clusters", { q: (filter = q) })).clusters;
    return found.length ? found.map((each) => queueItem(each, chosen)) : empty("None.");
  });
  const [content] = await Promise.all([
    chosen && details(chosen, address("review", following?.id)).catch(problem),
    field.loaded,
  ]);
  requestAnimationFrame(() => {
    queue.scrollTop = (queue.querySelector("[aria-current]")?.offsetTop ?? 0) - queue.clientHeight / 3;
  });
  return {
    title: "Review",
    content: html("div", { class: "review" },
      panel("Emerging entities", [muted(number(total)), field.input], queue),
      html("div", { class: "stack" },
        content || empty("No name is waiting for review."),
        decisions.length && panel("Decisions", muted("newest first"), decisions.map(decisionItem)))),
  };
}
