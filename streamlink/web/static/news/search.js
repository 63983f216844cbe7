import { get } from "../shared/api.js";
import { byId, empty, html, muted, panel } from "../shared/dom.js";
import { counted, kindOf } from "../shared/format.js";
import { entityLink, notInKb } from "./parts.js";

const result = (entity) =>
  html("div", { class: "item" },
    html("header", {},
      html("h3", {}, entityLink(entity), " ", muted(kindOf(entity)), " ", notInKb(entity)),
      muted(counted(entity.articles, "article"))));

export async function searchView({ query: { q = "" } }) {
  if (document.activeElement !== byId("query")) byId("query").value = q;
  const { entities } = q ? await get("entities", { q, limit: 50 }) : { entities: [] };
  const results = entities.length ? entities.map(result) : empty("No entity in the news has such a name.");
  return { title: q || "Search", content: html("div", { class: "narrow" }, panel(`Entities for “${q}”`, null, results)) };
}
