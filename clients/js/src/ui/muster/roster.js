/**
 * `<wc-roster>`: a force from the library, a file or pasted text, with a preview, and back out as a file.
 * The server does the reading. Place it with `<wc-roster-fold>`, which loads it when it is wanted.
 */

/** @import { Child } from "../base/dom.js" */
/** @import { Listed, Roster, RosterTable } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
import { Component, define, latest, stylesheet } from "../base/component.js";
import { download } from "../base/copy-and-save.js";
import { h, use } from "../base/dom.js";
import { attempt, explain } from "../base/feedback.js";
import { tabMemory } from "../base/memory.js";
import { loadForceSchema } from "../base/schema.js";
import { LibrarySearch } from "./library.js";
import { recruitList } from "./recruits.js";
import { offerToSave } from "./saving.js";
import { nameOfFile, upload } from "./upload.js";

const ACCEPTED = ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.md,.json,.toml,.yaml,.yml";

/**
 * @typedef {object} RosterProps
 * @property {Pick<Connection, "send" | "link">} connection
 * @property {string} ruleset
 * @property {Record<string, any>} draft The force in the form, complete or not.
 * @property {(force: object) => void} onuse
 */

/** @extends {Component<RosterProps>} */
export class RosterPanel extends Component {
  /** @type {File | null} */
  #file = null;
  #text = "";
  /** Those chosen from the library. @type {object[]} */
  #entries = [];
  /** @type {string | undefined} */
  #sheet;
  /** Kept through a refusal, so that another can still be chosen. @type {string[]} */
  #sheets = [];
  /** @type {Roster | null} */
  #roster = null;
  /** How many of each stat block, where that has been typed. @type {string[]} */
  #counts = [];
  #add = true;
  #problem = "";
  #reminded = false;
  #shown = new AbortController();
  /** The draft that the preview was last asked for, as JSON. */
  #laidOver = "";

