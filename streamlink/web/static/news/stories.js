import { address } from "../shared/addresses.js";
import { get, getOne } from "../shared/api.js";
import { html, note, panel } from "../shared/dom.js";
import { counted, joined, period } from "../shared/format.js";
import { articleItem, choices, columns, heading, headline, paged, ranking, storyItem } from "./parts.js";

const ORDERS = [["latest", "Latest"], ["size", "Biggest of the week"]];

export async function storiesView({ query: { sort = "latest" } }) {
  const query = { sort, min_articles: 2 };
  const orders = choices(ORDERS.map(([each, label]) => [label, address("stories", null, { sort: each }), each === sort]));
  const list = paged("stories", query, await get("stories", query), storyItem, "No story has two articles yet.");
  return { title: "Stories", content: html("div", { class: "narrow" }, panel("Stories", orders, list)) };
}

export async function storyView({ id }) {
  const story = await getOne("stories", id);
  return {
    title: headline(story),
    content: [
      heading(headline(story), note(joined("Story", counted(story.article_count, "article"), period(story.first, story.last)))),
      columns(
        panel("Articles", null, paged("articles", { story: story.id }, story, articleItem)),
        panel("Named in the story", null, ranking(story.entities))),
    ],
  };
}
