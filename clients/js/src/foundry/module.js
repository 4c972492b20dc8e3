// The module's entry point.

import { start } from "./api.js";
import { complain } from "./chat.js";
import { addMacros } from "./macros.js";
import { ID } from "./settings.js";

Hooks.once("ready", () => {
  game.modules.get(ID).api = start();
  addMacros().catch(complain);
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens?.tools) return;
  tokens.tools[ID] = {
    name: ID,
    title: "War Council",
    icon: "fa-solid fa-chess-rook",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => game.modules.get(ID).api.open(),
  };
});
