"""A party on one side: a command and a character for each phone, and the GM's say over them."""

import re

from playwright.async_api import expect

from tests.support.browser import (
    PHONE,
    assert_fits_every_screen,
    button,
    in_the_browsers_loop,
    saved,
    submit,
)
from tests.support.party import appoint, council_of
from tests.support.scenarios import example

pytestmark = in_the_browsers_loop

PARTY = {"Mira": "Halberdiers", "Tobin": "Gate guards", "Ysolde": "Lamplighters", "Bram": "Porters"}


def four_armies():
    scenario = example("gatehouse-skirmish")
    [army] = scenario["a"]["armies"]
    scenario["a"]["armies"] = [army | {"name": name} for name in PARTY.values()]
    return scenario


def own_deed(phone):
    return phone.get_by_role("region", name="Your deed")


def deed_of(console, name):
    return console.get_by_role("region", name=f"The deed of {name}")


async def row_of(console, name):
    row = console.locator(".seats").get_by_role("group", name=name, exact=True)
    await row.locator("summary").click()
    return row


async def test_four_phones_scan_one_code_and_each_decides_rolls_and_is_remembered(server, devices):
    table = await server.table(four_armies())
    console = await devices.open(table.links["gm"])
    phones = {name: await devices.open(table.links["a"], PHONE) for name in PARTY}
    for name, phone in phones.items():
        await phone.get_by_label("Your character’s name").fill(name)
        await phone.get_by_role("checkbox", name=PARTY[name]).check()
    for name, phone in phones.items():
        await expect(phone.locator(".members > li")).to_have_count(list(PARTY).index(name))
        await button(phone, "Take command").click()
        await expect(own_deed(phone)).to_contain_text(f"What does {name} do?")
    mira, tobin, ysolde, bram = phones.values()
    await tobin.reload()
    await expect(tobin.locator(".members > li", has_text="(you)")).to_contain_text("Tobin")
    await expect(button(console, "Start the battle")).to_contain_text("No deed yet from Mira, ")

    await mira.get_by_label("Or say it your way").fill("I hold the <b>bridge</b> alone")
    await tobin.get_by_label("In secret").check()
    for phone in phones.values():
        await button(phone, "Declare the deed").click()
    await expect(button(console, "Start the battle")).to_contain_text("and Bram have deeds open")
    await button(deed_of(console, "Bram"), "Decline").click()
    await console.get_by_label("Why").fill("Too far")
    await submit(console, "Decline")
    await expect(own_deed(bram)).to_contain_text(re.compile("The GM declined .*: Too far"))
    await button(bram, "Declare the deed").click()
    await button(deed_of(console, "Mira"), "Change").click()
    await console.get_by_label("Difficulty").fill("2")
    await submit(console, "Approve on these terms")
    await expect(own_deed(mira)).to_contain_text(re.compile("the GM’s own terms.*2 or more"))
    for name in ("Tobin", "Ysolde", "Bram"):
        await button(deed_of(console, name), "Approve").click()
    await assert_fits_every_screen(ysolde)
    await mira.get_by_label("my die shows").fill("2")
    await mira.keyboard.press("Enter")
    await expect(own_deed(mira)).to_contain_text("Mira succeeds: “I hold the <b>bridge</b> alone”")
    for name in ("Tobin", "Ysolde", "Bram"):
        await button(phones[name], "Roll the d").click()
        await expect(own_deed(phones[name]).locator(".of-deed .die")).to_be_visible()

    await tobin.get_by_text("Advise Bram").click()
    await tobin.locator(".advising[open]").get_by_role("radio", name="Total defence").check()
    advised = bram.locator(".picking .option", has_text="Tobin advises this")
    await expect(advised).to_contain_text("Total defence")
    await expect(bram.locator(".picking h3")).to_have_text([re.compile(PARTY["Bram"])])
    await advised.click()
    await button(bram, "Seal the pick").click()
    await expect(tobin.locator(".order")).to_contain_text(f"{PARTY['Bram']}: Total defence")
    await table.b.now("autopick")
    for phone in (mira, tobin):
        await button(phone, "Seal the pick").click()
    await expect(button(console, "Resolve")).to_contain_text("Waiting for Ysolde to pick")
    await expect(bram).not_to_have_title(re.compile("Your move"))
    await button(ysolde, "Seal the pick").click()
    await expect(button(console, "Resolve")).to_contain_text("Every pick is in")
    await button(console, "Resolve").click()
    await table.gm.until(lambda view: view["round"] == 2)
    assert len(table.gm.view["proof"]["nonces"]) == 4

    await table.gm.ok("end")
    report = await saved(console, "Report for players")
    for name in PARTY:
        assert re.search(f"{name} (succeeds|fails|does something in secret)", report)
    await button(bram, "Replay and check the dice").click()
    await bram.get_by_text("all as the seeds roll them").click()
    await expect(bram.get_by_text("mixed with 2 random numbers from this device")).to_be_visible()
    await expect(bram.get_by_role("alert")).to_have_count(0)


