"""Battles on a real server, posted to a mock of Discord."""

import asyncio
import re
import socket

import pytest

from tests.support.campaigns import Council
from tests.support.party import appoint
from tests.support.process import ServerProcess, warcouncil
from tests.support.scenarios import EXAMPLE_NAMES, example
from tests.support.server import Server
from warcouncil_protocol.view import View
from warcouncil_server.battle.recent_log import RECENT_ENTRIES
from warcouncil_server.discord import channel, webhook
from warcouncil_server.discord.messages import messages


@pytest.fixture
async def server(tmp_path, discord):
    async with Server(tmp_path / "data", {"discord_webhook": f"{discord.url}?thread_id=7"}) as it:
        yield it


def unescaped(text):
    return re.sub(r"\\(.)", r"\1", text)


def assert_acceptable(message):
    def length(text):
        return len(text.encode("utf-16-le")) // 2

    assert message["allowed_mentions"] == {"parse": []}
    (embed,) = message["embeds"]
    limits = [(embed["title"], 256), (embed["description"], 4096)]
    for field in embed.get("fields", []):
        limits += [(field["name"], 256), (field["value"], 1024)]
    assert all(0 < length(text) <= limit for text, limit in limits)
    assert sum(length(text) for text, _ in limits) <= 6000


def assert_posted_in_order(log, discord):
    rest = unescaped(discord.text)
    for entry in log:
        _, found, rest = rest.partition(entry["text"])
        assert found, entry
    for message in discord.shown:
        assert_acceptable(message)


async def begun(server):
    table = await server.table()
    await table.gm.now("resolve", dice=[15, 15, 2])
    return table


async def step(table, reason):
    await table.gm.ok("modifier", side="a", value=1, reason=reason)


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_a_whole_battle_is_posted_in_order(server, discord, name):
    table = await server.table(name)
    await table.gm.now("play_out")
    await table.gm.until(lambda view: view["result"])
    log = (await table.watch.ok("log", limit=1000))["entries"]
    await discord.until(lambda: f"**{log[-1]['text']}**" in unescaped(discord.text))
    assert_posted_in_order(log, discord)
    _, path, headers = discord.requests[0]
    assert path.endswith("?thread_id=7&wait=true")
    assert headers["User-Agent"].startswith("DiscordBot (")


async def test_a_round_longer_than_the_recent_log_is_posted_whole(server, discord):
    scenario = example("gatehouse-skirmish")
    confused = [{"name": "confused", "soldiers": 3, "rounds": 1}]
    army = scenario["b"]["armies"][0] | {"attack": 30, "damage": "7", "conditions": confused}
    for side in "ab":
        scenario[side]["armies"] = [army | {"name": f"{side} {number}"} for number in range(12)]
    table = await server.table(scenario)
    await table.gm.now("resolve")
    for side in "ab":
        await table.gm.now("autopick", side=side)
    before = len((await table.watch.synced())["log"])
    await table.gm.now("resolve")
    log = (await table.watch.ok("log", limit=1000))["entries"]
    assert len(log) - before > RECENT_ENTRIES
    await table.gm.now("undo", dice="fresh")
    undone = (await table.watch.synced())["log"][-1]["text"]
    await discord.until(lambda: undone in unescaped(discord.text))
    assert_posted_in_order(log, discord)


async def test_neither_a_hidden_reason_nor_a_sealed_pick_is_posted(server, discord):
    table = await begun(server)
    picks = {each["id"]: each["options"][0]["id"] for each in (await table.a.synced())["questions"]}
    await table.a.now("pick", pick=picks)
    await table.gm.ok("modifier", side="b", value=1, reason="A traitor", hidden=True)
    await step(table, "Good boots")
    await discord.until(lambda: "Good boots" in discord.text)
    assert len(discord.shown) == 3
    assert "traitor" in str((await table.gm.synced())["log"])
    assert "traitor" not in str(discord.shown)
    assert "picked" not in discord.text


async def test_names_are_plain_text_and_the_longest_step_fits(server):
    scenario = example("border-war") | {"title": "🐉" * 100}
    scenario["a"]["name"] = "@everyone <@1> [a](https://b.example) " + "*" * 60
    table = await server.table(scenario)
    await table.gm.now("resolve")
    view = await table.watch.synced()
    long = {"text": "🐉*" * 900, "reasons": ["_" * 5000], "folded": False}
    view["log"] += [view["log"][0] | long | {"number": number} for number in range(50, 90)]
    posts = messages(View.model_validate(view), after=0)
    for message in posts:
        assert_acceptable(message)
    name = posts[-1]["embeds"][0]["fields"][0]["name"]
    assert unescaped(name) == scenario["a"]["name"]
    assert not re.search(r"[@<\[*]|://", re.sub(r"\\.", "", name))


async def test_a_restart_repeats_nothing(server, discord):
    table = await begun(server)
    await server.restart()
    await step(await server.seat(table.battle, table.tokens, table.links), "Good boots")
    await server.stop()
    first, second = (each["embeds"][0]["description"] for each in discord.shown)
    assert "Good boots" in second
    assert first.splitlines()[0] not in second


@pytest.mark.parametrize(
    "answer",
    [
        (429, {}, {"retry_after": 0.3}),
        (429, {"Content-Type": "text/html", "Retry-After": "0.3"}, ""),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.3"}, {}),
    ],
)
async def test_a_rate_limit_is_waited_out_and_nothing_is_lost(server, discord, answer):
    discord.script.append(answer)
    await step(await begun(server), "Good boots")
    await discord.until(lambda: "Good boots" in discord.text)
    assert len(discord.shown) == 2
    assert discord.requests[1][0] - discord.requests[0][0] >= 0.3


