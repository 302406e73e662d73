import pygame
import pytest

from moonkeep.kinds.kit.window import pointer

INES = 'player = Player "ines" { room = "quay", x = 20, y = 150, image = "block.png" }'
QUAY = """
Room "quay" { background = "wide.png", look = "A wet quay." }
Thing "matches" { area = { 40, 40, 20, 20 }, look = "Still dry.", take = true }
Thing "rope" { area = { 80, 40, 20, 20 }, take = true, use = "It holds." }
Thing "lamp" { area = { 120, 40, 20, 20 }, with = { matches = "It catches." } }
Thing "stairs" { area = { 280, 100, 30, 50 }, exit = "tower" }
Thing "bell" { area = { 160, 40, 20, 20 }, use = function(self)
  cutscene(function() say "One." say "Two." self.label = "rung bell" end)
end }
local chat = Dialogue "lee" { start = {
  { id = "who", "Who?", run = function() say "Gulls." end },
  { id = "bye", "Goodbye.", to = "end" },
} }
Thing "lee" { area = { 200, 40, 20, 20 }, talk = function() chat:run() end }
"""
RIGHT = pygame.BUTTON_RIGHT


@pytest.fixture
def ines(play, monkeypatch):
    monkeypatch.setattr(pointer, "DOUBLE_CLICK_SECONDS", 3600)
    return play(INES, quay=QUAY, tower="")


def take_matches(ines):
    ines.click_on("matches")
    ines.play_out()


@pytest.mark.parametrize(
    ("thing", "label"),
    [
        ("matches", "Take matches"),
        ("rope", "Take or use rope"),
        ("lamp", "Look at lamp"),
        ("lee", "Talk to lee"),
        ("stairs", "Go to stairs"),
    ],
)
def test_a_label_says_what_a_click_would_do(ines, thing, label):
    ines.point_at(thing)
    assert ines.controls.label[0] == label


def test_the_right_button_looks(ines):
    ines.click_on("matches", RIGHT)
    assert (ines.lines, ines.carried) == (["Still dry."], [])


def test_the_right_button_on_nothing_describes_the_room_until_the_next_click(ines):
    ines.click(ines.on_screen(100, 120), RIGHT)
    assert ines.shown == ["A wet quay."]
    ines.click(ines.on_screen(100, 120))
    assert ines.shown == []


def test_a_thing_with_several_verbs_offers_them(ines):
    ines.click_on("rope")
    assert ines.commands == []
    ines.pick(2)
    assert ines.play_out() == ["It holds."]


def test_an_item_is_used_by_two_clicks(ines):
    take_matches(ines)
    ines.click_on("matches")
    ines.point_at("lamp")
    assert ines.controls.label[0] == "Use matches with lamp"
    ines.click_on("lamp")
    assert ines.play_out() == ["It catches."]


def test_an_item_is_used_by_a_drag(ines):
    take_matches(ines)
    ines.drag(ines.place_of("matches"), ines.place_of("lamp"))
    assert ines.play_out() == ["It catches."]


def test_escape_puts_an_item_back_before_it_opens_the_menu(ines):
    take_matches(ines)
    ines.click_on("matches")
    ines.press("escape")
    assert (ines.page, ines.controls.label[0]) == (None, "Use matches…")
    ines.press("escape")
    assert ines.page == "Home"


def test_a_new_click_turns_a_walk_round_where_it_has_got_to(ines):
    ines.click_on("stairs")
    ines.wait(1000)
    halfway = ines.placed("ines").box
    ines.click(ines.on_screen(10, 150))
    assert ines.placed("ines").box.x == pytest.approx(halfway.x, abs=1) and halfway.x > 60
    ines.play_out()
    assert (ines.view.room.name, ines.placed("ines").box.feet) == ("quay", (10, 150))


def test_a_double_click_hurries_the_walk(ines):
    place = ines.place_of("matches")
    ines.click(place)
    assert ines.carried == []
    ines.click_again(place)
    assert (ines.carried, ines.commands) == (["matches"], ["take matches"])


def test_a_double_click_does_not_skip_the_line_that_it_began(ines):
    place = ines.place_of("matches")
    ines.click(place, RIGHT)
    ines.click_again(place, RIGHT)
    assert ines.lines == ["Still dry."]


def start_cutscene(ines):
    ines.click_on("bell")
    ines.wait(ines.session.status.next_wake)
    assert ines.lines == ["One."]


def test_quick_clicks_skip_a_line_each(ines):
    start_cutscene(ines)
    ines.click((300, 200))
    assert ines.lines == ["Two."]
    ines.click_again((300, 200))
    assert ines.lines == []


@pytest.mark.parametrize("by_mouse", [False, True])
def test_a_skipped_cutscene_has_its_outcome(ines, by_mouse):
    start_cutscene(ines)
    ines.click(ines.controls.exit_button.center) if by_mouse else ines.press("escape")
    assert ines.place_of("rung bell") and ines.page is None


def test_a_click_that_was_meant_to_skip_chooses_no_option(ines):
    ines.click_on("lee")
    ines.play_out()
    place = ines.controls.choices.rows[0].center
    ines.click(place)
    ines.click(place)
    ines.click_again(place)
    assert ines.commands == ["talk lee", "1"] and ines.view.options


def test_the_keyboard_alone_plays(ines):
    ines.press("tab", "l")
    assert ines.play_out() == ["Still dry."]
    ines.press("return")
    ines.play_out()
    ines.press("return", "tab", "tab", "tab", "shift+tab", "return")
    assert ines.play_out() == ["It catches."]
    ines.press("tab", "tab", "return")
    ines.play_out()
    ines.press("down", "return")
    assert ines.lines == ["Gulls."]
    ines.press("return", "2")
    assert not (ines.view.options or ines.view.busy)


def test_a_full_inventory_scrolls(play):
    ines = play(
        quay="""for n = 1, 30 do Thing("stone " .. n) { look = "No. " .. n } end
        Room "quay" { enter = function(self)
          for _, stone in ipairs(self:things()) do player:pick_up(stone) end
        end }"""
    )
    while "thing:quay/stone 30" not in ines.controls.bar.slots:
        ines.click(ines.controls.bar.rect.move(-5, 0).midright)
    ines.click_on("stone 30", RIGHT)
    assert ines.lines == ["No. 30"]


def test_a_long_list_of_options_scrolls(play):
    ines = play(
        quay="""local options = {}
        for n = 1, 40 do options[n] = { id = "o" .. n, "Ask " .. n, run = "Asked " .. n } end
        local chat = Dialogue "chat" { start = options }
        Room "quay" { enter = function() chat:run() end }"""
    )
    ines.post(pygame.MOUSEWHEEL, precise_x=0, precise_y=-36)
    ines.settle()
    ines.pick(40)
    assert ines.lines == ["Asked 40"]
