/** The view in words. */

/** @import { Council, Stat, View } from "../../sdk/protocol.js" */
/** @typedef {"a" | "b"} Side */
/** @typedef {Side | "gm"} Picker */

/** @type {Side[]} */
export const SIDES = ["a", "b"];
/** In place of a commander's id: the side's own link, which owns what nobody else holds. */
export const GENERAL = "general";
export const PLAYERS = {
  players: "Played by its players",
  gm: "Played by you",
  autopilot: "Played by the autopilot",
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "The Grey Pack" loses its first capital. @param {string} name */
export const inSentence = (name) => name.replace(/^The /, "the ");

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @param {Stat} stat */
export function amount({ value, max, unit }) {
  return `${value}${max === null || unit === "%" ? "" : ` of ${max}`}${unit}`;
}

/**
 * Two forces of one name are told apart by their sides.
 * @param {View} view
 * @param {Picker} picker
 */
export function nameOf({ sides }, picker) {
  if (picker === "gm") return "the GM";
  const { name } = sides[picker];
  return sides.a.name === sides.b.name ? `${name} (${picker.toUpperCase()})` : name;
}

/** @type {(view: View, picker: Picker) => Council | null} */
const councilOf = ({ sides, phase }, picker) =>
  picker === "gm" || phase !== "fighting" ? null : sides[picker].council;

/** Commanders are named to those who may know which of them is thinking. @param {View} view */
export function awaited(view) {
  const names = view.waiting.flatMap((picker) =>
    (councilOf(view, picker)?.waiting ?? [GENERAL]).map(
      (owner) => view.commanders.find(({ id }) => id === owner)?.name ?? nameOf(view, picker),
    ),
  );
  return listed(names.map(inSentence));
}

/** @type {(view: View, side: Side) => "players" | "gm" | "autopilot"} */
export const playedBy = (view, side) => /** @type {any} */ (view.options).control[side];

/** @type {(view: View, picker: Picker) => boolean} */
export const isPlayedByGm = (view, picker) => picker === "gm" || playedBy(view, picker) === "gm";

/**
 * Whether the battle is held up by this seat.
 * @param {View} view
 */
export function isMyMove(view) {
  if (view.idle || view.phase === "ended" || view.seat === "watch") return false;
  if (view.seat !== "gm") {
    if (playedBy(view, view.seat) !== "players") return false;
    const [council, me] = [councilOf(view, view.seat), view.commander ?? GENERAL];
    if (!council) return view.waiting.includes(view.seat);
    const toRoll = council.deeds.some((x) => x.commander === me && x.status === "approved");
    const isPlayed = council.members.every((x) => x.id !== me || x.played_by === "players");
    return isPlayed && (toRoll || council.waiting.includes(me));
  }
  const asksTheGm = (/** @type {Council | null} */ council) =>
    council?.deeds.some(({ status }) => status === "declared") ||
    council?.members.some(
      ({ id, played_by }) => played_by === "gm" && council.waiting.includes(id),
    );
  if (SIDES.some((side) => asksTheGm(view.sides[side].council))) return true;
  return view.waiting.length === 0 || view.waiting.some((picker) => isPlayedByGm(view, picker));
}
