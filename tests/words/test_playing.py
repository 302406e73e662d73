"""A game in another language."""

import pytest

from moonkeep.core import languages, words
from moonkeep.core.paths import DEMO
from moonkeep.core.protocol import Advance, Pace
from moonkeep.kinds.registry import open_game
from support import (
    do,
    kit_game,
    moonkeep,
    reload,
    rows_of,
    said,
    scripted,
    started,
    texts,
    write,
)
from words.translating import HEADER, findings, playing_in, translate

WALKTHROUGH = (DEMO / "walkthrough.txt").read_text("utf-8").splitlines()
IN_SPANISH = """baja la escalera; hablar con la guardiana; 1; 3; ir a la puerta principal;
usa la manivela en el pozo; entra en la posada; dar el cubo al posadero; ir puerta;
ve al camino del estanque; usar campana; usar el queso con la luna; ir al pueblo;
ir al sendero; habla con el lobo; 1; 3; ir al pueblo; ir posada; hablar marea; 2; 2; ir puerta;
ir a la torre; usar platano con pintura; ir puerta; ir sendero; poner medialuna en la rama;
ir pueblo; ir torre; coger el cubretetera; ir puerta; ir sendero; usar cubretetera con estrella;
usar estrella con luna; ir pueblo; ir torre; sube la escalera; pon la luna en el gancho;
usar manivela con torno"""


@pytest.mark.slow
def test_the_demo_is_wholly_translated():
    assert findings(DEMO) == []


@pytest.mark.slow
def test_the_demo_is_won_by_typing_spanish():
    with playing_in(DEMO, "es") as play:
        play.resume()
        events = do(play, *(line.strip() for line in IN_SPANISH.split(";")))
        assert (texts(events, "hint"), play.status.ended) == ([], "won")
        assert events[-1].text == "*** Has ganado ***"


@pytest.mark.slow
def test_the_language_changes_no_row_and_leaves_no_line_in_english():
    with started(DEMO) as english, playing_in(DEMO, "es") as spanish:
        spanish.resume()
        lines = [set(said(do(play, *WALKTHROUGH))) for play in (english, spanish)]
        assert rows_of(spanish) == rows_of(english)
        assert len(lines[1]) == len(lines[0]) > 40 and not lines[0] & lines[1]


@pytest.mark.parametrize(
    ("first", "then", "line"),
    [
        ("en", "es", "Guardiana: Rodó hasta el estanque."),
        ("es", "en", "Keeper: It rolled to the millpond."),
    ],
)
@pytest.mark.slow
def test_a_save_in_mid_line_loads_in_the_other_language(tmp_path, first, then, line):
    demo = "demo", "--text", "--saves", tmp_path / "saves"
    moonkeep(*demo, "--language", first, typed="go stairs\ntalk keeper\n/step 2\n1\n/save mid\n")
    loaded = moonkeep(*demo, "--language", then, "--load", "mid")
    assert loaded.stderr.splitlines()[-1].startswith(line)
    assert loaded.stdout.startswith(line.split()[0]) and line not in loaded.stdout


def test_the_language_can_change_in_mid_line(tmp_path):
    translate(scripted(tmp_path, 'player:say "Hello."'), {"Hello.": "Hola.", "ines": "Inés"})
    with playing_in(tmp_path, "en") as play:
        do(play, "/resume", "/step 0", "use 1")
        play.send(Advance(ms=300))
        languages.choose_language(play.game, "es")
        play.send(Pace(speed=1))
        assert [(it["speaker"], it["text"]) for it in play.view()["lines"]] == [("Inés", "Hola.")]


def test_logic_sees_source_text(tmp_path):
    test = 'say(Thing.get("quay/door").label == "door" and "Same." or "Changed.")'
    scripted(tmp_path, test, quay='Thing "door" {}')
    with playing_in(translate(tmp_path, {"door": "puerta", "Same.": "Igual."}), "es") as play:
        assert said(do(play, "use 1")) == ["Igual."]


