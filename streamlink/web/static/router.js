// Shows the view that the address names, and keeps the tabs, the title and the scroll position.

import { apiView } from "./api_view.js";
import { articleView } from "./news/article.js";
import { entityView } from "./news/entity.js";
import { extendTo, itemCount } from "./news/parts.js";
import { searchView } from "./news/search.js";
import { storiesView, storyView } from "./news/stories.js";
import { trendingView } from "./news/trending.js";
import { reviewView } from "./review/review.js";
import { address, currentAddress } from "./shared/addresses.js";
import { offers } from "./shared/api.js";
import { byId, html, problem, replace } from "./shared/dom.js";

// `draw` gives a title and content. The two views without it are part of index.html.
const VIEWS = new Map(Object.entries({
  live: { tab: "Live", needs: "source" },
  trending: { tab: "Trending", needs: "database", draw: trendingView },
  stories: { tab: "Stories", needs: "database", draw: storiesView },
  review: { tab: "Review", needs: "editing", draw: reviewView },
  explain: { tab: "Explain" },
  api: { tab: "API", draw: apiView },
  search: { needs: "database", draw: searchView },
  entity: { needs: "database", draw: entityView },
  article: { needs: "database", draw: articleView },
  story: { needs: "database", draw: storyView },
}));
const OPTIONS = { source: "--broker", database: "--db", editing: "--edit" };

const isOffered = ({ needs }) => !needs || offers[needs];
const tabs = () => [...VIEWS].filter(([, view]) => view.tab && isOffered(view));

const currentView = () => currentAddress().view || tabs()[0][0];

/** The name of the view, if it is part of index.html. */
export function fixedView() {
  const view = VIEWS.get(currentView());
  return view && !view.draw && isOffered(view) ? currentView() : null;
}

async function drawn(view) {
  try {
    if (!view) throw new Error("There is no page at this address.");
    if (!isOffered(view)) throw new Error(`This page needs streamlink serve ${OPTIONS[view.needs]}.`);
    return view.draw ? await view.draw(currentAddress()) : { title: view.tab };
  } catch (error) {
    return { title: "Not available", content: problem(error) };
  }
}

let latest = 0;
let textAsDrawn = "";

/** How far the reader has scrolled, in a list that "Show more" may have made longer. */
const currentPlace = () => ({ scrollTop: scrollY, items: itemCount(byId("view")) });

export async function showView({ scrollTop = 0, items = 0 } = history.state ?? {}) {
  const [name, turn] = [currentView(), ++latest];
  replace(byId("tabs"), tabs().map(([each, { tab }]) =>
    html("a", { href: address(each), ...(each === name && { "aria-current": "page" }) }, tab)));
  byId("view").setAttribute("aria-busy", true);
  const { title, content } = await drawn(VIEWS.get(name));
  const fresh = html("div", {}, content);
  const text = ownText(fresh);
  await extendTo(fresh, items);
  if (turn !== latest) return; // the reader has moved on
  replace(byId("view"), [...fresh.childNodes]);
  textAsDrawn = text;
  byId("view").setAttribute("aria-busy", false);
  document.title = `${title} · streamlink`;
  scrollTo(0, scrollTop);
}

/** Redraws only if the content has changed, so as to keep what the reader has typed or opened. */
async function showIfChanged() {
  const turn = latest;
  const fresh = html("div", {}, (await drawn(VIEWS.get(currentView()))).content);
  const isSettled = turn === latest && byId("view").getAttribute("aria-busy") === "false";
  if (isSettled && ownText(fresh) !== textAsDrawn) showView(currentPlace());
}

/** A view's text, without the results of its search fields, which load later. */
function ownText(node) {
  const copy = node.cloneNode(true);
  for (const results of copy.querySelectorAll(".options")) results.remove();
  return copy.textContent;
}

export function startRouter(onMove) {
  // The browser would restore the position before the view has loaded.
  history.scrollRestoration = "manual";
  const remember = () => history.replaceState(currentPlace(), "");
  addEventListener("click", remember, { capture: true });
  addEventListener("hashchange", () => {
    onMove();
    showView();
  });
  addEventListener("redraw", () => showView(currentPlace()));
  addEventListener("redraw-if-changed", showIfChanged);
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    remember();
    location.hash = address("search", null, { q: byId("query").value.trim() });
  });
}
