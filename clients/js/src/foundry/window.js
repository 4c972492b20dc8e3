import { SeatPanel } from "../vtt/panel.js";

/** @import { Seat } from "../vtt/seat.js" */

export class BattleWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "warcouncil-window",
    classes: ["warcouncil-window"],
    window: { title: "War Council", icon: "fa-solid fa-chess-rook", resizable: true },
    position: { width: 760, height: 720 },
  };

  #panel;

  /** @param {Seat} seat */
  constructor(seat) {
    super();
    this.#panel = new SeatPanel(seat);
    // Foundry cannot see a field inside a shadow root, and would take typing for its shortcuts.
    this.#panel.addEventListener("keydown", (event) => event.stopPropagation());
  }

  async _renderHTML() {
    return this.#panel;
  }

  /**
   * The panel keeps itself current. Putting it in again would take the focus from it.
   * @param {SeatPanel} panel @param {HTMLElement} content
   */
  _replaceHTML(panel, content) {
    if (panel.parentNode !== content) content.replaceChildren(panel);
  }
}
