/** `<wc-library>`: the host's shelves of creatures, units and forces. */

/** @import { Listed, Shelf, Shelved } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
import { Component, define } from "../ui/base/component.js";
import { h, use } from "../ui/base/dom.js";
import { attempt } from "../ui/base/feedback.js";
import { ask } from "../ui/forms/dialog.js";
import { LibrarySearch, SHELF, shelve } from "../ui/muster/library.js";
import { MAX_FILE_BYTES, nameOfFile, upload } from "../ui/muster/upload.js";

const MOST_UNPACKED = 16 * 1024 * 1024;

/** @typedef {{connection: Connection}} Props */

/** @extends {Component<Props>} */
export class Library extends Component {
  /** @type {Shelf[]} */
  #shelves = [];
  /** @type {Shelved | null} */
  #shelved = null;
  #text = "";

  connectedCallback() {
    this.#refresh();
  }

  #refresh = () =>
    attempt(this, async () => {
      const { catalogue } = await this.props.connection.send("search_library", { limit: 0 });
      this.#shelves = catalogue?.shelves ?? [];
      this.update();
    });

  /** @override */
  draw() {
    const { connection } = this.props;
    const onchange = (/** @type {any} */ { target }) => {
      if (target.files[0]) this.#load(target.files[0], nameOfFile(target.files[0]));
      target.value = "";
    };
    const oninput = (/** @type {any} */ { target }) => {
      this.#text = target.value;
      this.update();
    };
    /** @type {(entry: Listed, done: () => void) => ReturnType<typeof h>} */
    const action = ({ id, shelf, name }, done) => this.#deleter(name, { shelf, entry: id }, done);
    const label = "Paste stat blocks";
    const onclick = () => this.#load(new Blob([this.#text]));
    const rows = this.#shelves.map((each) => this.#row(each));
    return h(
      "details.sets",
      { open: rows.length > 0 },
      h("summary", "Library"),
      h("p.muted", "Keep a bestiary here, and add its creatures to any force by typing a name."),
      h("textarea", { "aria-label": label, placeholder: label, value: this.#text, oninput }),
      h(
        "div.buttons",
        h("button.small", { disabled: !this.#text.trim(), onclick }, "Save these"),
        h(
          "label.button.small",
          "Load a bestiary’s file",
          h("input.unseen", { type: "file", accept: ".txt,.md,.json,.db", onchange }),
        ),
      ),
      h("div", { role: "status" }, this.#shelved && outcome(this.#shelved)),
      rows.length > 0 && [
        h("ul.panel.battles", rows),
        use(LibrarySearch, { connection, label: "Find in the library", action }),
      ],
    );
  }

  /** @param {Shelf} shelf */
  #row({ name, entries, shared }) {
    const share = () =>
      attempt(this, async () => {
        await this.props.connection.send("share_shelf", { shelf: name, shared: !shared });
        this.#refresh();
      });
    const seen = shared ? "Every player on this server sees it" : "Only GMs see it";
    return h(
      "li",
      { key: name },
      h("div", h("h3", name), h("p.help", `${entries} saved · ${seen}`)),
      h(
        "p.buttons",
        h("button.small", { onclick: share }, shared ? "Stop sharing" : "Share with players"),
        this.#deleter(name, { shelf: name }),
      ),
    );
  }

  /** @param {string} name @param {object} fields @param {() => void} [done] */
  #deleter(name, fields, done) {
    const submit = async () => {
      await this.props.connection.send("delete_from_library", fields);
      done?.();
      this.#refresh();
    };
    const help = "Forces that were made from it stay as they are. This cannot be undone.";
    const onclick = () =>
      ask(this, { title: `Delete ${name}?`, help, confirm: "Delete for good", submit });
    return h("button.small.quiet", { "aria-label": `Delete ${name}`, onclick }, "Delete");
  }

  /** @param {Blob} source @param {string} [name] */
  #load(source, name = "Bestiary") {
    const onsaved = (/** @type {Shelved} */ shelved) => {
      this.#shelved = shelved;
      if (!(source instanceof File)) this.#text = "";
      this.#refresh();
    };
    ask(this, {
      title: "Save to the library",
      help: "Name a new shelf, or one to add to.",
      schema: { properties: { shelf: { ...SHELF, default: name } } },
      confirm: "Save",
      submit: async ({ shelf }) =>
        shelve(this, this.props.connection, { shelf, file: await packed(source) }, onsaved),
    });
  }
}

/** @param {Shelved} shelved */
function outcome({ saved, notices }) {
  const items = notices.map((notice) => h("li", notice));
  const summary = h("summary", "What was assumed or left out");
  return [h("p", `Saved ${saved}.`), items.length > 0 && h("details", summary, h("ul", items))];
}

/** A large one is compressed, so that it fits in a command. @param {Blob} source */
async function packed(source) {
  const compress = source.size > MAX_FILE_BYTES && source.size <= MOST_UNPACKED;
  // eslint-disable-next-line compat/compat -- an older Safari sends the file as it is
  const stream = compress && window.CompressionStream && new window.CompressionStream("gzip");
  const blob = stream ? await new Response(source.stream().pipeThrough(stream)).blob() : source;
  if (blob.size <= MAX_FILE_BYTES) return upload(blob);
  throw new Error("This is too large to send at once. Split it, or use `warcouncil library load`.");
}

define("wc-library", Library);
