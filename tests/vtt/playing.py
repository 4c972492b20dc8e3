"""What a person does in the shared panel, whichever VTT it is in."""

from playwright.async_api import expect

HOSTILE = "<img src=x onerror=alert(1)> [[1d6]] @UUID[x] }} #macro https://x.test www.x.test"


async def admit(gm, player, force):
    await player.get_by_role("button", name=f"Ask to play {force}").click()
    code = await player.locator(".door strong").inner_text()
    request = gm.get_by_role("alert").filter(has_text=code)
    await request.get_by_role("button", name="Admit").click()
    await expect(player.locator(".battle:not(.seat-watch)")).to_be_visible()


async def seal(player, *options):
    questions = player.locator("wc-pick-form fieldset")
    for index, option in enumerate(options):
        await questions.nth(index).locator("label", has_text=option).first.click()
    await player.get_by_role("button", name="Seal the pick").click()
    await expect(player.get_by_role("heading", name="Pick sealed")).to_be_visible()
