// Dealing a command to a Foundry user, with no token ever passing through Foundry.
//
// The GM names the commander in a world setting, which only a GM can write. That user's browser
// asks the server for the side, and puts the request's public code in a flag, which only that user
// or a GM can write. The GM's browser admits the request with that code.

import { appoint, changeCommander, revokeCommander } from "../sdk/macros.js";
import { findCommander } from "../sdk/views.js";
import { Refusal } from "../sdk/warcouncil.js";
import { liveView } from "../vtt/connecting.js";
import { complain } from "./chat.js";
import { choiceField, fillIn } from "./dialog.js";
import { ID } from "./settings.js";

/** @import { Post, Side } from "../sdk/macros.js" */
/** @import { View } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { Seat } from "../vtt/seat.js" */

/** @typedef {Post & { side?: Side, commander?: string }} Command */

/**
 * @param {Connection} battle @param {string} player A user's name or id.
 * @param {Command} [command] The `commander` has the user's name by default, and is made if new.
 */
export async function deal(battle, player, { commander, ...post } = {}) {
  const view = await gmsView(battle);
  const user = players().find(({ id, name }) => [id, name].includes(player));
  if (!user?.id) throw new Refusal("not_found", `There is no player called "${player}".`);
  const name = commander ?? dealtTo(user.id, view)?.id ?? user.name;
  if (findCommander(view, name)) await changeCommander(battle, name, post);
  else await appoint(battle, name, post);

  const id = String(findCommander(await liveView(battle), name)?.id);
  const deals = game.settings.get(ID, "deals");
  if (deals.some((each) => each.commander === id && each.user !== user.id)) {
    await revokeCommander(battle, id);
  }
  const others = deals.filter((each) => each.commander !== id && each.user !== user.id);
  await game.settings.set(ID, "deals", [...others, { user: user.id, commander: id }]);
}

/** @param {Connection} battle */
export async function askForDeal(battle) {
  const view = await gmsView(battle);
  const users = players().map(({ id, name }) => ({ id: String(id), label: name }));
  if (!users.length) throw new Refusal("not_found", "This world has no players.");
  /** @type {{ label: string, command: Command }[]} */
  const choices = /** @type {Side[]} */ (["a", "b"]).flatMap((side) => {
    const { name, troops } = view.sides[side];
    return [
      ...view.commanders
        .filter((each) => each.side === side)
        .map((each) => ({ label: `${name}: play ${each.name}`, command: { commander: each.id } })),
      { label: `${name}: the general`, command: { side, general: true } },
      ...troops.map((each) => ({ label: `${name}: ${each}`, command: { side, commands: [each] } })),
      { label: `${name}: no troops`, command: { side, commands: [] } },
    ];
  });
  const options = choices.map(({ label }, index) => ({ id: String(index), label }));
  return fillIn({
    title: "Deal a command",
    button: "Deal",
    fields: (answers) => [
      choiceField("Player", "user", answers, users),
      choiceField("Command", "choice", answers, options),
    ],
    submit: ({ user, choice }) => deal(battle, user, choices[Number(choice)].command),
  });
}

/** @param {Seat} seat @returns {() => void} Looks again for a deal that is still to be met. */
export function followDeals(seat) {
  const meet = game.user.isGM ? admitting(seat) : claiming(seat);
  const look = () => void meet().catch(complain);
  seat.addEventListener("change", look);
  Hooks.on("updateUser", look);
  return look;
}

/** @param {Seat} seat */
function admitting(seat) {
  const admitted = new Set();
  return async () => {
    const { own } = seat;
    const view = own?.status === "open" ? own.view : null;
    if (!own || view?.seat !== "gm") return;
    for (const { code, side } of view.requests) {
      const isExpected = players().some((user) => {
        const isTheirs = user.active && user.getFlag(ID, "request") === code;
        return isTheirs && dealtTo(user.id, view)?.side === side;
      });
      if (!isExpected || admitted.has(code)) continue;
      admitted.add(code);
      await own.send("admit", { code }).catch((error) => {
        if (error.code !== "not_found") throw error; // another GM's browser was first
      });
    }
  };
}

/** Each deal is claimed once, so that a link which the player pastes later is kept. @param {Seat} seat */
function claiming(seat) {
  let claimed = "";
  let flagged = game.user.getFlag(ID, "request") ?? "";
  return async () => {
    if (flagged !== (seat.code ?? "")) {
      flagged = seat.code ?? "";
      await game.user.setFlag(ID, "request", flagged);
    }
    const view = seat.connection?.status === "open" ? seat.connection.view : null;
    const dealt = view && dealtTo(game.user.id, view);
    seat.dealt = dealt?.id;
    if (!dealt || claimed === dealt.id || seat.isAsking) return;
    if (view.commander === dealt.id) claimed = dealt.id;
    else if (view.seat === dealt.side && !view.commander) {
      claimed = dealt.id;
      await seat.takeCommand();
    } else if (seat.watch?.status === "open") {
      claimed = dealt.id;
      await seat.ask(dealt.side, game.user.name);
    }
  };
}

function players() {
  return game.users.contents.filter((user) => !user.isGM);
}

/** @param {string | null} user @param {View} view */
function dealtTo(user, view) {
  const dealt = game.settings.get(ID, "deals").find((each) => each.user === user);
  return view.commanders?.find(({ id }) => id === dealt?.commander);
}

/** @param {Connection} battle */
async function gmsView(battle) {
  const view = await liveView(battle);
  if (game.user.isGM && view.seat === "gm") return view;
  throw new Refusal("forbidden", "Only the GM deals commands.");
}
