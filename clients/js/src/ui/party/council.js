/** A side's council: who holds what, what they have sealed, and advice for them. */

/** @import { Council, CouncilMember, Question } from "../../sdk/protocol.js" */
/** @import { SideProps } from "./members.js" */
import { copyButton } from "../base/copy-and-save.js";
import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { GENERAL } from "../base/words.js";
import { answersInWords, questionGroups } from "../picks/questions.js";
import { changeCommand, troopsOnOffer } from "./change-command.js";
import { nameLine, postInWords, progress } from "./members.js";

const KEEP_IT = "It opens your command on any phone, so keep it to yourself.";

/** @typedef {SideProps & {council: Council, element: Element}} Props */

/** @param {Props} props */
export function councilPanel(props) {
  const { view, connection, council } = props;
  const me = council.members.find(({ id }) => id === view.commander);
  const panel = h(
    "section.panel.party.council",
    { "aria-label": "The council" },
    h("header", h("h2", "The council"), h("p.muted", "The enemy sees none of this")),
    h(
      "ul.members",
      council.members.map((member) => row(props, member, postInWords(member))),
      progress(council, GENERAL) &&
        row(props, { id: GENERAL, name: "The general" }, "Whoever is on the side’s own link"),
    ),
    view.phase === "fighting" && sharing(props, me),
    me &&
      h(
        "p.buttons",
        copyButton("Copy my link", connection.link, KEEP_IT),
        h(
          "button.small",
          { onclick: () => changeCommand(props.element, props, me) },
          "Change my command",
        ),
      ),
  );
  return [me && troopsOnOffer(props.element, props, me), panel];
}

/**
 * @param {Props} props
 * @param {{id: string, name: string}} owner
 * @param {string} holds
 */
function row(props, owner, holds) {
  const { view, side, council } = props;
  const questions = view.sides[side].questions.filter(({ id }) => council.owners[id] === owner.id);
  const sealed = questions.filter(({ id }) => council.sealed[id]);
  const orders = answersInWords(sealed, /** @type {Record<string, string>} */ (council.sealed));
  const isTeammates = view.commander !== null && view.commander !== owner.id;
  return h(
    "li",
    { key: owner.id },
    nameLine(props, owner),
    h("p.help", holds),
    orders.map((line) => h("p.order", line)),
    isTeammates &&
      owner.id === GENERAL &&
      h(
        "button.small",
        { onclick: sender(props, "commander", { general: true }) },
        "Be the general",
      ),
    isTeammates && questions.length > 0 && !view.locked && advising(props, owner.name, questions),
  );
}

/**
 * @param {Props} props
 * @param {string} name
 * @param {Question[]} questions
 */
function advising(props, name, questions) {
  const { view, council } = props;
  const advice = council.advice[view.commander ?? ""] ?? {};
  const advised = questions.filter(({ id }) => advice[id]);
  /** @type {(question: Question, option?: string) => Promise<boolean>} */
  const advise = ({ id }, option) =>
    sender(props, "advise", { step: view.step, question: id, option })();
  const takeBack = () => Promise.all(advised.map((question) => advise(question)));
  const given = answersInWords(advised, advice).join("; ");
  return h(
    "details.advising",
    { key: view.picking_since },
    h("summary", given ? `Your advice: ${given}` : `Advise ${name}`),
    h("form.questions", questionGroups(questions, advice, advise)),
    given && h("button.small.quiet", { onclick: takeBack }, "Take the advice back"),
  );
}

/** The general decides, or anyone if there is none. @param {Props} props @param {CouncilMember} [me] */
function sharing(props, me) {
  const { sharing, members } = props.council;
  if (members.length < 2) return null;
  if (me && members.some((other) => other.general && other !== me))
    return sharing && h("p.help", "The general’s questions are shared out among you.");
  const onchange = sender(props, "share", { share: !sharing });
  return h(
    "label.tick",
    h("input", { type: "checkbox", checked: sharing, onchange }),
    "Share out the general’s questions",
  );
}

/** @type {(props: Props, type: string, fields: object) => () => Promise<boolean>} */
const sender =
  ({ element, connection }, type, fields) =>
  () =>
    attempt(element, () => connection.send(type, fields));
