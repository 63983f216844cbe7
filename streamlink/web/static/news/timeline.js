// Articles a day, as bars.

import { ceiling } from "../live/chart.js";
import { html } from "../shared/dom.js";
import { compact, counted, DAY, dayAfter, joined, period } from "../shared/format.js";

const MOST_BARS = 92;
const LEAST_DAYS = 14;

/** Equal spans of days up to `last`, the empty ones included. `until` is exclusive. */
function spans(timeline, first, last) {
  const age = (day) => Math.round((Date.parse(last) - Date.parse(day)) / DAY);
  const days = Math.max(age(first) + 1, LEAST_DAYS);
  const width = days <= MOST_BARS ? 1 : 7 * Math.ceil(days / MOST_BARS / 7);
  const newestFirst = Array.from({ length: Math.ceil(days / width) }, (_, index) => ({
    since: dayAfter(last, 1 - (index + 1) * width),
    until: dayAfter(last, 1 - index * width),
    articles: 0,
    mentions: 0,
  }));
  for (const { day, articles, mentions } of timeline) {
    const span = newestFirst[Math.floor(age(day) / width)];
    if (span) Object.assign(span, { articles: span.articles + articles, mentions: span.mentions + mentions });
  }
  return newestFirst.reverse();
}

export const spanName = ({ since, until }) => period(since, dayAfter(until, -1));

function bar(value, most, isDim) {
  const node = html("span", { class: isDim ? "dim" : "" });
  node.style.height = value ? `max(2px, ${(100 * value) / most}%)` : 0;
  return node;
}

export function sparkline(timeline, last, since) {
  const all = spans(timeline, dayAfter(last, -27), last);
  const most = Math.max(1, ...all.map((each) => each.articles));
  return html("span", { class: "sparkline", role: "img", "aria-label": "Articles on each of the last 28 days" },
    all.map((each) => bar(each.articles, most, each.since < since)));
}

/** Each bar links to `addressOf` its span. Those outside `chosen` are dimmed. */
export function barChart(timeline, chosen, addressOf) {
  const all = spans(timeline, timeline[0].day, timeline.at(-1).day);
  const most = 2 * ceiling(Math.max(1, ...all.map((each) => Math.ceil(each.mentions / 2))));
  const bars = all.map((span) => {
    if (!span.articles) return html("span");
    const label = joined(spanName(span), `${counted(span.mentions, "mention")} in ${counted(span.articles, "article")}`);
    const isOutside = span.until <= chosen.since || span.since >= chosen.until;
    return html("a", { href: addressOf(span), title: label, "aria-label": label }, bar(span.mentions, most, isOutside));
  });
  const labels = (kind, texts) => html("div", { class: `${kind} muted` }, texts.map((text) => html("span", {}, text)));
  const days = [all[0].since, all[all.length >> 1].since, timeline.at(-1).day];
  return html("div", { class: "timeline" },
    labels("levels", [most, most / 2, 0].map(compact)),
    html("div", { class: "bars" }, bars),
    labels("days", days.map((day) => period(day, day))));
}
