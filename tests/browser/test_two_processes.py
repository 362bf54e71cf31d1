"""A fight with the GM on one process and the phones on another."""

from dataclasses import replace

import pytest

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone

pytestmark = pytest.mark.cluster


def test_pages_follow_each_other_and_outlive_either_process(new_server, open_page, tmp_path):
    table = new_server().start().campaign()
    mira, tor = table.add("Mira", max_hp=30), table.add("Tor", max_hp=20)
    table.do("start_encounter", initiative={mira: 20, tor: 10})
    with table.server.twin(tmp_path) as second:
        gm = Desk(open_page, table)
        miras, tors = (Phone(open_page, replace(table, server=second), hero) for hero in (mira, tor))
        gm.pick(mira)
        gm.keys("7", "Enter")
        miras.shows(23)
        tors.tap("5", "Damage")
        gm.shows(tor, 15)

        table.server.kill()
        miras.tap("3", "Damage")
        miras.shows(20)
        table.server.start()
        gm.shows(mira, 20)

        second.kill()
        gm.pick(tor)
        gm.keys("4", "Enter")
        gm.shows(tor, 11)
        second.start()
        tors.shows(11)
