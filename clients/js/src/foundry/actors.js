// Reading one soldier's figures from an actor. A system's data has no published types.

/**
 * @typedef {object} Troop Tokens with the same name and figures. What is unknown is left out.
 * @property {string} name
 * @property {number} count
 * @property {boolean} [pc]
 * @property {number} [level]
 * @property {number} [hp]
 * @property {number} [ac]
 * @property {number} [attack]
 * @property {number} [attacks]
 * @property {string} [damage]
 * @property {number} [speed]
 * @property {number} [fort]
 * @property {number} [ref]
 * @property {number} [will]
 */
/** @typedef {(actor: any) => Partial<Troop>} Reader */

/** @type {Record<string, number>} */
const SHADOWDARK_FEET = { none: 0, close: 5, near: 30, doubleNear: 60, tripleNear: 90, far: 120 };

/** @type {Reader} */
function shadowdark({ type, system, items }) {
  const attack = items.find((/** @type {any} */ item) => item.type === "NPC Attack")?.system;
  return {
    pc: type === "Player",
    level: system.level?.value,
    hp: system.attributes?.hp?.max,
    ac: system.attributes?.ac?.value,
    attack: attack?.bonuses?.attackBonus,
    attacks: Number.parseInt(attack?.attack?.num, 10) || undefined,
    damage: attack?.damage?.value,
    speed: type === "NPC" ? SHADOWDARK_FEET[system.move] : undefined,
    will: system.abilities?.wis?.mod,
  };
}

/** @type {Reader} */
function pf1({ type, system: { attributes }, items }) {
  const weapon = items.find(
    (/** @type {any} */ item) => ["attack", "weapon"].includes(item.type) && item.hasAttack,
  );
  const everything = { full: true, resolve: true, conditionals: true, bonuses: true };
  const attacks = weapon?.defaultAction?.getAttacks?.(everything);
  return {
    pc: type === "character",
    level: attributes?.hd?.total,
    hp: attributes?.hp?.max,
    ac: attributes?.ac?.normal?.total,
    attack: attacks?.[0]?.bonus ?? attributes?.bab?.total,
    attacks: attacks?.length || undefined,
    speed: attributes?.speed?.land?.total,
    fort: attributes?.savingThrows?.fort?.total,
    ref: attributes?.savingThrows?.ref?.total,
    will: attributes?.savingThrows?.will?.total,
  };
}

/** @type {Reader} */
function dnd5e({ type, system: { attributes, abilities, details }, items }) {
  const attack = [...items]
    .flatMap((item) => [...(item.system.activities ?? [])])
    .find((activity) => activity.type === "attack");
  const toHit = Number(attack?.labels?.toHit?.replace("−", "-").replaceAll(" ", ""));
  return {
    pc: type === "character",
    level: type === "npc" ? Math.ceil(details?.cr ?? 0) : details?.level,
    hp: attributes?.hp?.max,
    ac: attributes?.ac?.value,
    attack: Number.isInteger(toHit) ? toHit : attributes?.prof,
    speed: attributes?.movement?.units === "ft" ? attributes.movement.walk : undefined,
    fort: abilities?.con?.save?.value,
    ref: abilities?.dex?.save?.value,
    will: abilities?.wis?.save?.value,
  };
}

/** @type {Record<string, { types: string[], read: Reader } | undefined>} */
const SYSTEMS = {
  shadowdark: { types: ["Player", "NPC"], read: shadowdark },
  pf1: { types: ["character", "npc"], read: pf1 },
  dnd5e: { types: ["character", "npc"], read: dnd5e },
};

/** The selected tokens that are creatures. In any other system they give a name and a count. */
export function selectedTroops() {
  const system = SYSTEMS[game.system.id];
  /** @type {Map<string, Troop>} */
  const troops = new Map();
  for (const { actor } of canvas.tokens?.controlled ?? []) {
    if (!actor || (system && !system.types.includes(actor.type))) continue;
    const soldier = { name: actor.name, ...system?.read(actor) };
    const alike = JSON.stringify(soldier);
    troops.set(alike, { ...soldier, count: (troops.get(alike)?.count ?? 0) + 1 });
  }
  return [...troops.values()];
}
