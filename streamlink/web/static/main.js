// Asks the server for an overview again and again, and hands each panel its part.

import { startExplainBox } from "./explain/box.js";
import { showFeed, startPauseButton } from "./live/feed.js";
import { groupHealth, showGroup } from "./live/group.js";
import { fixedView, showView, startRouter } from "./router.js";
import { get, offers, token } from "./shared/api.js";
import { byId } from "./shared/dom.js";
import { joined } from "./shared/format.js";
import { forgetRefusedToken, startSignIn } from "./shared/sign_in.js";

const PANELS = ["sign-in", "sign-out", "tabs", "search", "view", "group", "news", "dead-panel", "explain", "source"];
let overview = null; // the last one, or null while signed out

function showHealth([words, tone], problem) {
  if (byId("health").textContent !== words) byId("health").textContent = words ?? "";
  Object.assign(byId("health"), { className: `pill ${tone}`, hidden: !words });
  if (fixedView() === "live") document.title = `${words} · streamlink`;
  Object.assign(byId("problem"), { textContent: problem ?? "", hidden: !problem });
  document.body.classList.toggle("stale", Boolean(problem));
}

function health({ problem, lag, source, database }) {
  if (problem) return ["Out of date", "bad"];
  if (lag) return groupHealth(lag);
  return [{ group: "Connecting", demo: "Demo feed" }[source] ?? (database ? null : "No broker"), ""];
}

function showOnly(panels) {
  for (const id of PANELS) byId(id).hidden = !panels[id];
}

function show() {
  if (!overview) return;
  const { kb, problem, lag, news, database } = overview;
  const isLive = fixedView() === "live";
  showOnly({
    tabs: true, source: true, "sign-out": token(), search: database, view: !fixedView(),
    group: isLive && lag, news: isLive, "dead-panel": lag, explain: fixedView(),
  });
  showHealth(health(overview), problem);
  byId("source").textContent = joined(lag && `Group ${lag.group} on ${lag.topic}`, `KB ${kb}`);
  if (isLive && lag) showGroup(overview);
  if (isLive) showFeed(news);
}

async function refresh() {
  const sent = token();
  try {
    const before = overview && JSON.stringify(offers);
    overview = await get("overview", { minutes: byId("minutes").value });
    for (const name of ["source", "database", "editing"]) offers[name] = overview[name];
    show();
    if (JSON.stringify(offers) !== before) showView();
  } catch (error) {
    if (error.status !== 401) return showHealth(["Offline", "bad"], error.message);
    if (sent !== token()) return; // an answer from before the reader signed in
    if (sent) forgetRefusedToken();
    overview = null;
    showOnly({ "sign-in": true });
    showHealth(["Signed out", ""]);
  }
}

startSignIn(refresh);
startRouter(() => {
  show();
  if (fixedView() === "live") refresh();
});
startPauseButton();
startExplainBox();
byId("minutes").addEventListener("change", refresh);

for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, document.hidden ? 10_000 : 1000));
}
