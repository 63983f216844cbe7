import { argument } from "../explain/reasons.js";
import { corrections, correctionsOf } from "../review/correct.js";
import { address } from "../shared/addresses.js";
import { describe, getOne, offers, post } from "../shared/api.js";
import { withCard } from "../shared/card.js";
import { button, html, link, linkOrText, muted, note, panel, problem, replace } from "../shared/dom.js";
import { date, joined, kindOf, percent } from "../shared/format.js";
import { highlighted } from "../shared/highlight.js";
import { columns, entityLink, headline, notInKb, ranking, site } from "./parts.js";

/** Reasons are not stored, so the text is linked again. They count only if the link is the same. */
async function why({ id, title, text, published }, mention) {
  const { mentions } = await post("link?explain=true", { id, title, text, published });
  const again = mentions.find((each) => ["field", "start", "end"].every((key) => each[key] === mention[key]));
  if (again && again.entity?.id === mention.entity?.id) return argument(again);
  return note("The text alone does not give this answer. It came from earlier articles, an editor or another KB.");
}

function whyButton(article, mention) {
  const place = html("div", { class: "why" });
  place.append(button("Why?", async () => replace(place, await why(article, mention).catch(problem))));
  return place;
}

function mentionCard(article, mention) {
  const { named } = mention;
  const description = html("p");
  if (!named.nil) describe([named.id]).then((known) => replace(description, known.get(named.id)?.description));
  return [
    html("h3", {}, entityLink(named), " ", notInKb(named)),
    note(joined(kindOf(named), `${percent(mention.confidence)} confident`)),
    description,
    article.text && whyButton(article, mention),
    offers.editing && corrections(article, mention),
  ];
}

function body(article) {
  const { id, title, text, published, url, story, duplicate_of } = article;
  const byId = new Map(article.entities.map((each) => [each.id, each]));
  const mentions = article.mentions.map((mention) => {
    const named = byId.get(mention.entity_id);
    return { ...mention, named, entity: named.nil ? null : named };
  });
  const mark = withCard((mention) => mentionCard(article, mention));
  const details = [
    published && date(published),
    url ? linkOrText(url, {}, site(url) || url) : id,
    story && link(address("story", story), "Its story"),
    duplicate_of && link(address("article", duplicate_of), "A copy of an earlier article"),
  ];
  return html("div", { class: "annotated" },
    html("h2", {}, title ? highlighted(title, mentions, "title", mark) : id),
    html("p", { class: "details muted" }, details.filter(Boolean).map((each) => html("span", {}, each))),
    text === null
      ? [note("The database has only this article's names. Link with --include-text to keep the text."),
        html("p", { class: "passage" }, mentions.map((each) => [mark(each, each.text), " "]))]
      : html("p", { class: "passage" }, highlighted(text, mentions, "text", mark)));
}

export async function articleView({ id }) {
  const article = await getOne("articles", id);
  return {
    title: headline(article),
    content: html("div", { class: "reader" }, columns(
      html("article", { class: "panel padded" }, body(article)),
      [
        offers.editing && (await correctionsOf(article)),
        panel("What it is about", muted("salience"), ranking(article.entities.slice(0, 15), (each) => each.salience, percent, 1)),
      ])),
  };
}