async def test_where_nothing_is_asked_a_deed_comes_before_the_first_dice(server, devices):
    table = await server.table("patrol-at-the-ford")
    await appoint(server, table, "Tobin")
    phone = await devices.open(table.links["a"], PHONE)
    await phone.get_by_label("In the force as").select_option("Pell")
    await expect(phone.get_by_label("Your character’s name")).to_have_value("Pell")
    await button(phone, "Take command").click()
    await phone.get_by_label("Put Pell at risk").check()
    await button(phone, "Declare the deed").click()
    console = await devices.open(table.links["gm"])
    await button(deed_of(console, "Pell"), "Approve").click()
    await phone.get_by_label("my die shows").fill("11")
    await phone.keyboard.press("Enter")
    await expect(phone.get_by_role("alert")).to_contain_text("d10")
    await button(deed_of(console, "Pell"), "Roll for them").click()
    await expect(button(console, "Resolve")).to_contain_text("No deed yet from Tobin")
    await table.gm.now("play_out")
    await expect(phone.get_by_role("region", name="Recap")).to_contain_text("vowed Pell")


async def test_the_gm_deals_out_commands_and_stands_in_for_one_at_a_time(server, devices):
    table = await server.table(four_armies())
    first, second, *_ = PARTY.values()
    mira = await appoint(server, table, "Mira", first)
    await table.gm.now("resolve")
    console = await devices.open(table.links["gm"])
    await button(console, "Add a commander").click()
    await console.get_by_label("Name").fill("Captain Hale")
    await console.get_by_role("checkbox", name=second).check()
    await console.get_by_label("Who plays them").select_option("Played by you")
    await submit(console, "Add")
    await expect(console.get_by_role("heading", name="Pick for Captain Hale")).to_be_visible()
    await button(console, "Seal the pick").click()
    await expect(console.locator(".sealed li")).to_have_text([re.compile(second)])

    row = await row_of(console, "Mira")
    await button(row, "Pick for them").click()
    await submit(console, "Seal the pick")
    assert (await mira.synced())["picked_by"] == "gm"
    await button(row, "Unseal").click()
    await expect(row).to_contain_text("Thinking")
    await button(row, "Record a deed").click()
    await console.get_by_label("Outcome").select_option("Success")
    await submit(console, "Record")
    await expect(console.get_by_role("log")).to_contain_text("Mira succeeds")
    await button(console, "Deal damage").click()
    await console.get_by_label("Army").select_option("Zealots")
    await console.get_by_label("Damage", exact=True).fill("5")
    await console.get_by_label("By", exact=True).select_option("Mira")
    await submit(console, "Deal damage")
    await expect(console.get_by_role("log")).to_contain_text("Mira strikes Zealots")
    await assert_fits_every_screen(console)

    phone = await devices.open(table.links["a"], PHONE)
    armies = phone.locator(".picking h3")
    await expect(armies.first).to_be_visible()
    await expect(armies.filter(has_text=first)).to_have_count(0)
    await phone.get_by_label("Pick for everyone").check()
    await expect(armies.filter(has_text=first)).to_have_count(1)
    await button(phone, "I am Mira").click()
    await expect(armies).to_have_text([re.compile(first)])
    await phone.get_by_label("Share out").check()
    await table.gm.until(lambda view: council_of(view)["sharing"])

    await button(row, "Link").click()
    await expect(console.get_by_role("img", name="QR code for Mira")).to_be_visible()
    await button(console.get_by_role("dialog"), "Revoke").click()
    await submit(console, "Revoke the link")
    await expect(phone.get_by_role("heading", level=1)).to_have_text("This link was revoked")
    await button(console, "Close").click()
    await button(row, "Dismiss").click()
    await submit(console, "Dismiss")
    assert [each["name"] for each in (await table.gm.synced())["commanders"]] == ["Captain Hale"]


async def test_the_server_rolls_the_rest_and_the_replay_misses_a_replaced_nonce(server, devices):
    table = await server.table("gatehouse-skirmish")
    await table.gm.now("resolve")
    phone = await devices.open(table.links["a"], PHONE)
    await button(phone, "Seal the pick").click()
    await table.a.until(lambda view: view["pick"])
    await table.a.now("pick", pick={}, nonce="of-the-hosts-choosing")
    await table.b.now("autopick")

    console = await devices.open(table.links["gm"])
    await console.get_by_label("Roll at the table").check()
    await button(console, "Resolve").click()
    await console.get_by_label("It shows").fill("1")
    await submit(console, "Let the server roll the rest")
    await table.gm.ok("end")

    await button(phone, "Replay and check the dice").click()
    await expect(phone.get_by_text(re.compile("seeds roll them. 1 rolled at the"))).to_be_visible()
    await expect(phone.get_by_role("alert")).to_contain_text("Round 1 was rolled without the")
