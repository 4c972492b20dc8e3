/** The way back to the host's page, in the tab that came from there. */

import { linkTo, parseLink } from "../sdk/warcouncil.js";
import { h } from "../ui/base/dom.js";
import { tabMemory } from "../ui/base/memory.js";

export function wayBackToHost() {
  const key = tabMemory.get("host-key");
  const href = key && linkTo(parseLink(location.href).server, "host", key);
  return href && h("a.button.small", { href }, "All battles");
}
