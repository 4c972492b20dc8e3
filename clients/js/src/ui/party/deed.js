/** A commander's own deed: declaring it, waiting for the GM's word, and rolling. */

/** @import { Council, CouncilMember, OpenDeed, Stakes } from "../../sdk/protocol.js" */
/** @import { SeatProps } from "../stage/stage.js" */
import { Component, define } from "../base/component.js";
import { h, use } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { tabMemory } from "../base/memory.js";
import { Form } from "../forms/form.js";
import { withNonce } from "../reports/nonces.js";
import { die } from "../stage/dice.js";
import { entry } from "../stage/log.js";
import { deedFields, deedTerms, lastDeedOf, outcomes, SECRET } from "./deed-terms.js";

const BLANK = { stakes: "", text: undefined, bonus: 0, at_risk: false, secret: false };

/** @typedef {SeatProps & {council: Council, me: CouncilMember}} Props */

/** @extends {Component<Props>} */
export class Deed extends Component {
  #draft = { ...BLANK };
  /** @type {any} */
  #error = null;
  /** Null until the player has opened or folded the form. @type {boolean | null} */
  #open = null;

  /** @override */
  draw() {
    const { council, me } = this.props;
    const deed = council.deeds.find(({ commander }) => commander === me.id);
    if (deed && deed.status !== "declined") return this.#pending(deed);
    return this.#invitation(deed);
  }

  /** @param {OpenDeed} [declined] */
  #invitation(declined) {
    const { view, me } = this.props;
    const last = lastDeedOf(view, me.name);
    const fresh = last?.round === view.round && !declined && last;
    if (me.stakes.length === 0 && !fresh) return null;
    const open = this.#open ?? (Boolean(declined) || (view.questions.length === 0 && !fresh));
    const onclick = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#open = !open;
      this.update();
    };
    const reason = declined?.reason ? `: ${declined.reason}` : ".";
    const prompt = `What does ${me.name} do${fresh ? " next" : ""}?`;
    return h(
      "section.panel.party.deed",
      { "aria-label": "Your deed", class: !open && "folded" },
      h("div", { role: "status" }, fresh && entry(fresh)),
      declined &&
        h(
          "div.notice.buttons",
          h("p", { role: "alert" }, `The GM declined “${declined.text}”${reason}`),
          this.#withdrawal(declined, "Let it go"),
        ),
      me.stakes.length > 0 &&
        h(
          "details",
          { open },
          h("summary", { onclick }, open ? h("h2", prompt) : `A deed: ${prompt}`),
          open && this.#form(),
        ),
    );
  }

  #form() {
    const { council, me } = this.props;
    const draft = this.#draft;
    const chosen = me.stakes.find(({ id }) => id === draft.stakes) ?? me.stakes[0];
    const onedit = () => {
      this.#open = true;
      this.update();
    };
    const card = (/** @type {Stakes} */ stakes) => {
      const onchange = () => {
        draft.stakes = stakes.id;
        onedit();
      };
      return h(
        "label.option",
        { key: stakes.id, class: stakes === chosen && "chosen" },
        h("input", { type: "radio", name: "stakes", checked: stakes === chosen, onchange }),
        h("b", stakes.suggestion),
        h("span", `${stakes.difficulty} or more on a d${council.deed_die}`, outcomes(stakes)),
      );
    };
    const text = { type: "string", title: "Or say it your way", default: chosen.suggestion };
    const schema = { properties: { text, ...deedFields(me), secret: SECRET } };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return this.#declare(chosen);
    };
    return h(
      "form",
      { onsubmit, novalidate: true },
      h("p.muted", "Declare a deed. If the GM approves it, you roll."),
      h("fieldset.options", { "aria-label": "Kind of deed" }, me.stakes.map(card)),
      use(Form, { schema, draft, error: this.#error, onedit }),
      h("button.primary.broad", "Declare the deed"),
    );
  }

  /** @param {Stakes} stakes */
  async #declare(stakes) {
    const { text = stakes.suggestion, bonus = 0, at_risk, secret } = this.#draft;
    const terms = { text, stakes: stakes.id, bonus, at_risk };
    try {
      const { deed } = await this.props.connection.send("deed", { ...terms, secret });
      const asked = { ...terms, text: text.trim(), difficulty: stakes.difficulty };
      tabMemory.set("deed", { deed, asked });
      [this.#open, this.#error] = [null, null];
      this.#keepInSight();
    } catch (refusal) {
      this.#error = refusal;
    }
    this.update();
  }

  /** The panel is about to shrink, which on a phone would leave it above the screen. */
  #keepInSight() {
    requestAnimationFrame(() => this.firstElementChild?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {OpenDeed} deed */
  #pending(deed) {
    const { council, me } = this.props;
    const isApproved = deed.status === "approved";
    const word = wasChanged(deed) ? "Approved, on the GM’s own terms" : "The GM approves";
    return h(
      "section.panel.party.deed.open",
      { "aria-label": "Your deed" },
      h("h2", { role: "status" }, isApproved ? word : "Your deed is with the GM"),
      deedTerms(deed, me, council.deed_die),
      isApproved && this.#rolling(deed, council.deed_die ?? 0),
      this.#withdrawal(deed, "Withdraw the deed"),
    );
  }

  /** @param {OpenDeed} deed @param {string} label */
  #withdrawal({ id }, label) {
    const send = () => this.props.connection.send("judge_deed", { deed: id, approve: false });
    return h("button.small.quiet", { onclick: () => attempt(this, send) }, label);
  }

  /** @param {OpenDeed} deed @param {number} sides */
  #rolling(deed, sides) {
    const { view, connection, me } = this.props;
    /** @param {object} fields */
    const send = async (fields) => {
      await connection.send("roll_deed", { deed: deed.id, ...fields });
      this.#draft = { ...BLANK, bonus: this.#draft.bonus };
      this.#keepInSight();
    };
    const onclick = () =>
      attempt(this, () => withNonce(view.commitments.action, me.id, (nonce) => send({ nonce })));
    const onsubmit = (/** @type {any} */ event) => {
      event.preventDefault();
      const typed = event.target.face.value.trim();
      return attempt(this, async () => {
        if (!/^\d+$/.test(typed)) throw new Error(`Type what the d${sides} shows, with no bonus.`);
        await send({ die: Number(typed) });
      });
    };
    return [
      h(
        "button.primary.broad.roll",
        { onclick },
        die({ sides, purpose: "your deed" }),
        `Roll the d${sides}`,
      ),
      h(
        "form.buttons.own-die",
        { onsubmit },
        h("label", { for: "face" }, "Or my die shows"),
        h("input", { id: "face", type: "text", inputmode: "numeric", autocomplete: "off" }),
        h("button", "Enter"),
      ),
    ];
  }
}

/** Whether its terms differ from those that were declared in this tab. @param {any} deed */
function wasChanged(deed) {
  const declared = tabMemory.get("deed");
  if (declared?.deed !== deed.id) return false;
  return Object.entries(declared.asked).some(([term, value]) => deed[term] !== value);
}

define("wc-deed", Deed);
