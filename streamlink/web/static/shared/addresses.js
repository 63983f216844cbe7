// Each view's address is `#/VIEW/ID?QUERY`, which needs nothing of the server or of a proxy.

import { queryString } from "./api.js";

export const address = (view, id, query = {}) =>
  `#/${view}${id ? `/${encodeURIComponent(id)}` : ""}${queryString(query)}`;

export function currentAddress() {
  const [, view, id, query] = location.hash.match(/^#?\/?([^/?]*)\/?([^?]*)(.*)$/s);
  const place = { view, id, query: Object.fromEntries(new URLSearchParams(query)) };
  try {
    return { ...place, id: decodeURIComponent(id) };
  } catch {
    return place; // a stray percent sign
  }
}

/** Draws the current view again, as after a decision. */
export const redraw = () => dispatchEvent(new Event("redraw"));

export const redrawIfChanged = () => dispatchEvent(new Event("redraw-if-changed"));
