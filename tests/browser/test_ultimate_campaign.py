"""An army's abilities in the GM's form, and its picks on a narrow phone."""

from playwright.async_api import expect

from tests.support.browser import assert_fits_every_screen, button, in_the_browsers_loop, submit

pytestmark = in_the_browsers_loop


async def test_an_ability_is_added_and_ordered_and_wins_the_battle(server, devices):
    gm = await devices.open(server.host_link)
    await button(gm, "The stand at Harrow Bridge").click()
    link = await gm.get_by_role("link", name="Open", exact=True).first.get_attribute("href")
    phone = await devices.open(link, {"width": 360, "height": 740})
    wire = await server.join(gm.url.partition("#")[2])

    await button(gm, "Edit").click()
    await button(gm, "Add ability").click()
    ability = gm.get_by_role("combobox", name="Ability 1")
    assert "rage" in await ability.evaluate("box => [...box.list.options].map((x) => x.value)")
    await ability.fill("Rage")
    await submit(gm, "Save the force")
    await button(gm, "Start the battle").click()

    async def seal(*dice):
        await button(phone, "Seal the pick").click()
        await wire.until(lambda view: view["phase"] == "fighting" and not view["waiting"])
        await wire.now("resolve", dice=list(dice))

    await seal()
    await phone.locator(".option", has_text="Reckless").click()
    await phone.get_by_text("Order:").click()
    await phone.locator(".option", has_text="No caution").click()
    assert await phone.evaluate("document.documentElement.scrollWidth") <= 360
    await assert_fits_every_screen(phone)
    await seal(20, 2)
    await expect(phone.get_by_text("Bridge wardens hit Barrow dead for 19").first).to_be_visible()
    await seal(20, 2)
    await expect(phone.get_by_role("region", name="Recap")).to_contain_text("Harrow militia held")
