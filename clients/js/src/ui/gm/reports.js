/** Taking the battle elsewhere: into notes, into Roll20's chat, or into a scenario file. */

/** @import { Desk } from "./desk.js" */
import { roll20Text } from "../../roll20/template.js";
import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { copy, download } from "../takeaway.js";

/** @param {Desk} desk */
export function reports({ view, connection, element }) {
  /** @type {(label: string, action: (button: HTMLElement) => Promise<unknown>) => ReturnType<typeof h>} */
  const button = (label, action) => {
    const onclick = (/** @type {any} */ { currentTarget }) =>
      attempt(element, () => action(currentTarget));
    return h("button.small", { onclick }, label);
  };
  /** @type {(fields: object, suffix: string) => () => Promise<void>} */
  const saveReport = (fields, suffix) => async () => {
    const { markdown, report } = await connection.send("report", fields);
    download(view.title, suffix, markdown ?? report);
  };
  /** The GM's own log has the hidden reasons, and chat is public. @param {HTMLElement} pressed */
  const copyLastStep = async (pressed) => {
    const { report } = await connection.send("report", { audience: "watch" });
    const last = report?.records.findLast(
      (record) => record.kind !== "note" && record.log.length > 0,
    );
    copy(pressed, roll20Text(view.title, last?.log ?? []));
  };
  const saveScenario = async () =>
    download(view.title, ".json", (await connection.send("export_scenario")).scenario);
  return h(
    "section.panel",
    h("header", h("h3", "Reports")),
    h(
      "p.powers",
      view.phase !== "muster" && [
        button("Copy for Roll20", copyLastStep),
        button("Report for players", saveReport({ format: "markdown", audience: "watch" }, ".md")),
        button("Report with secrets", saveReport({ format: "markdown" }, ".gm.md")),
        button("Report as data", saveReport({}, ".report.json")),
      ],
      button("Save as a scenario", saveScenario),
    ),
  );
}
