"""The actors' script, and clips in play."""

import json

import pytest

from moonkeep.core.protocol import Advance
from support import do, kit_game, reload, scripted, write
from words.translating import command, findings, playing_in, record, script, translate

COOK = 'cook = Npc "cook" { label = "Cook", room = "quay" }'


def lines_of(game, *options):
    return [row for row in script(game, *options) if not row["context"].startswith("Moonkeep")]


def clips(events):
    return [event.clip for event in events if event.kind == "line"]


def speaking(game, language="en"):
    play = playing_in(game, language)
    do(play, "/resume", "/step 0", "use 1")
    return play


def test_the_script_has_each_spoken_line_and_nothing_else(tmp_path):
    quay = 'Thing "pot" { label = "big pot",\nuse = function() cook:say "Hot, \\"very\\"." end }'
    (row,) = lines_of(kit_game(tmp_path, COOK, quay=quay))
    assert list(row.values())[:3] == ["Cook", 'Hot, "very".', "rooms/quay.lua:2 pot > use"]
    assert row["file"].startswith("quay-pot-use-")


@pytest.mark.parametrize("line", ["=SUM(A1)", "+a", "- Who?", "@a", " =a"])
def test_a_line_is_never_a_formula(tmp_path, line):
    assert lines_of(scripted(tmp_path, f'say "{line}"'))[0]["line"] == f"'{line}"


def test_a_script_for_a_spreadsheet_in_another_language(tmp_path):
    translate(scripted(tmp_path, 'say "Bye."'), {"Bye.": "Adiós."})
    command("script", tmp_path, "--language", "es", "--out", out := tmp_path / "script.csv")
    assert out.read_bytes().startswith(b"\xef\xbb\xbfspeaker,line,context,file\r\n")
    assert "Adiós." in out.read_text("utf-8")
    assert lines_of(tmp_path)[0]["file"] in out.read_text("utf-8")


def test_the_same_words_in_each_place_have_their_own_clip(tmp_path):
    quay = """Thing "a" { look = "No.", use = "No.", talk = function()
      cook:say "No."
      cook:say "No."
      player:say "No."
    end }
    Thing "b" { look = "No.", use = function() for _, it in ipairs { cook, player } do
      it:say "No." end end }"""
    rows = lines_of(kit_game(tmp_path, COOK, quay=quay))
    names = [record(tmp_path, row["file"], 0.1) for row in rows]
    with playing_in(tmp_path, "en") as play:
        assert clips(do(play, "look a", "use a", "talk a", "look b")) == names[:6]
        by_cook, by_player = clips(do(play, "use b"))
        assert {by_cook, by_player} == set(names[6:]) and by_cook.endswith(".cook.wav")
        do(play, "/step 2", "talk a")
        assert clips(reload(play)) == names[3:5]
    assert len(set(names)) == 8 and findings(tmp_path) == []


def test_the_kits_refusals_and_a_walkthroughs_phrases_can_be_voiced(tmp_path):
    scripted(tmp_path, 'say(phrase("{n} cat", "{n} cats", { n = 2 }))')
    files = {it["line"]: it["file"] for it in script(write(tmp_path, {"walkthrough.txt": "use 1"}))}
    names = [record(tmp_path, files[line], 0.1) for line in ("2 cats", "No answer.")]
    with playing_in(tmp_path, "en") as play:
        assert clips(do(play, "use 1", "talk 1")) == names


@pytest.mark.parametrize("seconds", [0.4, 6])
def test_a_clip_sets_the_lines_length(tmp_path, seconds):
    name = record(scripted(tmp_path, 'say "Hello there."'), lines_of(tmp_path)[0]["file"], seconds)
    with speaking(tmp_path) as play:
        play.send(Advance(ms=round(seconds * 1000)))
        (line,) = play.view()["lines"]
        assert (line["clip"], line["clip_at"]) == (name, pytest.approx(seconds * 1000, abs=5))
        play.send(Advance(ms=160))
        assert play.view()["lines"] == []


def test_a_bark_stays_until_its_clip_has_ended(tmp_path):
    scripted(tmp_path, 'bark(cook, "Oi.")', main=COOK)
    name = record(tmp_path, lines_of(tmp_path)[0]["file"], 4)
    with speaking(tmp_path) as play:
        for ms, wanted in ((500, [name]), (3400, [name]), (300, [])):
            play.send(Advance(ms=ms))
            assert [line["clip"] for line in play.view()["lines"]] == wanted


def test_a_language_has_its_own_clips_or_else_the_sources(tmp_path):
    translate(scripted(tmp_path, 'say "Bye."'), {"Bye.": "Adiós."})
    for language in ("en", "es"):
        name = record(tmp_path, lines_of(tmp_path)[0]["file"], 1, language)
        with playing_in(tmp_path, "es") as play:
            assert clips(do(play, "use 1")) == [name]


@pytest.mark.parametrize(
    ("ending", "cues"),
    [
        ("tsv", "\ufeff0.00\tX\r\n0.50\tB\r\n"),
        (
            "json",
            json.dumps({"mouthCues": [{"start": 0, "value": "X"}, {"start": 0.5, "value": "B"}]}),
        ),
        ("xml", '<r><mouthCue start="0">X</mouthCue><mouthCue start="0.5">B</mouthCue></r>'),
    ],
)
def test_a_rhubarb_file_moves_the_mouth_in_time_with_the_clip(tmp_path, ending, cues):
    name = record(scripted(tmp_path, 'player:say "Boo."'), lines_of(tmp_path)[0]["file"], 3)
    write(tmp_path, {f"assets/{name.removesuffix('wav')}{ending}": cues})
    with speaking(tmp_path) as play:
        play.send(Advance(ms=500))
        view = play.view()
        (line,) = view["lines"]
        assert line["mouth"][1] == [pytest.approx(view["now"] - line["began"], abs=1), "B"]


def test_a_reworded_lines_clip_is_stale_and_an_edit_elsewhere_is_harmless(tmp_path):
    name = record(scripted(tmp_path, 'say "Go now."'), lines_of(tmp_path)[0]["file"], 1)
    assert findings(scripted(tmp_path, '\nsay "Wait." say "Go now."')) == []
    (finding,) = findings(scripted(tmp_path, 'say "Go at once."'))
    assert (finding.kind, finding.place.file) == ("stale", f"assets/{name}")
    assert 'now "Go at once."' in finding.message
    with playing_in(tmp_path, "en") as play:
        assert clips(do(play, "use 1")) == [None]


def test_a_damaged_clip_is_reported_and_its_line_still_shows(tmp_path):
    file = lines_of(scripted(tmp_path, 'say "Hi."'))[0]["file"]
    write(tmp_path, {f"assets/voice/en/{file}": "not sound"})
    assert [it.kind for it in findings(tmp_path)] == ["bad-asset"]
    with playing_in(tmp_path, "en") as play:
        assert clips(do(play, "use 1")) == [None]


def test_a_clip_outside_any_languages_folder_is_reported(tmp_path):
    file = lines_of(scripted(tmp_path, 'say "Hi."'))[0]["file"]
    write(tmp_path, {f"assets/voice/{file}": "", "assets/voice/cough.ogg": ""})
    (finding,) = findings(tmp_path)
    assert finding.place.file == f"assets/voice/{file}"
    assert finding.message.endswith("Move it to assets/voice/en.")
