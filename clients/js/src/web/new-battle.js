/** Three ways to begin: a ready-made scenario, forms, or a file. Each leads to the console. */

/** @import { ListedHouseRules, Listing } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { Example, Ruleset } from "../ui/base/schema.js" */
import { linkTo, parseLink } from "../sdk/warcouncil.js";
import { changedIn } from "../ui/base/changes.js";
import { readChosen } from "../ui/base/copy-and-save.js";
import { h } from "../ui/base/dom.js";
import { attempt } from "../ui/base/feedback.js";
import { shield } from "../ui/base/heraldry.js";
import { draftOf } from "../ui/base/schema.js";
import { inSentence } from "../ui/base/words.js";
import { ask } from "../ui/forms/dialog.js";
import { battleSettings } from "../ui/gm/settings.js";
import { chosenSet, setMenu } from "./house-rules-list.js";

/** A title has 100 characters, and a copy's needs room for its number. */
const LONGEST_STEM = 92;

/**
 * @typedef {object} HostContext
 * @property {HTMLElement} element
 * @property {Connection} connection
 * @property {Record<string, Ruleset>} rulesets
 * @property {Listing[]} battles
 * @property {ListedHouseRules[]} sets
 * @property {Map<string, string>} chosenSets By ruleset, the name of the set to begin with.
 * @property {() => void} refresh
 */

/**
 * @param {HostContext} context
 * @param {Example[]} examples
 */
export function newBattle(context, examples) {
  const open = async (/** @type {object} */ file) =>
    begin(context, (await context.connection.send("parse_scenario", file)).scenario);
  const onchange = (/** @type {any} */ { target }) =>
    attempt(context.element, () => readChosen(target, open));
  return h(
    "section",
    h(
      "header",
      h("h2", "New battle"),
      h(
        "label.button",
        "Open a scenario file",
        h("input.unseen", { type: "file", accept: ".toml,.json,.yaml,.yml", onchange }),
      ),
    ),
    h(
      "div.rulesets",
      Object.entries(context.rulesets).map(([id, ruleset]) =>
        h(
          "article.panel",
          h("h3", ruleset.name),
          h("p.muted", ruleset.blurb),
          fit(ruleset),
          h(
            "div.scenarios",
            setMenu(context, id),
            examples
              .filter((each) => each.ruleset === id)
              .map((each, index) => exampleButton(context, each, index === 0)),
          ),
          h(
            "button.add",
            {
              "aria-label": `Build your own: ${ruleset.name}`,
              onclick: () => fromForms(context, id),
            },
            "Build your own",
          ),
        ),
      ),
    ),
  );
}

/**
 * What a GM chooses between rulesets by. A plug-in may say none of it.
 * @param {Ruleset} ruleset
 */
function fit({ suits, length, decisions }) {
  const facts = Object.entries({ Suits: suits, Takes: length, Players: decisions });
  return h(
    "dl.fit",
    facts.map(([label, words]) => words && [h("dt", label), h("dd", words)]),
  );
}

/**
 * @param {HostContext} context
 * @param {Example} example
 * @param {boolean} leads The rest are only titles, so that many rulesets fit on the page.
 */
function exampleButton(context, example, leads) {
  const { title, a, b } = example;
  const onclick = () =>
    attempt(context.element, () =>
      beginCopy(context, example, chosenSet(context, example.ruleset)),
    );
  const sides = `${a.name} against ${inSentence(b.name)}`;
  if (!leads) return h("button.another", { onclick, title: sides }, title);
  return h(
    "button.scenario",
    { onclick },
    shield("a", a.name),
    h("span", h("b", title), " ", h("small", sides)),
    shield("b", b.name),
  );
}

/**
 * @param {HostContext} context
 * @param {string} ruleset
 */
function fromForms(context, ruleset) {
  const { name, options } = context.rulesets[ruleset];
  const schema = battleSettings(context.connection, ruleset, options);
  ask(context.element, {
    title: name,
    help: "The forces come next: build them in the console, or let the players muster their own.",
    schema,
    value: { options: chosenSet(context, ruleset)?.battle_options },
    confirm: "Create the battle",
    submit: (draft) => begin(context, { ruleset, ...changedIn(draftOf(schema), draft) }),
  });
}

/**
 * If its title is taken, the copy is numbered: "The border war (2)".
 * @param {HostContext} context
 * @param {{title?: string}} scenario
 * @param {object} [set] Takes the place of its house rules.
 */
export function beginCopy(context, scenario, set) {
  const taken = new Set(context.battles.map((each) => each.title));
  let { title = "" } = scenario;
  const stem = [...title.replace(/ \(\d+\)$/, "")].slice(0, LONGEST_STEM).join("");
  for (let number = 2; taken.has(title); number++) title = `${stem} (${number})`;
  return begin(context, { ...scenario, title }, set);
}

let creating = false;

/**
 * Only one console can open, so a second battle would be made behind the host's back.
 * @param {HostContext} context
 * @param {unknown} scenario
 * @param {object} [set]
 */
async function begin({ connection }, scenario, set) {
  if (creating) throw new Error("Your first choice opens as soon as the server answers.");
  creating = true;
  const { tokens } = await connection.send("create", { scenario, house_rules: set }).finally(() => {
    creating = false;
  });
  location.assign(linkTo(parseLink(connection.link).server, "battle", tokens?.gm ?? ""));
}
