"""A GM, a phone and a TV play in the engines that are not Chromium's. Pictures are left in pytest's folder."""

import pytest
from selenium.webdriver import Keys

from tests.engines.drivers import firefox, webkit


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium calls itself so for WebKit.
@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_fight_goes_on_across_a_restart_of_the_server(browser, new_server, tmp_path):
    server = new_server().start()
    table = server.campaign()
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    table.do("start_encounter", initiative={ogre: 15, mira: 10})

    with browser() as gm, browser() as phone, browser() as tv:
        devices = {"gm": gm, "phone": phone, "tv": tv}
        gm.open(table.links["gm"], "laptop").watch()
        phone.open(table.join(mira)["link"], "phone").watch()

        def hit(creature, amount):
            gm.click(f'[data-creature="{creature}"] .name')
            gm.type(amount, Keys.ENTER)

        def all_show(hp):
            gm.find(f'[data-creature="{mira}"] .meter b', str(hp))
            phone.find(".character .hp b", str(hp))
            tv.find("#order .hero", f"{hp}/30")

        # The TV is paired by its code, through the GM's menu.
        code = tv.open(server.url, "tv").find(".code").text
        gm.click("button[aria-label=Menu]")
        gm.click("#menu [hx-get=invite]")
        gm.find("#pairing-code").send_keys(code, Keys.ENTER)
        tv.watch()
        gm.click("dialog[open] [data-dismiss]")

        hit(mira, "18")
        all_show(12)
        phone.click(".digits button", "5")
        phone.click(".verbs button", "Heal")
        all_show(17)

        server.kill()
        for device in devices.values():
            device.live("no")
        server.start()
        for device in devices.values():
            device.live()

        # Mira falls, and passes a death save with a real die.
        hit(mira, "17")
        tv.find(".fallen", "Mira")
        gm.type("n")
        tv.find(".throws", "Needs 10")
        phone.find(".character .faces")
        gm.find("body", "Death save")
        for name, device in devices.items():
            device.driver.save_screenshot(tmp_path / f"{name}.png")
        phone.click(".character .faces button", "14")
        tv.find(".throws .passed b", "14")

        table.do("end_encounter")
        tv.find(".recap", "Mira")
        assert {name: device.faults for name, device in devices.items()} == {"gm": [], "phone": [], "tv": []}
    assert "Traceback" not in server.log
