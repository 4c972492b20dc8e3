// The game that every server plays: a BattleCoreRules battle that never ends. Each round both
// sides seal Rally, and the GM resolves with table dice that cost each side one die and tie another.

/** @typedef {"a" | "b"} Side */
/** @typedef {Side | "gm" | "watch"} Seat */
/** @typedef {{ name: string, count: number, lost: number, rallied: number }} Unit */
/** @typedef {{ name: string, units: Unit[], fallen: number[] }} Force */
/** @typedef {{ text: string, dice: number[] }} Line */

/** @type {Side[]} */
export const SIDES = ["a", "b"];

/** @param {Side} side @param {number} units */
export function muster(side, units) {
  const banner = Math.random().toString(36).slice(2, 6); // so that no cache serves two battles
  return {
    name: `The host of ${side.toUpperCase()}`,
    units: Array.from({ length: units }, (_, n) => ({ name: `Company ${banner}${n}`, count: 1 })),
  };
}

/** The target's die, then each side's. @param {number} units */
export function tableDice(units) {
  const own = Array.from({ length: units }, (_, index) => (index % 6) + (index < 6 ? 1 : 3));
  const faces = own.map((face) => Math.min(face, 6));
  return [2, ...faces, ...faces];
}

/**
 * The peers' rules. They are lighter than War Council's: no reasons, no questions, no undo, no
 * seeds, and no log but the last round's.
 * @param {Record<Side, Force>} forces Changed in place.
 * @param {Partial<Record<Side, string>>} picks
 * @param {number[]} dice
 * @returns {Line[]}
 */
export function playRound(forces, picks, [target, ...faces]) {
  /** @type {Line[]} */
  const lines = [];
  for (const side of SIDES) {
    const force = forces[side];
    lines.push({ text: `${force.name} picked: ${picks[side]}`, dice: [] });
    const line = picks[side] === "rally" ? force.fallen.pop() : undefined;
    if (line === undefined) continue;
    force.units[line].count++;
    force.units[line].rallied++;
    lines.push({ text: `${force.name} rallies ${force.units[line].name}.`, dice: [] });
  }
  lines.push({ text: `The target is ${target}.`, dice: [target] });
  for (const side of SIDES) {
    const force = forces[side];
    const front = [...force.units].flatMap((unit, line) => Array(unit.count).fill(line));
    const rolled = faces.splice(0, front.length);
    const lost = front.filter((_, index) => rolled[index] < target);
    for (const line of lost) {
      force.units[line].count--;
      force.units[line].lost++;
      force.fallen.push(line);
    }
    const names = lost.map((line) => force.units[line].name).join(", ");
    lines.push({ text: `${force.name} rolls against ${target} and loses ${names}.`, dice: rolled });
  }
  return lines;
}
