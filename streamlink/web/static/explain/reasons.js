// Why a name was linked as it was: the winner against the runner-up, then every answer's share.

import { describe } from "../shared/api.js";
import { html, linkOrText, meter, note, replace } from "../shared/dom.js";
import { joined, percentages, TYPES } from "../shared/format.js";

const NIL = { id: null, title: "Something that the KB lacks" };
const OTHER = { title: "Some other entity of the KB" };

/** The listed candidates and NIL leave a rest, for the entities that are not listed. */
function answers({ candidates, nil_score }) {
  const listed = [...candidates, { ...NIL, score: nil_score }].sort((a, b) => b.score - a.score);
  const all = [...listed, { ...OTHER, score: Math.max(listed.reduce((rest, each) => rest - each.score, 1), 0) }];
  const whole = percentages(all.map((each) => each.score));
  return all.map((each, index) => ({ ...each, percent: whole[index] }));
}

function answer({ id, title, percent }, known, isChosen) {
  return html("li", {},
    html("header", {}, linkOrText(known?.url, { title: id ?? "" }, title), html("b", {}, `${percent}%`)),
    meter(percent / 100, isChosen ? "good" : ""),
    note(known?.description));
}

export function argument({ entity, explanation: { contest, candidates, nil_score } }) {
  const sentences = (heading, list) =>
    [html("h4", {}, heading), html("ul", { class: "reasons" }, list.map((text) => html("li", {}, text)))];
  if (!candidates.length && !entity) return sentences("Why", ["No entity of the KB goes by this name."]);
  if (!contest) {
    const values = Object.entries(candidates[0]?.features ?? {}); // a ranker of the papers has no sentences
    return values.length && sentences(`Features of ${candidates[0].title}`, values.map((pair) => pair.join(": ")));
  }
  if (contest.winner !== (entity?.id ?? null)) {
    return sentences("Why", ["Another name in the text, or an editor's decision, overruled these scores."]);
  }
  const rival = candidates.find((each) => each.id === contest.runner_up);
  const list = contest.reasons.map((reason) => reason.text);
  if (!entity && rival.score > nil_score) list.unshift("No candidate is likely enough to be linked.");
  if (!list.length) list.push("Many small signs add up, and none stands out.");
  return sentences(rival ? `Why not ${rival.title}` : "Why it is this entity, and not a new one", list);
}

export function reasons(mention) {
  const { text, type, entity, explanation } = mention;
  const [chosen, rival] = [entity?.id ?? null, explanation.contest?.runner_up];
  const shown = answers(explanation).filter(({ id, percent }) => percent || id === chosen || (id && id === rival));
  const list = html("ul", { class: "answers" });
  const draw = (known) => replace(list, shown.map((each) => answer(each, known.get(each.id), each.id === chosen)));
  draw(new Map());
  if (explanation.candidates.length) describe(explanation.candidates.map((each) => each.id)).then(draw);
  const searched = explanation.searched.map((name) => `“${name}”`).join(", ");
  return [
    html("h3", {}, `${text} → `, entity ? linkOrText(entity.url, {}, entity.title) : "not in the KB"),
    note(joined(TYPES[type], searched && `looked up as ${searched}`)),
    argument(mention),
    html("h4", {}, "How likely each answer is"),
    list,
  ];
}
