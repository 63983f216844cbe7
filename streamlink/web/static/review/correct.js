// Corrects the link of a name in one article.

import { get } from "../shared/api.js";
import { button, html, panel, problem } from "../shared/dom.js";
import { decide, decisionItem } from "./decisions.js";
import { entityPicker } from "./picker.js";

export function corrections(article, mention) {
  const correct = (answer) => decide({ action: "correct", article: article.id, words: mention.text, ...answer });
  return [
    html("h4", {}, `Wrong? In this article, “${mention.text}” is`),
    entityPicker(mention.text, mention.entity_id, (entity) => correct({ entity })),
    html("p", { class: "actions" },
      mention.entity && button("Not in the KB", () => correct({})),
      button("Not a name", () => correct({ drop: true }))),
  ];
}

export async function correctionsOf(article) {
  try {
    const { decisions } = await get("decisions", { article: article.id });
    return decisions.length && panel("Corrections", null, decisions.map(decisionItem));
  } catch (error) {
    return problem(error);
  }
}
