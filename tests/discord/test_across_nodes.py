"""Real processes on one PostgreSQL, which share a webhook."""

import asyncio

from tests.support.process import ServerProcess


async def test_a_post_is_not_repeated_when_its_node_dies_before_discord_answers(
    postgres, tmp_path, discord
):
    async def say(gm, reason):
        await gm.ok("modifier", id=reason, side="a", value=1, reason=reason)

    flags = ("--database", postgres.new_database(), "--discord-webhook", discord.url)
    with ServerProcess(tmp_path / "1", *flags) as one, ServerProcess(tmp_path / "2", *flags) as two:
        token = (await one.create())["tokens"]["gm"]
        here, there = await one.join(token), await two.join(token)
        await asyncio.gather(*(gm.ask("resolve", step=0) for gm in (here, there)))
        await discord.until(lambda: discord.shown)

        discord.awake.clear()
        await say(here, "Mud")
        await discord.until(lambda: len(discord.requests) == 2)
        one.kill()
        discord.awake.set()

        await say(there, "Mud")  # as a client would, had the answer been lost
        await say(there, "Rain")
        one.start()
        await say(await one.join(token), "Sleet")
        await discord.until(lambda: all(each in discord.text for each in ("Mud", "Rain", "Sleet")))
        for node in (one, two):
            await node.hang_up()
            assert node.stop() == 0  # which sends whatever it still held
    assert [discord.text.count(each) for each in ("Mud", "Rain", "Sleet")] == [1, 1, 1]
    assert len(discord.requests) == 4
