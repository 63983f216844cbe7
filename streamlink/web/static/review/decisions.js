// Sends an editor's decisions, and lists them with a way to undo each.

import { address, redraw } from "../shared/addresses.js";
import { getOne, offers, post } from "../shared/api.js";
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

/** In a group, a worker and then the sink must act before the database shows a decision. */
async function redrawOnceChanged(read, before) {
  const place = location.hash;
  for (let tries = 0; tries < 30 && location.hash === place; tries++) {
    if ((await read()) !== before) return location.hash === place && redraw();
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

function readerOf({ article, cluster }) {
  const [path, id] = article ? ["articles", article] : ["entities", cluster];
  return () => getOne(path, id).then(JSON.stringify, (error) => error.message);
}

let isBusy = false;

/** Says what came of it, then draws the page again, or goes to the address `next`. */
export async function decide(request, { next, about = request } = {}) {
  if (isBusy) return;
  isBusy = true;
  notify(html("p", {}, "Saving …"));
  const read = offers.source === "group" && readerOf(about);
  try {
    const before = read && (await read());
    const { decision, notes } = await post("decisions", request);
    const isUndone = request.action === "undo";
    notify(html("div", {}, html("p", {}, isUndone && "Undone: ", wording(decision)), notes.map(note)),
      !isUndone && undoButton(decision));
    if (next && next !== location.hash) location.hash = next;
    else redraw();
    if (read) redrawOnceChanged(read, before);
  } catch (error) {
    notify(problem(error));
  } finally {
    isBusy = false;
  }
}

function undoButton({ number, action, subject, articles }) {
  const about = action === "correct" ? { article: articles[0] } : { cluster: subject };
  return button("Undo", () => decide({ action: "undo", number }, { about }));
}

export const decisionItem = (decision) =>
  html("div", { class: "item decision" },
    html("header", {}, html("div", {}, html("p", {}, wording(decision)), note(date(decision.made))), undoButton(decision)));
