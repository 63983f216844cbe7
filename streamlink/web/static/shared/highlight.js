// Marks the mentions of one field of an article.

import { address } from "./addresses.js";
import { offers } from "./api.js";
import { html, linkOrText } from "./dom.js";
import { joined, percent } from "./format.js";

export const mentionClass = (mention) => `mention ${mention.entity ? mention.type : "nil"}`;

export function mentionLink(mention, words) {
  const { entity, nil, confidence } = mention;
  const meaning = entity ? [entity.title, entity.id] : [`${nil.name} (not in the KB)`, nil.cluster];
  const attributes = { class: mentionClass(mention), title: joined(...meaning, percent(confidence)) };
  if (!offers.database) return linkOrText(entity?.url, attributes, words);
  return html("a", { ...attributes, href: address("entity", meaning[1]) }, words);
}

/** Strings and marks, in order. Offsets count code points, where JavaScript counts UTF-16 units. */
export function highlighted(text, mentions, field, mark = mentionLink) {
  const points = Array.from(text);
  const slice = (start, end) => points.slice(start, end).join("");
  const nodes = [];
  let done = 0;
  for (const mention of mentions.filter((m) => m.field === field).sort((a, b) => a.start - b.start)) {
    if (mention.start < done) continue; // spans given by a publisher may overlap
    nodes.push(slice(done, mention.start), mark(mention, slice(mention.start, mention.end)));
    done = mention.end;
  }
  return [...nodes, slice(done)];
}

export const quotation = ({ text, start, end }) =>
  html("p", { class: "quotation" },
    highlighted(text, [{ start, end }], undefined, (_, words) => html("mark", {}, words)),
    text.length > 200 && /[\p{L}\p{N},]$/u.test(text) && " …");
