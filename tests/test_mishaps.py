"""What syncs, leftovers, power cuts, Ctrl-C and threads must not cost."""

import os
import shutil

import pytest

from ledger import Campaign
from tests.referee import Referee


@pytest.mark.parametrize("read_first", [True, False])
@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_an_open_campaign_follows_a_file_of_the_same_length_that_is_put_in_its_place(ref, put, read_first):
    ref.says("add Bran --hp 24 --con 12 --wounds basic")
    shutil.copyfile(ref.path, "other.db")
    Referee("other.db").says("hit Bran 9")
    with Campaign(ref.path) as campaign:
        campaign.do("hit Bran 2")
        try:
            put("other.db", ref.path)
        except PermissionError:
            pytest.skip("this system lets no open file be replaced")
        if read_first:
            assert campaign.status()["creatures"][0]["hp"] == 15
        campaign.do("hit Bran 1")
        assert campaign.status()["creatures"][0]["hp"] == 14
    assert (ref.sees("Bran", "hp"), ref.asks("verify")["ok"]) == (14, True)
