// The box that links pasted text.

import { post } from "../shared/api.js";
import { withCard } from "../shared/card.js";
import { byId, html, note, problem, replace } from "../shared/dom.js";
import { highlighted } from "../shared/highlight.js";
import { reasons } from "./reasons.js";

function showRecord(text, { mentions, skipped }) {
  const hint = mentions.length ? "Choose a name to see why." : "No names were found.";
  replace(byId("linked"),
    note(skipped ? `Skipped: ${skipped}` : hint),
    html("div", { class: "annotated" },
      html("p", { class: "passage" }, highlighted(text, mentions, "text", withCard(reasons)))));
  // Opens the first name's card, except on a narrow screen, where it would cover the text.
  if (matchMedia("(min-width: 981px)").matches) byId("linked").querySelector(".mention")?.click();
}

async function linkPastedText(event) {
  event.preventDefault();
  const text = byId("text").value;
  try {
    showRecord(text, await post("link?explain=true", { text }));
  } catch (error) {
    replace(byId("linked"), problem(error));
  }
}

export function startExplainBox() {
  byId("box").addEventListener("submit", linkPastedText);
  byId("text").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("box").requestSubmit();
  });
}
