// The parts of a page that stay current by themselves: the name, the model, the health and the readings.

import { report, request } from "./requests.js";

/** The stream would bring this page's own changes too, but up to a second late. */
export function startRegions() {
  document.addEventListener("settings-changed", () => {
    request("/regions").then(JSON.parse).then(fillRegions, (error) => report(error.message));
  });
}

export function fillRegions(regions) {
  for (const [name, html] of Object.entries(regions)) {
    for (const region of document.querySelectorAll(`[data-region="${name}"]`)) {
      const opened = [...region.querySelectorAll("[popover]")].find((each) => each.matches(":popover-open"));
      region.innerHTML = html;
      htmx.process(region);
      if (opened) document.getElementById(opened.id)?.showPopover();
    }
  }
}
