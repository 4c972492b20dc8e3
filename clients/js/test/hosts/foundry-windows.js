// The stand-in's ApplicationV2 and DialogV2.

import { only } from "./strict.js";

export class Window {
  #element;

  async render(options) {
    only("render", options, ["force"]);
    const known = ["id", "classes", "window", "position"];
    const { id, classes, window, position } = only(
      "options",
      this.constructor.DEFAULT_OPTIONS,
      known,
    );
    const result = await this._renderHTML({}, options);
    if (!this.#element?.isConnected) {
      const element = document.createElement("div");
      Object.assign(element, { id, className: `application ${classes.join(" ")}` });
      Object.assign(element.style, {
        width: `${position.width}px`,
        height: `${position.height}px`,
      });
      element.innerHTML = `<header>${window.title} <button>Close window</button></header>
        <section class="window-content"></section>`;
      element.querySelector("button").onclick = () => element.remove();
      this.#element = document.body.appendChild(element);
    }
    this._replaceHTML(result, this.#element.querySelector(".window-content"), options);
  }
}

/** As Foundry 14 does it in Firefox, where a custom element loses its class on the way. */
export function detach() {
  const strip = (root) => {
    for (const element of root.querySelectorAll("*")) {
      if (element.localName.includes("-")) Object.setPrototypeOf(element, HTMLElement.prototype);
      if (element.shadowRoot) strip(element.shadowRoot);
    }
  };
  const element = document.querySelector(".application");
  strip(element);
  window.open("").document.body.append(element);
}

export const Dialog = {
  /** Only the content's HTML is taken, so nothing can rely on its listeners or properties. */
  prompt(config) {
    const known = ["classes", "window", "position", "content", "ok"];
    const { classes = [], window, position, content, ok } = only("prompt", config, known);
    const width = position?.width ?? 400;
    if (content.tagName !== "DIV" || content.attributes.length) throw new Error("Not a plain div");
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.className = classes.join(" ");
    dialog.style.width = width === "auto" ? "" : `${width}px`;
    dialog.innerHTML = `<h2>${window.title}</h2><section class="window-content">
      <form>${content.innerHTML}<button>${ok.label}</button></form></section>`;
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.onclose = () => resolve(null);
      dialog.onsubmit = (event) => {
        event.preventDefault();
        resolve(ok.callback(event, event.submitter, dialog));
      };
    }).finally(() => dialog.remove());
  },
};
