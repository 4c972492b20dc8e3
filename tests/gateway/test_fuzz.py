"""Whatever our parsers are given, they accept it or refuse it. They never crash."""

import asyncio
import copy
import json
from fractions import Fraction
from http import HTTPStatus
from itertools import count
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.datastructures import Headers
from websockets.http11 import Request

from tests.support.campaigns import Council
from tests.support.scenarios import EXAMPLE_NAMES, EXAMPLES, as_yaml, example
from tests.support.server import HOST_KEY, Server
from warcouncil_protocol.campaign.commands import CampaignChange, CampaignQuery
from warcouncil_protocol.commands import COMMANDS
from warcouncil_protocol.dice import average
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.scenario_files import parse_scenario
from warcouncil_rulesets.skirmish.models.forces import Ability
from warcouncil_server.gateway import guessing, static
from warcouncil_server.gateway.http import respond

AWKWARD = [0, 1, -1, 1000, 2**31, 2**64, 10**400, 1e308, 0.5, "", " ", "\0", "\ud800", "a", "gm"]
values = st.recursive(
    st.none() | st.booleans() | st.sampled_from(AWKWARD) | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


@st.composite
def damaged(draw, originals):
    """A good document, with one value replaced or removed."""
    document = copy.deepcopy(draw(originals))
    container = draw(st.sampled_from(list(containers(document))))
    key = draw(
        st.sampled_from(list(container if type(container) is dict else range(len(container))))
    )
    if draw(st.integers(0, 4)):
        container[key] = draw(values)
    else:
        del container[key]
    return document


scenarios = damaged(st.sampled_from([example(name) for name in EXAMPLE_NAMES]))


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A server, and a function that runs a coroutine beside it: Hypothesis cannot await."""
    monkeypatch.setattr(guessing, "WRONG_GUESSES_PER_SECOND", 1_000_000)
    with asyncio.Runner() as runner:
        server = Server(tmp_path / "data", {"commands_per_second": 1_000_000})
        runner.run(server.start())
        yield server, runner.run
        runner.run(server.stop())


async def send(wire, frame):
    await wire.socket.send(frame)
    answer = await wire.answer()
    assert answer.get("code") != "internal", frame
    return answer


def test_every_frame_gets_one_answer_and_none_hits_a_bug(live):
    server, run = live
    table = run(server.table())
    run(table.gm.now("resolve"))
    council = run(Council.found(server))
    plausible = {
        "army": "Fort patrol",
        "key": HOST_KEY,
        "step": 1,
        "side": "a",
        "force": example("border-war")["a"],
        "options": {"pace": "gm"},
        "dice": [3, 4],
        "reason": "Mud",
        "value": 1,
        "format": "json",
    }
    bodies = {
        kind: {name: plausible[name] for name in model.model_fields if name in plausible}
        for kind, model in COMMANDS.items()
        if kind != "odds"  # slow
    }
    ids = map(str, count())
    codes = set()

    @settings(max_examples=8)
    @given(st.sampled_from(["gm", "a", "watch"]), st.data())
    def check(kind, seat, data):
        for_a_campaign = issubclass(COMMANDS[kind], CampaignChange | CampaignQuery)
        wire = council.gm if for_a_campaign else table.seats[seat]
        command = {"type": kind, "id": next(ids), **bodies[kind]}
        field = data.draw(st.sampled_from(sorted(COMMANDS[kind].model_fields)))
        frame = json.dumps(data.draw(damaged(st.just(command))))
        for each in (frame, frame[:-2], json.dumps(command | {field: data.draw(values)})):
            codes.add(run(send(wire, each)).get("code"))

    for kind in bodies:
        check(kind)
    run(table.views())
    assert {None, "bad_frame", "invalid", "unknown_type", "forbidden"} <= codes


def test_a_damaged_scenario_is_refused_or_makes_a_battle_that_starts(live):
    server, run = live
    host = run(server.dial())
    outcomes = []

    @settings(max_examples=250)
    @given(scenarios)
    def check(scenario):
        create = {"type": "create", "id": str(len(outcomes)), "key": HOST_KEY, "scenario": scenario}
        answer = run(send(host, json.dumps(create)))
        outcomes.append(answer["type"])
        if answer["type"] == "ok":
            run(host.ok("join", token=answer["tokens"]["gm"]))
            run(send(host, json.dumps({"type": "resolve", "id": "start", "step": 0})))

    check()
    assert set(outcomes) == {"ok", "error"}


_toml = st.sampled_from([(EXAMPLES[name]).read_text("utf-8") for name in EXAMPLE_NAMES])
_written = st.one_of(
    st.tuples(_toml, st.just("toml")),
    st.tuples(scenarios.map(json.dumps), st.just("json")),
    st.tuples(st.just(as_yaml(example("border-war"))), st.just("yaml")),
)
_splinters = st.text(max_size=4) | st.sampled_from(
    [*"[]{}\"'\n\0:=#", "&a ", "*a", "<<: ", "? [a]\n: ", "2026-13-45", "1e999", "9" * 5000]
    + [f"!!{tag} " for tag in ("int", "bool", "float", "timestamp", "binary", "set", "omap", "map")]
)


@settings(max_examples=300)
@given(_written, st.integers(0, 400), st.integers(0, 5), _splinters)
def test_a_damaged_scenario_file_is_read_or_refused_in_one_line(written, at, cut, splinter):
    text, file_format = written
    try:
        said = parse_scenario(text[:at] + splinter + text[at + cut :], file_format).ruleset
    except Refusal as refusal:
        said = refusal.message
    assert len(said.splitlines()) == 1


@settings(max_examples=300)
@given(st.text("0123456789dD+-− ٣²x", max_size=12) | values)
def test_a_dice_expression_is_refused_or_has_a_mean_and_a_settled_spelling(expression):
    def read(given):
        return Ability.parse({"name": "Fire", "damage": given}).damage

    try:
        tidy = read(expression)
    except Refusal:
        return
    assert read(tidy) == tidy
    assert isinstance(average(tidy), Fraction)


_terms = st.tuples(st.sampled_from([1, -1]), st.integers(1, 999), st.integers(0, 999))


@given(st.lists(_terms, max_size=5))
def test_the_mean_of_an_expression_is_that_of_its_terms(terms):
    text = "1d1" + "".join(  # not "1", since "1 - 6" is the range of a d6
        f" {'+' if sign > 0 else '-'} {dice}{f'd{sides}' if sides else ''}"
        for sign, dice, sides in terms
    )
    mean = 1 + sum(
        sign * dice * (Fraction(sides + 1, 2) if sides else 1) for sign, dice, sides in terms
    )
    assert average(Ability.parse({"name": "Fire", "damage": text}).damage) == mean


_segments = st.sampled_from(
    ["..", ".", "", "%2e%2e", "..%2f", "..\\", "%00", "war", "sdk", "warcouncil.js", "package.json"]
) | st.text(max_size=5).map(lambda text: quote(text, errors="ignore"))


@settings(max_examples=300)
@given(st.lists(_segments, min_size=2, max_size=6))
def test_a_path_finds_one_of_the_static_files_or_nothing(segments):
    path = "/" + "/".join(segments)
    response = asyncio.run(respond(lambda: True, None, "/war", None, Request(path, Headers())))
    if response.status_code == HTTPStatus.OK:
        assert static.files()[path.removeprefix("/war")].is_relative_to(static.ROOT)
    else:
        assert response.status_code == HTTPStatus.NOT_FOUND
