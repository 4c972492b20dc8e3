// For a script macro to import from the server, in a world that has not installed the module.

import { start } from "./api.js";
import { ID } from "./settings.js";

function startWithStyles() {
  const href = new URL("module.css", import.meta.url).href;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  return start();
}

export const api = game.modules.get(ID)?.api ?? startWithStyles();