@pytest.mark.parametrize("status", [500, None])
async def test_a_post_that_may_have_been_shown_is_not_sent_again(server, discord, status):
    discord.script.append((status, {}, {}))
    await step(await begun(server), "Good boots")
    await discord.until(lambda: "Good boots" in discord.text)
    assert len(discord.requests) == 2


async def test_a_webhook_that_hangs_delays_no_battle_and_the_backlog_is_bounded(
    tmp_path, discord, monkeypatch
):
    monkeypatch.setattr(channel, "BACKLOG", 2)
    discord.awake.clear()
    async with Server(tmp_path / "other", {"discord_webhook": discord.url}) as server:
        table = await begun(server)
        await discord.until(lambda: discord.requests)
        for number in range(70):
            await table.gm.ok("configure", options={"morale_dc": 10 + number % 2})
        await step(table, "Good boots")
        assert not discord.shown
        discord.awake.set()
        await discord.until(lambda: "Good boots" in discord.text)
    assert "Earlier entries left out" in discord.text
    assert len(discord.shown) < 10


async def test_a_webhook_that_cannot_be_reached_is_given_up_on(monkeypatch, capsys, caplog):
    monkeypatch.setattr(webhook, "RETRY_SECONDS", 0)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        hook = webhook.Webhook(f"http://127.0.0.1:{unheard.getsockname()[1]}/hook")
        await hook.post({})
        await hook.aclose()
    assert "gave up" in capsys.readouterr().out + caplog.text


async def test_posting_stops_after_a_404_and_the_url_is_never_logged(tmp_path, discord):
    discord.script += [(500, {}, {}), (404, {}, {})]
    flags = ["--discord-webhook", discord.url, "--log-level", "debug"]
    with ServerProcess(tmp_path / "data", *flags) as process:
        table = await begun(process)
        for reason in ("Mud", "Rain", "Fog"):
            await step(table, reason)
        await discord.until(lambda: "webhook is gone" in process.log)
        await step(table, "Snow")
        await process.hang_up()
        assert process.stop() == 0
        assert len(discord.requests) == 2
        assert discord.secret not in process.log + process.welcome


def test_a_webhook_that_is_no_url_is_refused_without_being_repeated():
    complaint = warcouncil("serve", "--discord-webhook", "the-secret", status=1).stderr
    assert "DISCORD_WEBHOOK) should be a whole address" in complaint
    assert "the-secret" not in complaint


async def test_two_nodes_post_each_entry_once(postgres, tmp_path, discord):
    settings = {"database": postgres.new_database(), "discord_webhook": discord.url}
    async with Server(tmp_path / "1", settings) as one, Server(tmp_path / "2", settings) as two:
        table = await begun(one)
        consoles = [table.gm, await two.join(table.tokens["gm"])]
        reasons = [f"Reason {letter}" for letter in "ABCDEFGH"]
        await asyncio.gather(*(steps(gm, reasons[n::2]) for n, gm in enumerate(consoles)))
        await discord.until(lambda: all(reason in discord.text for reason in reasons))
    assert [discord.text.count(reason) for reason in reasons] == [1] * 8


async def steps(gm, reasons):
    for reason in reasons:
        await gm.ok("modifier", side="a", value=1, reason=reason)


async def test_a_campaigns_battle_is_posted_unless_an_army_in_it_is_hidden(server, discord):
    council = await Council.found(server)
    await council.gm.ok("add_army", side="b", force={"name": "Lurkers", "size": 15}, hidden=True)
    await council.fight(a={"name": "Prey", "size": 10}, b="Lurkers")
    await council.gm.ok("apply_aftermath")
    await council.fight()
    await discord.until(lambda: "River raiders" in discord.text)
    assert "Lurkers" not in str(discord.shown)


async def test_deeds_are_posted_as_spectators_see_them(server, discord):
    table = await server.table()
    mira = await appoint(server, table, "Mira")
    for text, secret in (("I bribe their scouts", True), ("I hold the bridge", False)):
        await table.gm.ok("deed", commander="Mira", text=text, secret=secret)
        await mira.ok("roll_deed", die=20)
    log = (await table.watch.synced())["log"]
    await server.stop()  # which sends what is waiting
    assert_posted_in_order(log, discord)
    assert "Mira does something in secret" in discord.text
    assert "Mira succeeds: “I hold the bridge”" in unescaped(discord.text)
    assert "Rolled by hand d20: 20" in unescaped(discord.text)
    assert "scouts" not in discord.text


async def test_a_step_leads_with_its_headline_and_the_recap_closes_the_battle(server, discord):
    table = await server.table()
    await table.gm.now("resolve", dice=[15, 15, 15])
    await table.gm.ok("narrate", text="Your spy is Odo.", to="a")
    await table.gm.ok("narrate", text="@everyone Dusk.")
    await table.gm.ok("end", winner="a")
    await discord.until(lambda: len(discord.shown) == 5)
    posts = discord.shown
    texts = [post["embeds"][0]["description"] for post in posts]
    assert texts[0].startswith("### Greyhold levy won 3 of 3 clashes.\n")
    assert texts[1:3] == ["The GM has a word with Greyhold levy alone.", "*\\@everyone Dusk.*"]
    assert texts[4].startswith("### Victory to Greyhold levy\n**How it began.** ")
    assert_acceptable(posts[4])