  #read = latest(
    async () => (this.#waiting ? this.#import() : null),
    (roster, error) => {
      // A count that is half typed must not take its own field away.
      if (!error?.path?.startsWith("counts")) this.#roster = roster ?? null;
      this.#problem = error ? problemOf(error) : "";
      if (roster && !this.#sheet) this.#sheets = roster.sheets;
      this.update();
    },
  );

  connectedCallback() {
    this.#shown = new AbortController();
    const first = { capture: true, signal: this.#shown.signal };
    this.closest("form")?.addEventListener("submit", (event) => this.#holdBack(event), first);
  }

  disconnectedCallback() {
    this.#shown.abort();
  }

  /** The sheet, laid over the form as it is now. */
  async #import() {
    const { connection, ruleset, draft } = this.props;
    const typed = this.#entries.length ? { entries: this.#entries } : { text: this.#text };
    const source = this.#file ? { file: await upload(this.#file) } : typed;
    const name = draft.name?.trim() || nameOfFile(this.#file);
    const counts = Array.from(this.#counts, (count) => count?.trim() || null);
    const fields = { ruleset, name, sheet: this.#sheet, onto: draft, counts, add: this.#add };
    return (await connection.send("import_roster", { ...fields, ...source })).roster;
  }

  get #waiting() {
    return Boolean(this.#file || this.#text.trim() || this.#entries.length);
  }

  /**
   * Saving now would save the old force, while the new one is on screen.
   * @param {Event} submit
   */
  #holdBack(submit) {
    if (!this.#waiting) return;
    submit.preventDefault();
    submit.stopImmediatePropagation();
    this.#reminded = true;
    this.closest("details")?.setAttribute("open", "");
    this.update();
    queueMicrotask(() => /** @type {HTMLElement} */ (this.querySelector(".reminder")).focus());
  }

  /** @override */
  draw() {
    const draft = JSON.stringify(this.props.draft);
    if (this.#waiting && draft !== this.#laidOver) this.#read();
    this.#laidOver = draft;
    const reminder = "Nothing is saved yet. Use this roster first, or set it aside.";
    return [
      stylesheet("roster"),
      !this.#file && !this.#text.trim() && this.#library(),
      this.#source(),
      this.#reminded && h("p.problem.reminder", { role: "alert", tabindex: -1 }, reminder),
      this.#sheets.length > 1 && this.#sheetChoice(),
      this.#problem && h("p.problem", { role: "alert" }, this.#problem),
      this.#roster && this.#preview(this.#roster),
      this.#downloads(),
    ];
  }

  #library() {
    const { connection, ruleset } = this.props;
    /** @type {(listed: Listed, done: () => void) => Child} */
    const action = ({ name, entry }, done) => {
      const onclick = () => {
        this.#entries.push(entry);
        done();
        this.#read();
        this.update();
      };
      return h("button.small", { type: "button", "aria-label": `Add ${name}`, onclick }, "Add");
    };
    const label = "Find a ready-made unit, or one in the library";
    return use(LibrarySearch, { connection, ruleset, label, action });
  }

  #source() {
    const onchange = (/** @type {any} */ { target }) => {
      if (target.files[0]) this.#take(target.files[0], "");
      target.value = ""; // so that the same file, once mended, can be chosen again
    };
    const ondrop = (/** @type {DragEvent} */ event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#take(file, "");
    };
    return h(
      "div.source",
      {
        ondrop,
        ondragover: (/** @type {DragEvent} */ event) => event.preventDefault(),
        "data-unsaved": this.#waiting && "the roster",
      },
      h(
        "p.buttons",
        h(
          "label.button",
          "Choose a file",
          h("input.unseen", { type: "file", accept: ACCEPTED, onchange }),
        ),
        h("span.help", this.#file?.name ?? "A spreadsheet, text or JSON. You can drop it here."),
        this.#waiting &&
          h(
            "button.small",
            { type: "button", onclick: () => this.#take(null, "") },
            "Set it aside",
          ),
      ),
      !this.#entries.length &&
        h("textarea", {
          "aria-label": "Pasted cells or stat blocks",
          placeholder: "Or paste stat blocks, or cells with their headings",
          rows: 3,
          wrap: "off",
          spellcheck: "false",
          value: this.#text,
          oninput: (/** @type {any} */ { target }) => this.#take(null, target.value),
        }),
    );
  }

  #sheetChoice() {
    const onchange = (/** @type {any} */ { target }) => {
      this.#sheet = target.value;
      this.#readAgain();
    };
    const options = this.#sheets.map((name) => h("option", { value: name }, name));
    return h("label.sheet", "Sheet or force", h("select", { onchange }, options));
  }

  /** @param {Roster} roster */
  #preview(roster) {
    const notices = roster.notices.map((notice) => h("li", notice));
    return h(
      "section.preview",
      { "aria-label": "Preview" },
      roster.recruits.length > 0 ? this.#recruits(roster) : roster.tables.map(table),
      notices.length > 0 && h("ul.notice", notices),
      h(
        "p.buttons",
        h(
          "button.primary",
          { type: "button", onclick: () => attempt(this, () => this.#use()) },
          "Use this roster",
        ),
        h("span.help", "What it does not mention stays as it is in the form."),
      ),
    );
  }

  /** @param {Roster} roster */
  #recruits({ recruits }) {
    const oncount = (/** @type {number} */ place, /** @type {string} */ count) => {
      this.#counts[place] = count;
      this.#read();
    };
    const onchange = (/** @type {any} */ { target }) => {
      this.#add = target.checked;
      this.#read();
    };
    const hasUnits = Object.values(this.props.draft).some((list) => list?.[0]?.name);
    const keep = h("input", { type: "checkbox", checked: this.#add, onchange });
    return [
      recruitList(recruits, this.#counts, oncount),
      hasUnits && h("label.tick", keep, "Keep the units that are in the form"),
    ];
  }

  #downloads() {
    /** @type {(label: string, format: string, force?: Record<string, any>) => Child} */
    const button = (label, format, force) => {
      const onclick = () => attempt(this, () => this.#download(format, force));
      return h("button.small", { type: "button", onclick }, label);
    };
    const key = tabMemory.get("host-key");
    const save = () => attempt(this, () => offerToSave(this, this.props, key));
    return h(
      "p.buttons",
      button("Download as xlsx", "xlsx", this.props.draft),
      button("Download as CSV", "csv", this.props.draft),
      button("Blank sheet", "xlsx"),
      key && h("button.small", { type: "button", onclick: save }, "Save to the library"),
    );
  }

  /** @type {(file: File | null, text: string) => void} */
  #take(file, text) {
    [this.#file, this.#text, this.#sheet, this.#sheets] = [file, text, undefined, []];
    [this.#reminded, this.#counts, this.#entries] = [false, [], []];
    this.#readAgain();
  }

  /** The old preview goes at once, so that it cannot be used in place of the new one. */
  #readAgain() {
    this.#roster = null;
    this.#read();
    this.update();
  }

  /** Reads it again, since the preview may lag behind what has been typed in the form. */
  async #use() {
    const roster = await this.#import();
    this.#take(null, "");
    if (roster) this.props.onuse(roster.force);
  }

  /** @type {(format: string, force?: Record<string, any>) => Promise<void>} */
  async #download(format, force) {
    const { connection, ruleset } = this.props;
    const { file } = await connection
      .send("export_roster", { ruleset, force, format })
      .catch(async (error) => {
        if (!error.path) throw error;
        const fault = explain(error, await loadForceSchema(connection, ruleset), "force");
        throw new Error(`Finish the force first. ${fault}.`);
      });
    const bytes = Uint8Array.from(atob(file ?? ""), (char) => char.charCodeAt(0));
    download(force?.name ?? `${ruleset} roster`, `.${format}`, new Blob([bytes]));
  }
}

/** @param {RosterTable} given */
function table({ title, headings, rows }) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", cell)),
    ),
  );
  return h(
    "div",
    h("h4", title),
    h(
      "div.scroller",
      { tabindex: 0, role: "group", "aria-label": `Preview of ${title}` },
      h("table", head.length > 0 && h("thead", h("tr", head)), h("tbody", body)),
    ),
  );
}

/** @param {any} error */
function problemOf({ path, problem, message }) {
  return path?.startsWith("counts[") ? `A count ${problem}.` : (problem ?? message);
}

define("wc-roster", RosterPanel);
