/** A force's form, beside the server's preview of it as it is typed. */

/** @import { Child } from "./dom.js" */
/** @import { Summary } from "../sdk/protocol.js" */
/** @import { Schema } from "./schema.js" */
/** @import { Seated } from "./stage.js" */
/** @import { Side } from "./words.js" */
import { Component, define, latest, stylesheet } from "./component.js";
import { h, use } from "./dom.js";
import { forcePanel } from "./force-panel.js";
import { Form, isOmission } from "./form.js";
import { tabMemory } from "./memory.js";
import { ReadyMade } from "./ready-made.js";
import { RosterFold } from "./roster-fold.js";
import { draftOf, loadForceSchema } from "./schema.js";
import { amount } from "./words.js";

/**
 * @typedef {object} EditorProps
 * @property {Side} side
 * @property {() => void} ondone
 * @property {(force: object) => Child} [odds] The odds of the last draft that was valid.
 */

/** @extends {Component<Seated & EditorProps>} */
export class ForceEditor extends Component {
  /** @type {any} */
  #draft = null;
  /** The saved force that the draft began from, as JSON. */
  #origin = "";
  #edited = false;
  /** @type {{force: object, summary: Summary} | null} */
  #previewed = null;
  /** @type {any} */
  #error = null;
  #submitted = false;

  get #memoryName() {
    return `force.${this.props.view.battle}.${this.props.side}`;
  }

  #preview = latest(
    async () => {
      const { connection, side } = this.props;
      const force = structuredClone(this.#draft);
      const { summary } = await connection.send("preview", { force, side });
      return summary ? { force, summary } : null;
    },
    (previewed, error) => {
      this.#previewed = previewed ?? this.#previewed;
      this.#error = error;
      this.update();
    },
  );

  /** @override */
  draw() {
    const { view, connection } = this.props;
    return [
      stylesheet("form"),
      this.once(
        "form",
        () => loadForceSchema(connection, view.ruleset),
        (schema) => this.#editor(schema),
      ),
    ];
  }

  /** @param {Schema} schema */
  #editor(schema) {
    const { view, side, connection, odds } = this.props;
    const saved = view.sides[side].force;
    const overtaken = this.#follow(schema, saved);
    // A field that is still empty is no mistake until the force is sent.
    const error = this.#submitted || !isOmission(this.#error) ? this.#error : null;
    const { summary, force } = this.#previewed ?? {};
    const onuse = (/** @type {object} */ imported) => {
      this.#draft = draftOf(schema, imported);
      this.#noteEdit();
      this.update();
    };
    const source = { connection, ruleset: view.ruleset, draft: this.#draft, onuse };
    return h(
      "div.force-editor",
      h(
        "form",
        { novalidate: true, onsubmit: (/** @type {Event} */ event) => this.#save(event) },
        overtaken && h("p.notice", "Someone else has changed this force. Yours will replace it."),
        !saved && use(ReadyMade, source),
        use(RosterFold, source),
        use(Form, {
          schema,
          draft: this.#draft,
          error,
          path: "force",
          onedit: () => this.#noteEdit(),
        }),
        h(
          "p.buttons.sticky",
          h("button.primary", view.seat === "gm" ? "Save the force" : "Muster this force"),
          saved && h("button", { type: "button", onclick: () => this.#finish() }, "Cancel"),
          summary &&
            !this.#error &&
            h("output", `${summary.strength.label} `, h("b", amount(summary.strength))),
        ),
      ),
      h(
        "div.force-preview",
        { class: this.#error && "stale" },
        force && odds?.(force),
        view.phase !== "muster" && h("p.help", "As mustered, before this battle’s losses:"),
        summary
          ? forcePanel(side, summary)
          : h("p.muted", "Its strength shows here once each field marked * is filled in."),
      ),
    );
  }

  /**
   * Keep up with the saved force until something is typed. Says whether it has changed since.
   * @param {Schema} schema
   * @param {object | null} saved
   */
  #follow(schema, saved) {
    const origin = JSON.stringify(saved);
    if (origin === this.#origin || this.#edited) return origin !== this.#origin;
    const kept = tabMemory.get(this.#memoryName);
    this.#edited = kept?.origin === origin;
    this.#draft = draftOf(schema, (this.#edited ? kept.draft : saved) ?? {});
    this.#origin = origin;
    this.#preview();
    return false;
  }

  #noteEdit() {
    this.#edited = true;
    tabMemory.set(this.#memoryName, { origin: this.#origin, draft: this.#draft });
    this.#preview();
  }

  /** @param {Event} event */
  async #save(event) {
    event.preventDefault();
    const { connection, side } = this.props;
    try {
      await connection.send("force", { force: this.#draft, side });
      this.#finish();
    } catch (error) {
      this.#submitted = true;
      this.#error = error;
      this.update();
      queueMicrotask(() => /** @type {Form} */ (this.querySelector("wc-form")).showError());
    }
  }

  #finish() {
    tabMemory.set(this.#memoryName, null);
    this.props.ondone();
  }
}

define("wc-force-editor", ForceEditor);
