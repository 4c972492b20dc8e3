// The JavaScript client of War Council, for browsers and Node.
// It imports nothing, so that a program can keep a copy of this one file.

/** @import { Diff, Entry, Message, NeededDie, Ok, Presence, View } from "./protocol.js" */

/**
 * @typedef {object} Options
 * @property {string} [name] Shown to the others as who is connected.
 * @property {"battle" | "campaign"} [to] With a campaign's link: its current battle, or itself.
 * @property {number} [timeout] Seconds for which a command is retried. 30 by default.
 * @property {number} [heartbeat] Seconds of silence before a ping, and before giving up on one.
 * @property {new (url: string) => any} [WebSocket] For Node 20, which has none of its own.
 */
/**
 * @typedef {object} Patience
 * @property {number} [timeout] Seconds for which this command is retried. It may be `Infinity`.
 * @property {AbortSignal} [signal] Stops the retries. The command may have arrived already.
 */
/** @typedef {"connecting" | "open" | "reconnecting" | "closed"} Status */
/** @typedef {{ frame: string, isBulky: boolean, settle: (answer: Ok | Refusal) => void }} Request */

const PROTOCOL = 1;
const MAX_COMMAND_BYTES = 2 ** 20;
const LOG_PAGE = 1000;
const FIRST_DELAY = 0.1;
const LONGEST_DELAY = 5;
/** A browser sees nothing of an answer until all of it has come, and these can have megabytes. */
const BULKY = ["report", "export_campaign"];
const BULKY_TIMEOUT = 180;
const SALTED = ["pick", "roll_deed"];
const WAKING_PATIENCE = 3;
const WAKING_EVENTS = ["visibilitychange", "pageshow", "online", "offline"];
const PASSING_REFUSALS = ["unavailable", "internal", "rate_limited"];
/** @type {Record<number, string>} */
const FINAL_CLOSES = { 4001: "revoked", 4004: "not_found" };
const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/;
const ESCAPED_HASH = /^([^#]*\/(?:host|battle|overlay|campaign|join)\/?)%(?:25)*23/;
const LAST_STEP = /\/(?:(host|battle|overlay|campaign|join)\/?|[^/]*)$/;
const INSECURE =
  "This page is on https, so the browser will not let it reach a War Council server on plain " +
  "http. Serve War Council over https, with a certificate or behind a proxy, and use its https " +
  "link. Or open this link in a tab of its own.";

/** A command that was not carried out, or the reason why a connection ended. */
export class Refusal extends Error {
  name = "Refusal";

  /**
   * @param {string} code
   * @param {string} message
   * @param {{ path?: string | null, problem?: string | null, missing?: boolean, need?: NeededDie | null }} [details]
   */
  constructor(code, message, { path, problem, missing, need } = {}) {
    super(message);
    this.code = code;
    /** The field at fault: `force.units[0].level`. */
    this.path = path ?? null;
    /** What is wrong with that field, without its name: "should be at least 1". */
    this.problem = problem ?? null;
    /** The field is required, and was left out. */
    this.missing = missing ?? false;
    /** With `dice_needed`: the next die to roll at the table. */
    this.need = need ?? null;
  }
}

/**
 * Also reads a link as a chat leaves it: in brackets or a sentence, with a slash added or # escaped.
 * `server` keeps a proxy's path prefix, and has no slash at the end.
 * @param {string} link
 */
export function parseLink(link) {
  let url;
  let secret;
  try {
    const address = String(link).match(/https?:\/\/.*?(?=\]\(http|$)/is)?.[0] ?? "";
    url = new URL(address.replace(ESCAPED_HASH, "$1#"));
    secret = decodeURIComponent(url.hash.slice(1).replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    throw new Refusal("invalid", "That is not a link: it should start with http.");
  }
  // A host key may be any text, so only its server can tell where it ends.
  const page = url.pathname.match(LAST_STEP)?.[1] ?? "host";
  if (page !== "host") secret = secret.match(/^[\w.-]*[^\W_]/)?.[0];
  if (!secret) throw new Refusal("invalid", "The link is cut short: the part after # is missing.");
  return { server: url.origin + url.pathname.replace(LAST_STEP, ""), secret };
}

/** @param {string} server @param {string} page @param {string} secret */
export function linkTo(server, page, secret) {
  return `${server}/${page}#${encodeURIComponent(secret)}`;
}

/** Whether a link opens only on the machine that serves it. @param {string} link */
export function isLocal(link) {
  return LOOPBACK.test(new URL(link).hostname);
}

/**
 * Take the seat that `link` is for.
 * @param {string} link @param {Options} [options]
 */
export function join(link, options) {
  return new Connection("seat", link, options);
}

/**
 * Connect with the host link, to create, list and delete battles.
 * @param {string} link @param {Options} [options]
 */
export function host(link, options) {
  return new Connection("host", link, options);
}

/**
 * `document` after `patch`. It is left as it was, and shares its unchanged parts with the result.
 * @template T @param {T} document @param {Diff["patch"]} patch @returns {T}
 */
function applyPatch(document, patch) {
  /** @type {(node: any, path: string[], op: string, value: unknown) => any} */
  const edit = (node, [key, ...rest], op, value) => {
    if (key === undefined) return value;
    const isList = Array.isArray(node);
    const at = key === "-" ? node.length : Number(key);
    const adds = op === "add" && !rest.length;
    if (!(adds ? !isList || at <= node.length : Object.hasOwn(node, key))) {
      throw new RangeError(`The patch does not fit at "${key}".`);
    }
    const kept = op === "remove" && !rest.length ? [] : [edit(node[key], rest, op, value)];
    if (isList) return [...node.slice(0, at), ...kept, ...node.slice(at + (adds ? 0 : 1))];
    const copy = { ...node, [key]: kept[0] };
    if (!kept.length) delete copy[key];
    return copy;
  };
  return patch.reduce((node, { op, path, value }) => {
    const keys = path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return edit(node, keys.slice(1), op, value);
  }, document);
}

/**
 * Outlasts its sockets. A command keeps its id until it is answered and is sent again on each new
 * socket; the server remembers the ids it has accepted, so no retry is carried out twice.
 * Fires "view", "presence", "status", "link" and "address", each with the new value as `detail`.
 * Get one from `join` or `host`.
 */
export class Connection extends EventTarget {
  /** @type {Status} */
  status = "connecting";
  /** @type {Refusal | null} Why it closed for good, unless `close` did that. */
  error = null;
  /** @type {View | null} */
  view = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {string | null} The id of the campaign that the link belongs to. */
  campaign = null;
  /** @type {string | null} That of the server's tunnel, as of the last answer. */
  address = null;

  #role;
  #link;
  #options;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Request>} */
  #unanswered = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} Rings to redial, to ping or to give up. */
  #alarm;
  #delay = FIRST_DELAY;
  #openedAt = Infinity;
  #seq = 0;
  #clockSkew = 0;

  /** @internal @param {"seat" | "host" | "stranger"} role @param {string} link @param {Options} [options] */
  constructor(role, link, options = {}) {
    super();
    this.#role = role;
    this.#link = link;
    this.#options = { ...options, heartbeat: options.heartbeat ?? 10 };
    /** @type {Promise<void>} Pending for as long as the server cannot be reached. */
    this.ready = new Promise((resolve, reject) => {
      this.addEventListener("status", () => {
        if (this.status === "open") resolve();
        if (this.status === "closed") reject(this.#whyClosed());
      });
    });
    this.ready.catch(() => {}); // those who listen for "status" need not await it
    for (const type of WAKING_EVENTS) globalThis.addEventListener?.(type, this.#wake);
    this.#after(0, this.#dial);
  }

  /** The link in use. It changes, and "link" fires, when a GM revokes their own. */
  get link() {
    return this.#link;
  }

  /**
   * A link that the server gave, as it should be handed out. A tunnel's address, or one that
   * worked from afar, beats the server's guess at its own.
   * @param {string} link
   */
  shareable(link) {
    const { server } = parseLink(this.#link);
    const known = this.address ?? (isLocal(server) ? null : server);
    return known ? known + link.slice(link.lastIndexOf("/")) : link;
  }

  /** The server's Unix time in seconds, for counting down to `view.deadline`. */
  serverNow() {
    return Date.now() / 1000 + this.#clockSkew;
  }

  /**
   * Send any command of the protocol. Rejects with a `Refusal`.
   * @param {string} type @param {object} [fields] @param {Patience} [patience]
   * @returns {Promise<Ok>}
   */
  async send(type, fields = {}, { timeout = this.#options.timeout, signal } = {}) {
    const isBulky = BULKY.includes(type);
    const seconds = timeout ?? (isBulky ? BULKY_TIMEOUT : 30);
    if (this.status === "closed") throw this.#whyClosed();
    const id = randomId();
    // A server that knows no commanders would refuse the field.
    const isSalted = SALTED.includes(type) && this.view?.commanders;
    const frame = this.#frame(type, id, isSalted ? { nonce: randomId(), ...fields } : fields);
    if (new Blob([frame]).size > MAX_COMMAND_BYTES) {
      throw new Refusal("bad_frame", "That is too much to send: a command can have 1 MB.");
    }
    const { server } = parseLink(this.#link);
    return new Promise((resolve, reject) => {
      /** @type {Request["settle"]} */
      const settle = (answer) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        this.#unanswered.delete(id);
        if (answer instanceof Refusal) return reject(answer);
        if (type === "revoke" && answer.tokens?.gm) {
          this.#link = this.#link.replace(/(#|%(25)*23).*/s, `#${answer.tokens.gm}`);
          this.dispatchEvent(new CustomEvent("link", { detail: this.#link }));
        }
        resolve(answer);
      };
      const late = `No answer from ${server}. The command may have been carried out.`;
      const giveUp = () => settle(new Refusal("unreachable", late));
      const timer = seconds < Infinity ? setTimeout(giveUp, seconds * 1000) : undefined;
      const cancel = () => settle(new Refusal("cancelled", "The command is no longer retried."));
      if (signal?.aborted) return cancel();
      signal?.addEventListener("abort", cancel);
      this.#unanswered.set(id, { frame, isBulky, settle });
      if (this.status === "open") this.#socket?.send(frame);
    });
  }

  /**
   * Play the next step, with the server's dice or the table's.
   * @param {number[]} [dice] @param {{ step?: number, rollRest?: boolean }} [options]
   */
  async resolve(dice, { step, rollRest } = {}) {
    const rolled = rollRest ? { new_dice: dice ?? [], roll_rest: true } : { dice };
    return this.send("resolve", { step: step ?? (await this.#seen()).step, ...rolled });
  }

  /**
   * Seal an option's id for each question's id. The GM picks for a side by naming it.
   * A question that is left out takes its default or, with `amend`, keeps the side's answer.
   * @param {Record<string, string>} pick
   * @param {{ side?: "a" | "b", commander?: string, step?: number, amend?: boolean }} [options]
   */
  async pick(pick, { side, commander, step, amend } = {}) {
    const changed = amend ? Object.keys(pick) : undefined;
    const view = await this.#seen();
    return this.send("pick", { step: step ?? view.step, pick, side, commander, changed });
  }

  /**
   * For a GM: put a set in place of all the house rules of the battle or the campaign.
   * @param {string | object | null} set A saved set's name, a set itself, or null for the book.
   */
  async useHouseRules(set) {
    const { ruleset } = await this.#seen();
    const saved = typeof set === "string" ? (await this.send("list_house_rules")).sets : null;
    const found = saved ? saved.find(({ name }) => name === set)?.set : set;
    if (found === undefined) throw new Refusal("not_found", `There is no set called "${set}".`);
    const type = this.#options.to === "campaign" ? "configure_campaign" : "configure";
    return this.send(type, { house_rules: found ?? { name: "The book", ruleset } });
  }

  /**
   * The log from the entry after number `after`. A view holds the recent ones; the rest are fetched.
   * @param {number} [after] @returns {Promise<Entry[]>}
   */
  async log(after = 0) {
    let entries = (await this.#seen()).log.filter((entry) => entry.number > after);
    while (entries.length && entries[0].number > after + 1) {
      const before = entries[0].number;
      const limit = Math.min(before - after - 1, LOG_PAGE);
      const page = await this.send("log", { before, limit });
      if (!page.entries?.length) break; // the link has moved on to another battle
      entries = page.entries.concat(entries);
    }
    return entries;
  }

  close() {
    this.#end(null);
  }

  /** The view as it is now, or else the first. */
  async #seen() {
    if (!this.view && this.#role === "seat") await this.send("ping");
    if (!this.view) throw new Refusal("not_joined", "Only a seat at a battle can do that.");
    return this.view;
  }

  /** @param {string} type @param {string} id @param {object} [fields] */
  #frame(type, id, fields) {
    const isKeyed = this.#role === "host" && type !== "ping";
    const key = isKeyed ? parseLink(this.#link).secret : undefined;
    return JSON.stringify({ key, ...fields, type, id });
  }

  #dial = () => {
    try {
      const { server, secret } = parseLink(this.#link);
      const socket = openSocket(server, this.#options.WebSocket ?? globalThis.WebSocket);
      const { name, to } = this.#options;
      const seat = { token: secret, name: name || undefined, to, protocol: PROTOCOL };
      const type = { seat: "join", host: "list_battles", stranger: "ping" }[this.#role];
      socket.onopen = () => socket.send(this.#frame(type, "greeting", type === "join" ? seat : {}));
      socket.onmessage = ({ data }) => this.#receive(data);
      socket.onerror = () => {}; // a close follows
      socket.onclose = ({ code, reason }) =>
        code in FINAL_CLOSES ? this.#end(new Refusal(FINAL_CLOSES[code], reason)) : this.#redial();
      this.#socket = socket;
      this.#after(this.#options.heartbeat, this.#redial);
    } catch (error) {
      this.#end(error instanceof Refusal ? error : new Refusal("unreachable", String(error)));
    }
  };

  #redial = () => {
    this.#hangUp();
    // Only a socket that lasted resets the delay: a server may accept and then close at once.
    if (Date.now() - this.#openedAt > LONGEST_DELAY * 1000) this.#delay = FIRST_DELAY;
    this.#openedAt = Infinity;
    this.#after(this.#delay * (1 - Math.random() / 2), this.#dial);
    this.#delay = Math.min(this.#delay * 2, LONGEST_DELAY);
    if (this.status !== "reconnecting") this.#update("status", "reconnecting");
  };

  #ping = (patience = this.#options.heartbeat) => {
    this.#socket?.send(this.#frame("ping", "heartbeat"));
    const isLoading = [...this.#unanswered.values()].some((each) => each.isBulky);
    this.#after(patience, isLoading ? this.#ping : this.#redial);
  };

  /** After a phone has slept or lost its network, its socket can look open and be dead. */
  #wake = () => {
    if (this.status === "open") this.#ping(WAKING_PATIENCE);
    else if (!this.#socket) this.#after(0, this.#dial);
  };

  /** @param {string} frame */
  #receive(frame) {
    if (this.status === "open") this.#after(this.#options.heartbeat, this.#ping);
    try {
      this.#handle(JSON.parse(frame));
    } catch {
      this.#redial(); // out of step: a new socket brings a new snapshot
    }
  }

  /** @param {Message} message */
  #handle(message) {
    if (message.type === "snapshot") {
      this.#seq = message.seq;
      this.#clockSkew = message.now - Date.now() / 1000;
      const view = /** @type {View} */ (message.view);
      // A campaign's link may have moved on, and a retry must not land on the next battle.
      if (this.status !== "open" && this.view && this.view.battle !== view.battle) {
        const movedOn = new Refusal("stale_step", "The campaign has moved on to another battle.");
        for (const { settle } of this.#unanswered.values()) settle(movedOn);
      }
      this.#update("view", view);
    } else if (message.type === "diff") {
      if (message.seq !== ++this.#seq) throw new RangeError("A diff was missed.");
      this.#update("view", applyPatch(this.view, message.patch));
    } else if (message.type === "presence") {
      this.#update("presence", message);
    } else if (message.type === "ok" || message.type === "error") {
      const answer =
        message.type === "ok" ? message : new Refusal(message.code, message.message, message);
      const address = message.type === "ok" ? (message.address ?? null) : this.address;
      if (address !== this.address) this.#update("address", address);
      if (message.id === "greeting") this.#greeted(answer);
      else if (message.id) this.#unanswered.get(message.id)?.settle(answer);
    }
  }

  /** @param {Ok | Refusal} answer */
  #greeted(answer) {
    if (!(answer instanceof Refusal)) {
      this.campaign = answer.campaign ?? null;
      this.#openedAt = Date.now();
      this.#after(this.#options.heartbeat, this.#ping);
      for (const { frame } of this.#unanswered.values()) this.#socket?.send(frame);
      this.#update("status", "open");
    } else if (PASSING_REFUSALS.includes(answer.code)) this.#redial();
    else this.#end(answer);
  }

  /** @param {Refusal | null} error */
  #end(error) {
    if (this.status === "closed") return;
    this.error = error;
    this.#hangUp();
    clearTimeout(this.#alarm);
    for (const type of WAKING_EVENTS) globalThis.removeEventListener?.(type, this.#wake);
    for (const { settle } of this.#unanswered.values()) settle(this.#whyClosed());
    this.#update("status", "closed");
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #whyClosed() {
    return this.error ?? new Refusal("closed", "The connection was closed.");
  }

  /** @param {number} seconds @param {() => void} action */
  #after(seconds, action) {
    clearTimeout(this.#alarm);
    this.#alarm = setTimeout(() => action(), seconds * 1000);
  }

  /** @template {"status" | "view" | "presence" | "address"} K @param {K} name @param {this[K]} detail */
  #update(name, detail) {
    this[name] = detail;
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {string} server @param {Options["WebSocket"]} Socket @returns {WebSocket} */
function openSocket(server, Socket) {
  if (!Socket) throw new Refusal("invalid", "There is no WebSocket here: pass one as an option.");
  const isMixed = globalThis.location?.protocol === "https:" && server.startsWith("http:");
  if (isMixed && !isLocal(server)) throw new Refusal("insecure", INSECURE);
  try {
    return new Socket(`${server.replace("http", "ws")}/ws`);
  } catch (error) {
    throw isMixed ? new Refusal("insecure", INSECURE) : error; // some refuse loopback too
  }
}
