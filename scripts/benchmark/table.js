// One battle with all its seats, on any of the servers.

import { SIDES, tableDice } from "./game.js";

/**
 * @typedef {{ pick(move: string): void, resolve(dice: number[]): void }} Player
 * @typedef {(round: number, bytes?: number) => void} Seen Called for every update.
 * @typedef {(seat: import("./game.js").Seat, seen: Seen, unit?: number) => Promise<Player>} Sit
 *   With `unit`, as the commander of that unit.
 * @typedef {object} Contender
 * @property {(setup: { python: string, folder: string, units: number }) => string[]} command
 *   Starts its server, which prints its address.
 * @property {(url: string, units: number) => Promise<Sit>} create
 */

const JOINS_AT_ONCE = 50;

export class Table {
  round = 0;
  /** Of the updates to all seats, where the client counts them. */
  bytes = 0;
  #seats = 0;
  #due = 0;
  #arrived = () => {};
  /** @type {Player[]} */
  #players = [];
  #sit;
  #dice;

  /** @param {Sit} sit @param {number} units */
  constructor(sit, units) {
    this.#sit = sit;
    this.#dice = tableDice(units);
  }

  /** Seats the GM, both sides and three spectators. */
  async open() {
    for (const seat of /** @type {const} */ (["gm", "a", "b"])) {
      this.#players.push(await this.#seat(seat));
    }
    await this.addSpectators(3);
    return this;
  }

  /** @param {number} count */
  async addSpectators(count) {
    for (let left = count; left > 0; left -= JOINS_AT_ONCE) {
      const length = Math.min(left, JOINS_AT_ONCE);
      await Promise.all(Array.from({ length }, () => this.#seat("watch")));
    }
  }

  /** Each has a link and a socket of their own. @param {number} count For each side. */
  async addCommanders(count) {
    for (const side of SIDES) {
      for (let unit = 0; unit < count; unit++) await this.#seat(side, unit);
    }
  }

  /** Two picks and a resolve. Gives the milliseconds from the resolve to its last viewer. */
  async playRound() {
    const [gm, ...sides] = this.#players;
    for (const side of this.round ? sides : []) await this.#untilAllSee(() => side.pick("rally"));
    const began = performance.now();
    this.round++;
    await this.#untilAllSee(() => gm.resolve(this.#dice));
    return performance.now() - began;
  }

  /** @param {import("./game.js").Seat} seat @param {number} [unit] */
  #seat(seat, unit) {
    this.#seats++;
    /** @type {Seen} */
    const seen = (round, bytes = 0) => {
      if (!this.#due) return; // a peer may announce a join
      if (round !== this.round) throw new Error(`Saw round ${round} in round ${this.round}.`);
      this.bytes += bytes;
      if (--this.#due === 0) this.#arrived();
    };
    return this.#sit(seat, seen, unit);
  }

  /** @param {() => void} act @returns {Promise<void>} */
  #untilAllSee(act) {
    return new Promise((resolve) => {
      this.#due = this.#seats;
      this.#arrived = resolve;
      act();
    });
  }
}
