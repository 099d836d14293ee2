// The parts of a page that stay current by themselves: the name, the model, the health and the readings.

import { report, request } from "./requests.js";

let turn = 0;
/** By name, the turn at which each region's content was asked for, or came by the stream. */
const filledAt = new Map();

/** The stream would bring this page's own changes too, but up to a second late. */
export function startRegions() {
  document.addEventListener("settings-changed", () => {
    const asked = ++turn;
    const fill = (regions) => fillRegions(regions, asked);
    request("/regions").then(JSON.parse).then(fill, (error) => report(error.message));
  });
}

/** The stream says each thing once, so an answer that it has overtaken must not undo it. */
export function fillRegions(regions, at = ++turn) {
  for (const [name, html] of Object.entries(regions)) {
    if (filledAt.get(name) > at) continue;
    filledAt.set(name, at);
    for (const region of document.querySelectorAll(`[data-region="${name}"]`)) {
      const opened = [...region.querySelectorAll("[popover]")].find((each) => each.matches(":popover-open"));
      region.innerHTML = html;
      htmx.process(region);
      if (opened) document.getElementById(opened.id)?.showPopover();
    }
  }
}
