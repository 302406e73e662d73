"""The text window of a terminal game."""

from io import BytesIO

from PIL import Image

from window.games import BLUE, GREEN
from window.harness import box_of


def test_a_line_can_be_edited_and_recalled(in_cave):
    in_cave.type("take lmp now")
    in_cave.press("ctrl+backspace", "backspace", "left", "left")
    in_cave.enter("a", "look")
    in_cave.type("draft")
    in_cave.press("up", "up", "return")
    assert in_cave.commands == ["take lamp", "look", "take lamp"]


def test_a_slash_is_the_games_own(in_cave):
    in_cave.enter("/quit")
    assert in_cave.commands == ["/quit"]


def test_a_cleared_screen_is_still_in_the_scrollback(in_cave):
    in_cave.enter("paint")
    assert in_cave.box_of(GREEN)
    in_cave.enter("clear")
    assert not in_cave.box_of(GREEN)
    in_cave.press("page up")
    assert in_cave.box_of(GREEN)
    in_cave.type("x")
    assert not in_cave.box_of(GREEN)


def test_a_pause_holds_the_output_back_until_enter_hurries_it(in_cave):
    in_cave.enter("nap")
    assert not in_cave.box_of(BLUE)
    in_cave.press("return")
    assert in_cave.box_of(BLUE)
    assert in_cave.commands == ["nap"]


def test_a_long_load_reports_its_progress(sit, cave):
    seat = sit(cave, autosave=False)
    seat.choose("New Game")
    seat.ask(lambda play: [play.type("wait") for _ in range(300)])
    reports = []
    seat.session.notices.progress = lambda done, total: reports.append(done / total)
    seat.press("f5", "f9")
    assert any(0 < share < 1 for share in reports)


def test_a_save_pictures_the_screen_and_a_load_brings_it_back(in_cave, sit, cave):
    in_cave.enter("paint")
    in_cave.save("Green")
    place = in_cave.box_of(GREEN)
    png = in_cave.ask(lambda play: play.store.screenshot(play.store.find("Green").id))
    assert box_of(Image.open(BytesIO(png)), GREEN)
    assert sit(cave, load="Green").box_of(GREEN) == place
