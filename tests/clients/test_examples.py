"""The macros in clients/python/examples, run as a user runs them."""

import json
import subprocess
import sys
from contextlib import ExitStack

import warcouncil
from tests.support.scenarios import ROOT, example


def start(stack, script, *arguments):
    command = [sys.executable, ROOT / "clients/python/examples" / script, *arguments]
    child = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    )
    stack.enter_context(child)
    stack.callback(child.kill)
    return child


def finish(child, status=0):
    printed, complaint = child.communicate(timeout=60)
    assert child.returncode == status, complaint
    return complaint if status else printed


def test_two_bots_play_a_battle_that_one_key_starts_and_the_logger_records(process, tmp_path):
    with warcouncil.Host(process.host_link) as host:
        links = host.create(example("gatehouse-skirmish", pace="auto", max_rounds=4)).links
    record = tmp_path / "battle.jsonl"
    with ExitStack() as stack:
        bots = [start(stack, "bot.py", links[side]) for side in "ab"]
        logger = start(stack, "feed_logger.py", links["watch"], record)
        opening = finish(start(stack, "resolve.py", links["gm"]))
        endings = [finish(bot) for bot in bots]
        finish(logger)
        record.write_text("".join(record.read_text("utf-8").splitlines(True)[:3]), "utf-8")
        finish(start(stack, "feed_logger.py", links["watch"], record))
        assert finish(start(stack, "resolve.py", links["gm"]), status=1) == "The battle is over.\n"
    with warcouncil.Battle(links["watch"]) as battle:
        log = [entry.text for entry in battle.log()]
        assert endings == [f"{battle.view.result.summary}\n"] * 2
    assert opening.startswith(log[0])
    assert [json.loads(line)["text"] for line in record.read_text("utf-8").splitlines()] == log
