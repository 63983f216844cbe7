// Asks the server for an overview every second, and hands each panel its part.

import { fetchOverview, hasToken, setToken, Unauthorised } from "./api.js";
import { byId } from "./dom.js";
import { startExplainBox } from "./explain.js";
import { joined } from "./format.js";
import { groupHealth, showGroup } from "./group.js";
import { showNews, startPauseButton } from "./news.js";

function showHealth([words, tone], problem) {
  if (byId("health").textContent !== words) byId("health").textContent = words;
  byId("health").className = `pill ${tone}`;
  document.title = `${words} · streamlink`;
  Object.assign(byId("problem"), { textContent: problem ?? "", hidden: !problem });
  document.body.classList.toggle("stale", Boolean(problem));
}

function health({ problem, lag, news }) {
  if (problem) return ["Out of date", "bad"];
  if (lag) return groupHealth(lag);
  return [news ? "Demo feed" : "No broker", ""];
}

function showOnly(panels) {
  for (const id of ["sign-in", "group", "news", "dead-panel", "explain"]) byId(id).hidden = !panels[id];
}

function show(overview) {
  const { kb, problem, lag, news } = overview;
  showOnly({ group: lag, news, "dead-panel": lag, explain: true });
  showHealth(health(overview), problem);
  byId("source").textContent = joined(lag && `group ${lag.group} on ${lag.topic}`, `KB ${kb}`);
  if (lag) showGroup(overview);
  if (news) showNews(news);
}

async function refresh() {
  try {
    show(await fetchOverview(byId("minutes").value));
  } catch (error) {
    if (!(error instanceof Unauthorised)) return showHealth(["Offline", "bad"], error.message);
    showOnly({ "sign-in": true });
    showHealth(["Signed out", ""], hasToken() ? "That token was refused." : null);
  }
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(byId("token").value.trim());
  refresh();
});
byId("minutes").addEventListener("change", refresh);
startPauseButton();
startExplainBox();

for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, document.hidden ? 10_000 : 1000));
}
