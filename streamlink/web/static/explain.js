// The box that links pasted text and shows why each link was chosen.

import { explainText } from "./api.js";
import { byId, html, linkOrText, meter, muted } from "./dom.js";
import { joined, percent } from "./format.js";
import { highlighted, mentionClass } from "./highlight.js";

function feature([name, weight]) {
  const signed = `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(2)}`;
  const tone = weight < 0 ? "bad" : "good";
  return html("li", { class: `pill ${tone}` }, `${name.replaceAll("_", " ")} ${signed}`);
}

function choice({ title, id, score, features = {} }, chosen) {
  return html("div", { class: "item" },
    html("header", {}, html("span", {}, title, " ", muted(id)), html("b", {}, percent(score))),
    meter(score, chosen ? "good" : ""),
    html("ul", { class: "features" }, Object.entries(features).map(feature)));
}

function reasons({ text, type, confidence, entity, explanation }) {
  const verdict = entity ? linkOrText(entity.url, {}, entity.title) : "not in the KB";
  const searched = explanation.searched.map((name) => `“${name}”`).join(", ");
  return [
    html("h3", {}, `${text} → `, verdict),
    muted(joined(type, `${percent(confidence)} confident`, searched && `looked up as ${searched}`)),
    ...explanation.candidates.map((candidate) => choice(candidate, candidate.id === entity?.id)),
    choice({ title: "Something that the KB lacks", score: explanation.nil_score }, !entity),
  ];
}

function mentionButton(mention, words) {
  const button = html("button", { type: "button", class: mentionClass(mention) }, words);
  button.addEventListener("click", () => {
    for (const other of byId("linked").querySelectorAll("button")) {
      other.setAttribute("aria-pressed", other === button);
    }
    byId("reasons").replaceChildren(...reasons(mention));
  });
  return button;
}

function showRecord(text, { mentions, skipped }) {
  const hint = mentions.length ? "Choose a name to see why." : "No names were found.";
  byId("linked").replaceChildren(
    html("p", { class: "passage" }, highlighted(text, mentions, "text", mentionButton)),
    html("p", { class: "muted" }, skipped ? `Skipped: ${skipped}` : hint),
  );
  byId("linked").querySelector("button")?.click();
}

async function linkPastedText(event) {
  event.preventDefault();
  const text = byId("text").value;
  byId("reasons").replaceChildren();
  try {
    showRecord(text, await explainText(text));
  } catch (error) {
    byId("linked").replaceChildren(html("p", { class: "problem" }, error.message));
  }
}

export function startExplainBox() {
  byId("box").addEventListener("submit", linkPastedText);
  byId("text").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("box").requestSubmit();
  });
}
