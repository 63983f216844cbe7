// The server's routes. A plain link to their description could not carry the token.

import { get } from "./shared/api.js";
import { html, note, panel } from "./shared/dom.js";

export async function apiView() {
  const description = await get("openapi.json");
  const file = new Blob([JSON.stringify(description, null, 2)], { type: "application/json" });
  const download = html("a", { href: URL.createObjectURL(file), download: "openapi.json" }, "Download openapi.json");
  const routes = Object.entries(description.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary, parameters = [] }]) =>
      html("div", { class: "item" },
        html("code", {}, `${method.toUpperCase()} ${path}`),
        html("p", {}, summary),
        note(parameters.map((each) => each.name).join(", ")))));
  return { title: "API", content: html("div", { class: "narrow" }, panel("HTTP API", download, routes)) };
}
