// A stand-in for Roll20's chat: its documented selectors, and a parser that throws on any line
// that is not a whisper to the GM, plain words or an inert default template.

const box = document.querySelector("textarea");
const log = document.querySelector(".content");
const LIVE = /\[\[|[@%?]\{|&#|(^|\s)#\w|\]\(|\*|`|\n|https?:\/\/|\bwww\./;
const TEMPLATE = /^&\{template:default\}((?: \{\{[^{}=]+=[^{}]*\}\})+)$/;

document.title = `${new URLSearchParams(location.search).get("game") ?? "Our game"} | Roll20`;

function show(kind, content, sent = Date.now()) {
  const message = Object.assign(document.createElement("div"), { className: `message ${kind}` });
  message.dataset.messageid = `-${sent.toString(36)}`;
  message.append(content);
  log.append(message);
}

function table(rows) {
  const cells = [...rows.matchAll(/\{\{(.*?)=(.*?)\}\}/g)].map((found) => found.slice(1));
  if (new Map(cells).size < cells.length) throw new Error(`A label is used twice: ${rows}`);
  const element = document.createElement("table");
  element.createCaption().textContent = cells.shift()[1];
  for (const pair of cells) {
    const row = element.insertRow();
    for (const text of pair) row.insertCell().textContent = text;
  }
  return element;
}

function send() {
  const line = box.value;
  box.value = "";
  if (LIVE.test(line)) throw new Error(`Roll20 would act on: ${line}`);
  // Chat makes a round trip before it is shown.
  if (TEMPLATE.test(line)) setTimeout(show, 20, "general", table(line.match(TEMPLATE)[1]));
  else if (line.startsWith("/w gm ")) setTimeout(show, 20, "private", line.slice(6));
  else if (/^[!/&]/.test(line)) throw new Error(`Not a line that the stand-in knows: ${line}`);
  else setTimeout(show, 20, "general", line);
}

document.querySelector("button").onclick = send;
box.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  send();
};

window.standIn = {
  show,
  backlog: (kind, text) => show(kind, text, Date.now() - 3_600_000),
  redraw: () => log.replaceChildren(...[...log.children].map((each) => each.cloneNode(true))),
};
