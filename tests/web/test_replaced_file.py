"""A sync that replaces the file under `serve`."""

import shutil

import pytest

from tests.referee import Referee


@pytest.mark.browser
def test_the_screen_says_what_a_sync_took_and_keeps_it_to_merge(ref, serve, visit):
    ref.play("add Bran --hp 24 --con 12\nadd Oda --hp 24 --con 12")
    there = Referee(shutil.copyfile(ref.path, "there.db"))
    there.says("hit Oda 3")
    server = serve(ref)
    page = visit(server.referee)
    page.fill("input[name=line]", "hit Bran 5")
    page.keyboard.press("Enter")
    page.wait_for_selector("text=19/24")
    there.path.replace(ref.path)
    page.wait_for_selector("text=lacks entries recorded here")
    assert "lacks entries recorded here" in server.process.stderr.readline()
    ref.says(f"merge replaced/{ref.path.stem}-1.db")
    assert (ref.sees("Bran", "hp"), ref.sees("Oda", "hp")) == (19, 21)
