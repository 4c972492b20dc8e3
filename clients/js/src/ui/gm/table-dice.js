/** Asks the GM for real dice, one at a time, until a command has all that it needs. */

/** @import { Die, NeededDie } from "../../sdk/protocol.js" */
import { openDialog } from "../dialog.js";
import { dice, die } from "../dice.js";
import { h } from "../dom.js";
import { explain } from "../feedback.js";
import { capitalised } from "../words.js";

const MOST_BUTTONS = 20;

/**
 * Resolves when the command goes through, and rejects if the GM gives up.
 * @param {Element} anchor
 * @param {(dice: number[]) => Promise<unknown>} send
 */
export async function withTableDice(anchor, send) {
  /** @param {Die[]} rolled */
  const nextAfter = (rolled) =>
    send(rolled.map(({ value }) => value)).then(
      () => null,
      (refusal) => /** @type {NeededDie} */ (refusal.need) ?? Promise.reject(refusal),
    );
  const first = await nextAfter([]);
  if (first) await collect(anchor, first, nextAfter);
}

/**
 * @param {Element} anchor
 * @param {NeededDie} first
 * @param {(rolled: Die[]) => Promise<NeededDie | null>} nextAfter
 */
async function collect(anchor, first, nextAfter) {
  /** @type {Die[]} */
  const rolled = [];
  let need = first;
  let problem = "";
  let complete = false;
  let entering = Promise.resolve();

  /** @param {number} value */
  const enter = async (value) => {
    if (!dialog.element.open) return;
    try {
      const next = await nextAfter([...rolled, { ...need, value }]);
      complete = !next;
      if (!next) return dialog.close();
      rolled.push({ ...need, value });
      [need, problem] = [next, ""];
    } catch (refusal) {
      problem = explain(refusal);
    }
    dialog.redraw();
  };
  /** A quick typist may give the next number before the last is answered. @param {number} value */
  const queue = (value) => {
    entering = entering.then(() => enter(value));
  };
  const takeBack = () => {
    const { sides, purpose } = rolled.pop() ?? need;
    need = { sides, purpose };
    dialog.redraw();
  };
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    if (event.target.face.value) queue(event.target.face.valueAsNumber);
    event.target.reset();
  };

  const dialog = openDialog(anchor, "Roll at the table", () => {
    const faces = Array.from(
      { length: need.sides > MOST_BUTTONS ? 0 : need.sides },
      (_, index) => index + 1,
    );
    return h(
      "form.table-dice",
      { onsubmit, novalidate: true },
      h(
        "div.wanted",
        { role: "status" },
        die(need),
        h("div", h("h3", `Roll a d${need.sides}`), h("p", capitalised(need.purpose))),
      ),
      h(
        "p.faces",
        faces.map((face) => h("button", { type: "button", onclick: () => queue(face) }, face)),
      ),
      h(
        "p.buttons",
        h("label", { for: "face" }, "It shows"),
        h("input", { id: "face", type: "number", min: 1, max: need.sides, autofocus: true }),
        h("button.primary", "Enter"),
      ),
      problem && h("p.problem", { role: "alert" }, problem),
      rolled.length > 0 &&
        h(
          "p.buttons",
          dice(rolled.slice(-12), 12),
          h("button.quiet", { type: "button", onclick: takeBack }, "Take the last back"),
        ),
      h("p.help", "Nothing happens until the last die is in, but sealed picks are now locked."),
    );
  });
  await new Promise((resolve) => dialog.element.addEventListener("close", resolve));
  await entering;
  if (!complete) throw new Error("The roll was not finished, so nothing has happened.");
}
