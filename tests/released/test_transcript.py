"""A program that said this to a release gets the same from today's server."""

import json

import jsonpatch
import pytest

from tests.released.samples import RELEASES, WORDING, losses

BY_CHANCE = {"battle", "token", "tokens", "link", "links", "commitments", "proof", "updated"}
BY_CHANCE |= {"room_code", "invitation"}
NARRATION = {
    "text",
    "reasons",
    "notices",
    "tags",
    "purpose",
    "number",
    "summary as text",
    "result as text",
}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
async def test_the_same_commands_get_the_same_answers_and_views(server, release):
    text = (release / "transcript.jsonl").read_text(encoding="utf-8")
    lines = list(map(json.loads, text.splitlines()))
    wires = {name: await server.dial() for name in {line.get("from") for line in lines} - {None}}
    views, todays, answer = {}, {}, None

    def require(old, new):
        assert list(losses(old, new, WORDING | NARRATION | BY_CHANCE)) == [], command

    for line in lines:
        frame = line["frame"]
        if "from" in line:
            for seat, view in views.items():
                require(view, await wires[seat].synced())
            command = frame | {n: todays[frame[n]] for n in ("token", "battle") if n in frame}
            answer = await wires[line["from"]].ask(command["type"], **command)
        elif frame["type"] == "snapshot":
            views[line["to"]] = frame["view"]
        elif frame["type"] == "diff":
            views[line["to"]] = jsonpatch.apply_patch(views[line["to"]], frame["patch"])
        else:
            require(frame, answer)
            if "tokens" in frame:
                todays[frame["battle"]] = answer["battle"]
                todays |= {old: answer["tokens"][seat] for seat, old in frame["tokens"].items()}
    assert views["watch"]["phase"] == "ended"
