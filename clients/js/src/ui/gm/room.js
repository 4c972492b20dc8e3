/** The room's code and its one link, and changing or closing them. */

import { define } from "../base/component.js";
import { copy } from "../base/copy-and-save.js";
import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { ask } from "../forms/dialog.js";
import { RoomSign } from "../stage/room-sign.js";
import { knocks } from "./knocks.js";
import { PASTE_IT } from "./remote-players.js";

const WHAT_CHANGES =
  "The present code and invitation stop working, and anyone still waiting is turned away. Those whom you have admitted keep their links.";

export class RoomCard extends RoomSign {
  /** @override */
  content() {
    const { connection, view } = this.props;
    const { link } = this;
    /** @type {(label: string, title: string, open: boolean) => ReturnType<typeof h>} */
    const changer = (label, title, open) => {
      const submit = () => connection.send("room", { open });
      const onclick = () => ask(this, { title, help: WHAT_CHANGES, confirm: label, submit });
      return h("button.small.quiet", { onclick }, label);
    };
    const reopen = () => attempt(this, () => connection.send("room"));
    const onclick = (/** @type {any} */ event) => link && copy(event.currentTarget, link, PASTE_IT);
    return h(
      "section.room",
      { "aria-label": "One link for everyone" },
      h("h3", "One link for everyone"),
      view.room_code
        ? [
            super.content(),
            h(
              "p.buttons",
              h("button.primary", { onclick, disabled: !link }, "Copy the invitation"),
              changer("Change the code", "Change the room code?", true),
              changer("Close the room", "Close the room?", false),
            ),
            h("p.help", "Whoever uses it gives a name, and sees nothing until you admit them."),
            knocks(connection, view), // a dialog hides those on the page
          ]
        : h(
            "p.buttons",
            h("span.muted", "The room is closed, so nobody can knock."),
            h("button.small", { onclick: reopen }, "Open the room"),
          ),
    );
  }
}

define("wc-room-card", RoomCard);
