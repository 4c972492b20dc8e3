"""Each ruleset, from the host page to its result, on four devices."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, button, in_the_browsers_loop
from tests.support.scenarios import example

pytestmark = in_the_browsers_loop


async def choose(phone):
    await expect(phone).to_have_title(re.compile("Your move"))
    await expect(phone.locator(".picking")).to_be_visible()
    for question in await phone.locator(".picking fieldset:visible").all():
        await question.locator(".option").first.click()


async def chosen(phone):
    return await phone.locator(".option:has(:checked) b").all_text_contents()


async def survive_a_reload_and_a_restart(server, phone):
    before = await chosen(phone)
    await phone.reload()
    await expect(phone.locator(".option:has(:checked) b")).to_have_text(before)
    await server.stop()
    await expect(phone.get_by_text("Connection lost")).to_be_visible()
    await server.start()
    await expect(phone.get_by_text("Connection lost")).to_be_hidden()
    assert await chosen(phone) == before != []


@pytest.mark.parametrize(
    "name",
    [
        "border-war",
        "storm-in-the-pass",
        "patrol-at-the-ford",
        "gatehouse-skirmish",
        "field-of-thistledown",
    ],
)
async def test_a_battle_is_played_to_its_end(server, devices, name):
    gm = await devices.open(server.host_link)
    await button(gm, example(name)["title"]).click()
    await expect(gm.locator(".qr")).to_have_count(3)
    a, watch, b = [
        await link.get_attribute("href")
        for link in await gm.get_by_role("link", name="Open", exact=True).all()
    ]
    opening = devices.open(watch), devices.open(a, PHONE), devices.open(b, PHONE)
    spectator, *opened = await asyncio.gather(*opening)
    phones = dict(zip("ab", opened, strict=True))
    await expect(gm.get_by_text("1 device connected")).to_have_count(2)
    token = watch.partition("#")[2]
    wire = await server.join(token)

    await button(gm, "Start the battle").click()
    view = await wire.until(lambda view: view["phase"] != "muster")
    interrupted = False
    while not view["result"]:
        for side in view["waiting"]:
            await expect(gm.locator(".resolve")).to_contain_text(
                view["sides"][side]["name"], ignore_case=True
            )
            await choose(phones[side])
            if not interrupted:
                await survive_a_reload_and_a_restart(server, phones[side])
                wire, interrupted = await server.join(token), True
            await button(phones[side], "Seal the pick").click()
            await expect(phones[side].get_by_role("heading", name="Pick sealed")).to_be_visible()
        await button(gm, "Resolve").click()
        view = await wire.until(lambda now, step=view["step"]: now["step"] > step)

    assert interrupted
    winner = view["result"]["winner"]
    verdict = f"Victory to {view['sides'][winner]['name']}" if winner else "No winner"
    for page in (gm, spectator, *phones.values()):
        await expect(page.get_by_role("region", name="Result")).to_have_text(
            verdict, ignore_case=True
        )
