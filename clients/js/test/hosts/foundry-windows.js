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

export const Dialog = {
  /** Only the content's HTML is taken, so nothing can rely on its listeners or properties. */
  prompt(config) {
    const { window, content, ok } = only("prompt", config, ["window", "content", "ok"]);
    if (content.tagName !== "DIV" || content.attributes.length) throw new Error("Not a plain div");
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.innerHTML = `<form><h2>${window.title}</h2>${content.innerHTML}
      <button>${ok.label}</button></form>`;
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
