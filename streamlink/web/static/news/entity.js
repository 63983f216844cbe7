import { address } from "../shared/addresses.js";
import { describe, get, getOne, offers } from "../shared/api.js";
import { facts, html, link, linkOrText, muted, panel } from "../shared/dom.js";
import { counted, date, dayAfter, kindOf, period } from "../shared/format.js";
import { articleItem, choices, columns, heading, notInKb, paged, ranking, site, storyItem } from "./parts.js";
import { barChart, spanName } from "./timeline.js";

const written = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

function about({ id, qid, url, ids, aliases, attributes, articles, mentions, first, last }) {
  const attribute = ([name, value]) => [name, [value].flat().map(written).join(", ")];
  return html("div", { class: "padded" }, facts([
    ["named", `${counted(mentions, "time")} in ${counted(articles, "article")}`],
    ["in the news", period(first, last)],
    ["also called", aliases.join(", ")],
    ...Object.entries(attributes).map(attribute),
    ["id", [...new Set([id, qid, ...ids])].filter(Boolean).join(", ")],
    ["page", url && linkOrText(url, {}, site(url) || url)],
  ]));
}

function rangeName({ since, until }) {
  if (since && until) return spanName({ since, until });
  return since ? `since ${date(since)}` : until && `before ${date(until)}`;
}

function overTime({ id, timeline, last }, range) {
  const addressOf = ({ since, until }) => address("entity", id, { since, until });
  const lastDays = (days) => ({ since: dayAfter(last, 1 - days), until: dayAfter(last, 1) });
  const ranges = [["Last week", lastDays(7)], ["Last month", lastDays(30)], ["All", {}]];
  const options = ranges.map(([label, each]) => [label, addressOf(each), addressOf(each) === addressOf(range)]);
  return panel("Mentions over time", choices(options), barChart(timeline, range, addressOf));
}

export async function entityView({ id, query: { since, until } }) {
  const range = { since, until };
  const [whole, inRange, page] = await Promise.all([
    getOne("entities", id),
    (since || until) && getOne("entities", id, range),
    get("articles", { entity: id, ...range }),
  ]);
  const description = (await describe([whole.id])).get(whole.id)?.description;
  const { related, stories, sentences } = inRange || whole;
  const quoted = (article) => articleItem(article, sentences.find((each) => each.article === article.id));
  const longStories = stories.filter((story) => story.articles > 1).slice(0, 4);
  const scope = muted(rangeName(range));
  return {
    title: whole.name,
    content: [
      heading(
        [whole.name, kindOf(whole) && html("span", { class: "pill" }, kindOf(whole)), notInKb(whole)],
        description && html("p", {}, description),
        offers.editing && whole.nil && html("p", {}, link(address("review", whole.id), "Review this name"))),
      columns(
        [
          whole.timeline.length && overTime(whole, range),
          longStories.length && panel("Stories", scope.cloneNode(true), longStories.map(storyItem)),
          panel("Articles", scope.cloneNode(true),
            paged("articles", { entity: whole.id, ...range }, page, quoted, "None in these days.")),
        ],
        [
          panel("About", null, about(whole)),
          panel("Named with", muted(rangeName(range) || "articles in common"), ranking(related.slice(0, 15))),
        ]),
    ],
  };
}