def test_a_phrase_is_saved_and_takes_each_languages_plural(tmp_path):
    keep = """player.look = phrase("{who} has {n} coin", "{who} has {n} coins",
      { n = tonumber(ask()), who = player })"""
    forms = [f"{{who}}: {{n}} {it}" for it in ("монета", "монеты", "монет")]
    translate(scripted(tmp_path, keep), {"{who} has {n} coin": forms, "ines": "Инес"}, "ru")
    wanted = {
        "ru": ["Инес: 1 монета", "Инес: 22 монеты", "Инес: 11 монет"],
        "en": ["ines has 1 coin", "ines has 22 coins", "ines has 11 coins"],
    }
    for language, lines in wanted.items():
        with playing_in(tmp_path, language) as play:
            for count, line in zip(("1", "22", "11"), lines, strict=True):
                do(play, "use 1", count)
                reload(play)
                assert said(do(play, "look me")) == [line]


def test_a_wrong_placeholder_costs_that_line_alone(tmp_path):
    scripted(tmp_path, 'say(phrase("Hi, {name}.", { name = "Al" })) say "Bye."')
    translate(tmp_path, {"Hi, {name}.": "Hola, {nombre}.", "Bye.": "Adiós."})
    with playing_in(tmp_path, "es") as play:
        assert said(do(play, "use 1")) == ["Hi, Al.", "Adiós."]


def test_a_longer_translation_shows_for_longer_and_takes_the_same_game_time(tmp_path):
    translate(scripted(tmp_path, 'say "Hi."'), {"Hi.": "Muy buenos días tenga usted."})
    seen = {}
    for language in ("en", "es"):
        with playing_in(tmp_path, language) as play:
            do(play, "/resume", "/step 0", "use 1")
            line = play.view()["lines"][0]
            seen[language] = line["ends"] - line["began"], play.status.next_wake
    assert seen["en"] == (1250, 1250)
    assert seen["es"] == (1250, pytest.approx(2500, abs=1))


@pytest.mark.slow
def test_with_a_broken_file_the_game_plays_in_its_own_language(tmp_path):
    broken = HEADER + 'msgid "Hi."\nmsgstr "Hola."\n\nmsgid "x"\nmsgstr "y\n'
    write(scripted(tmp_path, 'say "Hi."'), {"lang/es.po": broken})
    result = moonkeep("play", tmp_path, "--text", "--language", "es", typed="use 1\n")
    assert result.returncode == 0 and result.stdout.endswith("Hi.\n")
    assert result.stderr.startswith("lang/es.po:8: ")


def test_an_asset_is_replaced_for_its_language_alone(tmp_path):
    files = {"lang/pt_BR.po": HEADER, "assets/sign.png": "a", "assets/pt/sign.png": "b"}
    game = open_game(write(kit_game(tmp_path), files))
    for language, wanted in (("pt_BR", "b"), ("en", "a")):
        languages.choose_language(game, language)
        assert game.assets.asset("sign.png").read_text() == wanted


@pytest.mark.parametrize(
    ("system", "menu", "game"),
    [
        ("es_MX.UTF-8", "es", "es"),
        ("pt-br", "pt_BR", "pt_BR"),
        ("sw:de", "de", "en"),
        ("Russian_Russia.1251", "ru", "en"),
        ("zh_TW", "zh_Hant", "zh_Hant"),
        ("C.UTF-8", "en", "en"),
    ],
)
def test_the_systems_language_is_the_default(tmp_path, monkeypatch, system, menu, game):
    files = {f"lang/{it}.po": HEADER for it in ("es", "pt_BR", "zh_Hans", "zh_Hant")}
    opened = open_game(write(kit_game(tmp_path), files))
    monkeypatch.setenv("LANGUAGE", system)
    languages.choose_language(opened)
    assert (words.language(), opened.translation.code) == (menu, game)


def test_the_kit_speaks_the_games_own_language(tmp_path):
    kit_game(tmp_path, toml='language = "de"', quay='Thing "Tür" {}')
    with started(tmp_path) as play:
        assert said(do(play, "nimm die Tür")) == ["Das kann ich nicht mitnehmen."]


def test_a_save_named_after_its_room_is_listed_and_found_in_translation(tmp_path):
    with playing_in(translate(kit_game(tmp_path), {"quay": "Muelle"}), "es") as play:
        assert "Muelle" in do(play, "/save", "/saves")[-1].text
        assert [slot.title for slot in play.store.slots()] == ["quay"]
        assert do(play, "/load muelle")[0].text == "Se ha cargado «Muelle»."


def test_help_names_a_verb_by_its_translated_label(tmp_path):
    game = translate(kit_game(tmp_path, 'Verb "pull" {}'), {"Pull": "Tirar"})
    assert "Tirar X" in moonkeep("play", game, "--text", "--language", "es", typed="/help\n").stderr
