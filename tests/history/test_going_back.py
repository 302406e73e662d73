"""Where play goes on after an edit takes away the action under way, or after a script error."""

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.history import TURNS_KEPT
from moonkeep.core.restore import CUT_SHORT, WENT_BACK
from moonkeep.kinds.registry import open_game
from support import do, kit_game, playing, rows_of, said, scripted, started, texts

CHAT = (
    'chat = Dialogue "chat" { start = { { id = "on", "On" }, { id = "bye", "Bye", to = "end" } } }'
)
COUNT = "player.n = (player.n or 0) + 1 "


def count(play):
    return rows_of(play)["player ines"].get("n", 0)


def test_it_goes_back_over_the_choices_to_the_command_that_began_the_talk(tmp_path):
    with started(scripted(tmp_path, COUNT, COUNT + "chat:run()", main=CHAT)) as play:
        do(play, "use 1", "use 2", "1", "1")
        events = play.reload(open_game(scripted(tmp_path, COUNT, COUNT, main=CHAT)))
        assert texts(events, "notice") == [WENT_BACK]
        assert (count(play), play.recent_commands(9)) == (1, ["use 1"])


def test_undo_into_a_talk_that_is_gone_goes_back_to_before_it(tmp_path):
    with started(scripted(tmp_path, COUNT + "chat:run()", main=CHAT)) as play:
        do(play, "use 1", "1", "2")
        assert texts(play.reload(open_game(scripted(tmp_path, COUNT, main=CHAT))), "notice") == []
        assert texts(play.undo(), "notice") == [WENT_BACK]
        assert (count(play), play.turns()) == (0, [])


def opening(folder, script):
    return kit_game(folder, CHAT, quay=f'Room "quay" {{ enter = function() {script} end }}')


def test_a_save_from_an_opening_that_is_gone_begins_again(tmp_path):
    with started(opening(tmp_path, COUNT + "chat:run()")) as play:
        do(play, "1")
        events = play.reload(open_game(opening(tmp_path, COUNT + 'say "Anew."'))) + play.resume()
        assert (texts(events, "notice"), said(events), count(play)) == ([WENT_BACK], ["Anew."], 1)


def test_with_no_turn_to_go_back_to_the_script_is_cut_short_and_the_rows_stay(tmp_path):
    with started(scripted(tmp_path, COUNT + "chat:run()", COUNT, main=CHAT)) as play:
        do(play, "use 1", *["1"] * (TURNS_KEPT + 1))
        events = play.reload(open_game(scripted(tmp_path, COUNT, COUNT, main=CHAT)))
        assert (texts(events, "notice")[0], count(play)) == (CUT_SHORT, 1)
        do(play, "use 2")
        assert count(play) == 2


FUSE = 'after(5, player, "blow")'
BLOW = 'function player:blow() error "boom" end'


def meet_the_error(play):
    with pytest.raises(ScriptError, match="boom"):
        do(play, "/wait 10")


@pytest.mark.parametrize("going_back", ["/undo", "/load lit"])
def test_a_background_error_is_shown_once_and_again_after_a_reload(going_back, tmp_path):
    game = scripted(tmp_path, FUSE, COUNT, main=BLOW)
    with started(game) as play:
        do(play, "use 1", "/save lit")
        meet_the_error(play)
        for line in (going_back, "/load lit"):
            assert "without a script" in texts(do(play, line, "/wait 10", "use 2"), "notice")[-1]
            assert count(play) == 1
        do(play, "/load lit")
        play.reload(open_game(game))
        meet_the_error(play)


def test_a_tool_meets_a_background_error_every_time(tmp_path):
    with playing(scripted(tmp_path, FUSE, main=BLOW), tool="inspector") as play:
        play.new_game()
        do(play, "/resume", "use 1")
        for _ in range(2):
            meet_the_error(play)
            play.undo()
