// These tests need a server. tests/js/test_sdk.py starts one and passes its host link.

import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { host, join, linkTo, parseLink } from "../src/sdk/warcouncil.js";

export const HOST_LINK = process.env.HOST_LINK;
const { server } = parseLink(HOST_LINK);
const examples = await (await fetch(`${server}/examples.json`)).json();

export function connect(t, link, options, as = join) {
  const connection = as(link, { WebSocket, ...options });
  t.after(() => connection.close());
  return connection;
}

export function create(t, scenario = "border-war") {
  const written = examples[scenario] ?? scenario;
  return connect(t, HOST_LINK, {}, host).send("create", { scenario: written });
}

export async function until(connection, event, condition) {
  while (!condition(connection[event])) await once(connection, event);
}

/** Stands between a client and the server. It drops each of the server's frames that `drop` likes. */
export async function relay(t, link) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  const line = {
    link: linkTo(`http://127.0.0.1:${listener.address().port}`, "battle", parseLink(link).secret),
    dials: 0,
    drop: () => false,
    cut() {
      for (const client of listener.clients) client.terminate();
    },
  };
  listener.on("connection", (client) => {
    line.dials += 1;
    const upstream = new WebSocket(`${server.replace("http", "ws")}/ws`);
    const opened = new Promise((resolve) => upstream.on("open", resolve));
    client.on("message", (frame) => opened.then(() => upstream.send(String(frame))));
    client.on("close", () => opened.then(() => upstream.close()));
    upstream.on("message", (frame) => line.drop(JSON.parse(frame)) || client.send(String(frame)));
  });
  t.after(() => {
    line.cut();
    listener.close();
  });
  return line;
}
