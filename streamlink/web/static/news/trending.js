import { address } from "../shared/addresses.js";
import { get } from "../shared/api.js";
import { empty, html, link, muted, note, panel } from "../shared/dom.js";
import { counted, kindOf, number, period } from "../shared/format.js";
import { articleItem, choices, columns, entityLink, headline, notInKb, storyItem } from "./parts.js";
import { sparkline } from "./timeline.js";

const WINDOWS = [["1", "Day"], ["3", "3 days"], ["7", "Week"]];

function trend(entity, latest, asOf, since) {
  const usual = entity.expected < 1 ? "usually under 1" : `usually ${number(Math.round(entity.expected))}`;
  return html("div", { class: "item trend" },
    html("div", {},
      html("h3", {}, entityLink(entity), " ", muted(kindOf(entity)), " ", notInKb(entity)),
      latest && html("p", { class: "lead" }, link(address("article", latest.id), headline(latest)))),
    sparkline(entity.timeline, asOf.slice(0, 10), since.slice(0, 10)),
    html("div", {}, html("b", {}, counted(entity.articles, "article")), note(usual)));
}

/** Of its newest articles, the one that is most about the entity. */
async function typicalArticle({ id }, since) {
  const { articles } = await get("articles", { entity: id, since, limit: 10 });
  const salience = (article) => article.entities.find((each) => each.id === id)?.salience ?? 0;
  return articles.sort((a, b) => salience(b) - salience(a))[0];
}

export async function trendingView({ query: { days = "1" } }) {
  const [{ as_of, since, entities }, { stories }, { articles }] = await Promise.all([
    get("trending", { days, limit: 15 }),
    get("stories", { sort: "size", min_articles: 2, limit: 5 }),
    get("articles", { limit: 5 }),
  ]);
  const typical = await Promise.all(entities.map((each) => typicalArticle(each, since)));
  const windows = choices(WINDOWS.map(([each, label]) => [label, address("trending", null, { days: each }), each === days]));
  const trends = entities.map((each, index) => trend(each, typical[index], as_of, since));
  return {
    title: "Trending",
    content: columns(
      panel("Trending", [since && muted(`more in the news than usual, ${period(since, as_of)}`), windows],
        trends.length ? trends : empty(as_of ? "Nothing stands out." : "The database has no dated article yet.")),
      [
        stories.length && panel("Biggest stories of the week", null, stories.map(storyItem)),
        articles.length && panel("Latest articles", null, articles.map((each) => articleItem(each))),
      ]),
  };
}
