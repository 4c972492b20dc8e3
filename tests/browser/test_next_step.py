"""A newcomer is shown what to do next, and it is on their screen."""

from playwright.async_api import expect

from tests.support.browser import PHONE, button, in_the_browsers_loop, submit
from tests.support.campaigns import Council
from tests.support.scenarios import example
from tests.support.server import HOST_KEY

pytestmark = in_the_browsers_loop


async def test_a_gm_alone_is_led_through_a_first_battle(server, devices):
    page = await devices.open(f"{server.url}/host#{HOST_KEY}", {"width": 1200, "height": 500})
    await button(page, "Skirmish at the gatehouse").click()
    await button(page, "Start the battle").click()
    watch, cult = (
        page.get_by_role("region", name=f"Nobody is here for {name}")
        for name in ("City watch", "Cult of the Ash")
    )
    await button(cult, "Leave it to the autopilot").click()
    await button(watch, "Play it yourself").click()
    await button(page, "Seal the pick").click()
    await expect(page.locator(".resolve")).to_contain_text("Every pick is in")

    await button(page, "Play it out").click()
    await submit(page, "Play it out")
    await expect(page.get_by_role("region", name="Result")).to_be_in_viewport()


async def test_a_finished_battle_gives_a_campaign_its_armies_and_house_rules(server, devices):
    siege = example("siege-of-greyhold")
    table = await server.table(siege | {"options": siege["options"] | {"morale_dc": 12}})
    await table.gm.now("play_out")
    page = await devices.open(f"{server.url}/host#{HOST_KEY}")
    await button(page, "Begin a campaign").click()
    await button(page, "Create the campaign").click()
    for side in "ab":
        await expect(page.get_by_text(f"A new army: {siege[side]['name']}.")).to_be_visible()
    campaign = await server.join(page.url.partition("#")[2], to="campaign")
    options = campaign.view["battle_options"]
    assert (options["morale_dc"], options["siege"]) == (12, None)


async def test_one_who_knocks_is_led_to_troops_and_keeps_their_deed_in_sight(server, devices):
    table = await server.table("song-in-the-marsh")
    await table.gm.ok("commander", side="a", name="Mira", general=True)
    console = await devices.open(table.links["gm"])
    next_step = console.locator("button.primary")
    phone = await devices.open(server.url, PHONE | {"height": 600})
    await phone.get_by_label("Room code").fill(table.gm.view["room_code"])
    await phone.get_by_label("Your name").fill("Tam")
    await button(phone, "Ask to join").click()
    await expect(console.locator(".resolve")).to_contain_text("Tam is at the door")
    await expect(next_step).to_have_text(["New commander"])
    await next_step.click()

    await expect(button(phone, "Choose troops")).to_be_in_viewport()
    await button(phone, "Choose troops").click()
    await phone.get_by_role("checkbox", name="Crossbows").check()
    await submit(phone, "Save")
    await expect(button(phone, "Choose troops")).to_be_hidden()

    await button(phone, "Declare the deed").click()
    await expect(next_step).to_have_text(["Approve"])
    await next_step.click()
    await expect(button(phone, "Roll the d20")).to_be_in_viewport(ratio=1)
    await button(phone, "Roll the d20").click()
    await expect(phone.locator(".deed .of-deed")).to_be_in_viewport()


async def test_a_phone_that_goes_to_sleep_leaves_no_empty_seat(server, devices):
    table = await server.table("gatehouse-skirmish")
    await table.gm.now("resolve")
    console = await devices.open(table.links["gm"])
    seat = console.get_by_role("group", name="Cult of the Ash", exact=True)
    await expect(seat).to_contain_text("1 device connected")
    await table.b.socket.close()
    await expect(seat).to_contain_text("Nobody connected")
    await expect(button(console, "Play it yourself")).to_be_hidden()


async def test_balancing_is_beside_the_odds_and_says_that_a_campaigns_army_stays(server, devices):
    council = await Council.found(server)
    await council.start()
    console = await devices.open(f"{server.url}/battle#{council.tokens['gm']}")
    await button(console, "Balance").click()
    await expect(console.get_by_role("region", name="Balance")).to_contain_text("its own size")
