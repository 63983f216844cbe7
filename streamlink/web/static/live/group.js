// The group's health, figures, charts and partitions.

import { Chart } from "./chart.js";
import { byId, html, meter, showList } from "../shared/dom.js";
import { counted, duration, number } from "../shared/format.js";

// Workers commit every second or so, so a few seconds of lag are no backlog.
const BEHIND_SECONDS = 10;

const lagChart = new Chart(byId("lag-chart"), "Lag over time", ["lag"]);
const rateChart = new Chart(byId("rate-chart"), "Throughput over time", ["linked", "arriving"]);

/** The group's state in a few words, and their tone. */
export function groupHealth(lag) {
  if (!lag.workers.length) return ["No workers", "bad"];
  if (lag.state !== "Stable") return ["Rebalancing", "warn"];
  if (lag.lag_seconds < BEHIND_SECONDS) return ["Keeping up", "good"];
  if (lag.catch_up_seconds !== null) return ["Catching up", "warn"];
  return [lag.linked_per_second === 0 ? "Stalled" : "Falling behind", "bad"];
}

function tile(id, value, note, tone = "") {
  Object.assign(byId(id), { textContent: value, className: tone });
  byId(`${id}-note`).textContent = note;
}

function outlook({ lag, lag_seconds, catch_up_seconds }) {
  if (lag_seconds < BEHIND_SECONDS) return "articles waiting";
  return catch_up_seconds === null ? "not shrinking" : `clear in about ${duration(catch_up_seconds)}`;
}

function showTiles(lag, news) {
  const tone = lag.lag_seconds < BEHIND_SECONDS ? "" : groupHealth(lag)[1];
  const oldest = lag.partitions.find((each) => each.lag && each.lag_seconds === lag.lag_seconds);
  const rate = (value) => (value === null ? "–" : number(value));
  tile("lag", number(lag.lag), outlook(lag), tone);
  tile("age", duration(lag.lag_seconds), oldest ? `on partition ${oldest.partition}` : "nothing waits", tone);
  tile("rate", rate(lag.linked_per_second), `${rate(lag.arriving_per_second)} arriving`);
  const partitions = counted(lag.partitions.length, "partition");
  tile("workers", number(lag.workers.length), `for ${partitions}`, lag.workers.length ? "" : "bad");
  tile("dead", number(news.dead_letter_count), "on their topic");
}

function partitionCells({ partition, lag, lag_seconds }, most) {
  const tone = lag_seconds < BEHIND_SECONDS ? "" : "warn";
  const cells = [String(partition), meter(lag / most, tone), number(lag), duration(lag_seconds)];
  return cells.map((cell) => html("td", {}, cell));
}

function workerRows({ name, host }, partitions, most) {
  const label = name?.replace(/^streamlink-/, "") ?? "no worker";
  const span = Math.max(partitions.length, 1);
  const heading = html("th", { rowspan: span, title: host ?? "", class: name ? "" : "bad" }, label);
  const rows = partitions.map((each) => partitionCells(each, most));
  if (!rows.length) rows.push(html("td", { colspan: 4, class: "muted" }, "no partition"));
  return html("tbody", {}, rows.map((cells, row) => html("tr", {}, !row && heading, cells)));
}

function partitionTable({ workers, partitions }) {
  const most = Math.max(20, ...partitions.map((each) => each.lag));
  const owns = (worker, each) => worker.partitions.includes(each.partition);
  const orphans = partitions.filter((each) => !workers.some((worker) => owns(worker, each)));
  const headings = ["Worker", "Partition", "", "Lag", "Oldest"];
  return html("table", {},
    html("thead", {}, html("tr", {}, headings.map((heading) => html("th", {}, heading)))),
    orphans.length && workerRows({}, orphans, most),
    workers.map((w) => workerRows(w, partitions.filter((each) => owns(w, each)), most)));
}

export function showGroup({ lag, history, news }) {
  showTiles(lag, news);
  lagChart.show(history);
  rateChart.show(history);
  const { workers, partitions } = lag;
  showList(byId("partitions"), [{ workers, partitions }], partitionTable);
}
