// A card that opens beside a name in a text: in the margin, or below the name on a narrow screen.

import { button, html } from "./dom.js";
import { mentionClass } from "./highlight.js";

let open = null;

function close() {
  if (!open) return;
  open.card.remove();
  open.name.setAttribute("aria-expanded", false);
  open.watcher.disconnect();
  open.frame.style.minHeight = "";
  open = null;
}

function closeAndReturn() {
  open?.name.focus({ preventScroll: true });
  close();
}

function openCard(name, content) {
  close();
  const frame = name.closest(".annotated");
  const card = html("aside", { class: "card", "aria-label": name.textContent, tabindex: -1 },
    button("×", closeAndReturn, { class: "close", "aria-label": "Close" }), content);
  const place = () => {
    const [outer, inner] = [frame.getBoundingClientRect(), name.getBoundingClientRect()];
    card.style.setProperty("--top", `${inner.top - outer.top}px`);
    card.style.setProperty("--bottom", `${inner.bottom - outer.top}px`);
    frame.style.minHeight = `${card.offsetTop + card.offsetHeight}px`;
  };
  open = { name, card, frame, watcher: new ResizeObserver(place) };
  name.setAttribute("aria-expanded", true);
  frame.append(card);
  place();
  open.watcher.observe(card);
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
  name.scrollIntoView({ block: "nearest" });
}

/** Makes the marks for `highlighted`, inside an element of the class `annotated`. */
export const withCard = (content) => (mention, words) => {
  const toggle = () => (open?.name === name ? close() : openCard(name, content(mention)));
  const name = button(words, toggle, { class: mentionClass(mention), "aria-expanded": false });
  return name;
};

addEventListener("keydown", (event) => event.key === "Escape" && closeAndReturn());
