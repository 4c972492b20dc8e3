/** Taking the battle elsewhere: into notes, into Roll20's chat, or into a scenario file. */

/** @import { Child } from "../dom.js" */
/** @import { Desk } from "./desk.js" */
import { roll20Text } from "../../roll20/template.js";
import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { copy, download } from "../takeaway.js";

/**
 * @param {Desk} desk
 * @param {object} fields
 * @param {string} suffix
 */
async function saveReport({ view, connection }, fields, suffix) {
  const { markdown, report } = await connection.send("report", fields);
  download(view.title, suffix, markdown ?? report);
}

/** @param {Desk} desk */
export const savePublicReport = (desk) =>
  saveReport(desk, { format: "markdown", audience: "watch" }, ".md");

/** @param {Desk} desk */
export function reports(desk) {
  const { view, connection, element } = desk;
  /** @type {(label: string, help: string, action: (button: HTMLElement) => Promise<unknown>) => Child} */
  const button = (label, help, action) => {
    const onclick = (/** @type {any} */ { currentTarget }) =>
      attempt(element, () => action(currentTarget));
    return h("button.small", { onclick }, label, " ", h("small.muted", help));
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
    h("header", h("h3", "Save and share")),
    h(
      "div.exports",
      view.phase !== "muster" && [
        button("Copy for Roll20", "the last move", copyLastStep),
        button("Report for players", "Markdown", () => savePublicReport(desk)),
        button("Report with secrets", "Markdown", () =>
          saveReport(desk, { format: "markdown" }, ".gm.md"),
        ),
        button("Report as data", "JSON, to verify", () => saveReport(desk, {}, ".report.json")),
      ],
      button("Save as a scenario", "to use again", saveScenario),
      view.phase === "muster" &&
        h(
          "p.help",
          "The server keeps this battle as you go. On game night, open it from the host page.",
        ),
    ),
  );
}
