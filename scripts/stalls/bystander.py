"""The GM of a small battle, who keeps renaming it and notes how long each answer takes.

    python -m stalls.bystander NOTES SOCKET_URL HOST_KEY

It is a process of its own, so that the benchmark's large frames cannot delay it.
"""

import sys
from itertools import count
from time import monotonic, sleep
from typing import Any, TextIO

import orjson
from websockets.sync.client import ClientConnection, connect

PAUSE_SECONDS = 0.02


def ask(socket: ClientConnection, **command: object) -> Any:
    socket.send(orjson.dumps({"id": str(monotonic()), **command}), text=True)
    while "id" not in (answer := orjson.loads(socket.recv())):
        pass
    assert answer["type"] == "ok", answer
    return answer


def play(socket: ClientConnection, key: str, notes: TextIO) -> None:
    made = ask(socket, type="create", key=key, scenario={"ruleset": "bcr"})
    ask(socket, type="join", token=made["tokens"]["gm"])
    for number in count():
        sent = monotonic()
        ask(socket, type="configure", title=f"Battle {number}")
        print(sent, now := monotonic(), now - sent, file=notes, flush=True)
        if number == 0:
            print("playing", flush=True)
        sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    path, url, host_key = sys.argv[1:]
    with open(path, "a", encoding="utf-8") as file, connect(url, proxy=None) as connection:  # noqa: PTH123
        play(connection, host_key, file)
