// Sends an editor's decisions, and lists them with a way to undo each.

import { address, redraw, redrawIfChanged } from "../shared/addresses.js";
import { offers, post } from "../shared/api.js";
import { button, byId, html, link, note, problem, replace } from "../shared/dom.js";
import { counted, date } from "../shared/format.js";

function wording({ action, name, articles, target, target_name }) {
  const other = link(address("entity", target), target_name ?? "another cluster");
  const meaning = { nil: "something that the KB lacks", drop: "no name" }[target] ?? other;
  const rest = {
    merge: ["is merged into ", other],
    split: [`gave ${counted(articles.length, "article")} to `, other],
    reject: "is rejected",
    promote: ["is now the entity ", other],
    ignore: "is never a name",
    correct: ["in ", link(address("article", articles[0]), "one article"), " is ", meaning],
  }[action];
  return [`“${name}” `, rest, "."];
}

function notify(...content) {
  const dismiss = button("×", () => (byId("notice").hidden = true), { class: "close", "aria-label": "Dismiss" });
  replace(byId("notice"), content, dismiss);
  byId("notice").hidden = false;
}

// In a group, a worker and then the sink must act before the database shows a decision.
const SECONDS_TO_LOOK_AGAIN = [1, 2, 4, 7, 11, 16, 23, 32];

let isBusy = false;

/** Says what came of it, then draws the page again, or goes to the address `next`. */
export async function decide(request, next) {
  if (isBusy) return;
  isBusy = true;
  notify(html("p", {}, "Saving …"));
  try {
    const { decision, notes } = await post("decisions", request);
    const isUndone = request.action === "undo";
    notify(html("div", {}, html("p", {}, isUndone && "Undone: ", wording(decision)), notes.map(note)),
      !isUndone && undoButton(decision));
    if (next && next !== location.hash) location.hash = next;
    else redraw();
    if (offers.source !== "group") return;
    for (const seconds of SECONDS_TO_LOOK_AGAIN) setTimeout(redrawIfChanged, 1000 * seconds);
  } catch (error) {
    notify(problem(error));
  } finally {
    isBusy = false;
  }
}

const undoButton = ({ number }) => button("Undo", () => decide({ action: "undo", number }));

export const decisionItem = (decision) =>
  html("div", { class: "item decision" },
    html("header", {}, html("div", {}, html("p", {}, wording(decision)), note(date(decision.made))), undoButton(decision)));
