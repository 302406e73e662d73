"""The parser, with text as people type it and in the player's language."""

import pytest

from moonkeep.core import words
from moonkeep.core.languages import choose_language
from support import do, kit_game, playing, said, started, texts, write

ROOM = """
Thing "key" { label = "brass key", look = "key seen", take = true, aliases = { "opener" } }
Thing "ladder" { look = "ladder seen" }
Thing "door" { look = "door seen", with = { key = "unlocked" }, use = function() show "lock" end }
"""
LOCK = 'Closeup "lock" {}'
LANGUAGES = {
    "es": {
        "brass key": "llave de latón", "ladder": "escalera", "door": "puerta",
        ">look": "mirar, mira", ">take": "coger", ">use": "usar", ">opener": "llavín",
        ">the": "el, la", ">with": "con, en", ">back": "atrás", ">me": "yo",
    },
    "fr": {
        "brass key": "clé", "ladder": "échelle", "door": "porte",
        ">look": "regarder", ">take": "prendre", ">use": "utiliser",
        ">the": "le, la, l'", ">with": "avec, sur",
    },
    "de": {
        "brass key": "Schlüssel", "ladder": "Leiter", "door": "Tür",
        ">look": "sieh, ansehen", ">take": "nimm, nehmen", ">use": "benutze, benutzen",
        ">the": "den, die, der", ">with": "mit, an",
    },
    "ru": {
        "brass key": "латунный ключ", "ladder": "лестница", "door": "дверь",
        ">look": "осмотреть", ">take": "взять", ">use": "применить", ">with": "к, на",
    },
    "ja": {
        "brass key": "真鍮の鍵", "ladder": "ハシゴ", "door": "とびら",
        ">look": "見る, 調べる", ">take": "取る", ">use": "使う",
        ">the": "を", ">with": "に, で, と", ">back": "戻る",
    },
    "zh": {
        "brass key": "黄铜钥匙", "ladder": "梯子", "door": "门",
        ">look": "看", ">take": "拿", ">use": "使用, 用", ">the": "把, 上", ">with": "对, 在",
    },
    "he": {
        "brass key": "מפתח", "ladder": "סולם", "door": "דלת",
        ">look": "בחן", ">take": "קח", ">use": "הפעל", ">the": "את", ">with": "על",
    },
}  # fmt: skip


def entry(source, translated):
    """A source that begins with ">" is a word to type."""
    context = 'msgctxt "typed"\n' if source[0] == ">" else ""
    return f'{context}msgid "{source.lstrip(">")}"\nmsgstr "{translated}"\n\n'


@pytest.fixture
def speaking(tmp_path):
    plays = []

    def begin(language):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
        catalogue = header + "".join(entry(*pair) for pair in LANGUAGES[language].items())
        game = write(kit_game(tmp_path, quay=ROOM, lock=LOCK), {f"lang/{language}.po": catalogue})
        plays.append(play := playing(game))
        assert choose_language(play.game, language) == []
        play.new_game()
        play.resume()
        return play

    yield begin
    for play in plays:
        play.close()
    words.use("en")


def things(folder, *labels):
    declared = (
        f'Thing "t{n}" {{ label = "{it}", look = "{n}" }}' for n, it in enumerate(labels, start=1)
    )
    return kit_game(folder, quay="\n".join(declared))


def test_a_name_is_understood_however_it_is_typed(tmp_path):
    typed = {
        "look captain's hat": "1",
        "ｌｏｏｋ\u3000ＣＡＰＴＡＩＮ＇Ｓ\u00a0hat": "1",
        "look ЕЛКА": "2",
        "look cafe\u0301": "3",
        "look cafe": "3",
        "look o’clock-bell": "4",
        "look ｶｷﾞ": "5",
        "look かぎ": "5",
    }
    game = things(tmp_path, "captain’s hat", "ёлка", "Café", "o'clock–bell", "カギ")
    with started(game) as play:
        assert {line: "".join(said(do(play, line))) for line in typed} == typed


def test_an_accent_still_tells_two_things_apart(tmp_path):
    with started(things(tmp_path, "нёбо", "небо", "côte", "cote", "かぎ")) as play:
        lines = "look нёбо", "look небо", "look côte", "look cote", "look かき"
        assert said(do(play, *lines)) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    ("language", "look", "take", "use"),
    [
        ("es", "Mira la escalera", "coger llave de laton", "usar el llavín en la puerta"),
        ("es", "look ladder", "take la llave", "use key with puerta"),
        ("fr", "regarder l’echelle", "prendre la clé", "utiliser la cle sur la porte"),
        ("de", "sieh die Leiter an", "Schlüssel nehmen", "den Schlüssel mit der Tür benutzen"),
        ("ru", "осмотреть лестницу", "взять ключ", "применить латунный ключ к двери"),
        ("ja", "はしごを調べる。", "鍵を取る", "真鍮の鍵をとびらに使う"),
        ("ja", "見る\u3000ハシゴ", "鍵 取る", "とびらに鍵を使う"),
        ("zh", "看梯子", "拿钥匙", "对门使用钥匙"),
        ("zh", "看 梯子", "拿黄铜钥匙", "把钥匙用在门上"),
        ("he", "בחן את הסולם", "קח מפתח", "הפעל את המפתח על הדלת"),
    ],
)
def test_translated_names_and_verbs_are_understood(speaking, language, look, take, use):
    play = speaking(language)
    assert said(do(play, look)) == ["ladder seen"]
    do(play, take)
    assert said(do(play, use)) == ["unlocked"]
    assert play.recent_commands(3) == ["look ladder", "take brass key", "use brass key with door"]


@pytest.mark.parametrize(("language", "back"), [("es", "atras"), ("ja", "戻る")])
def test_the_other_commands_are_translated_too(speaking, language, back):
    play = speaking(language)
    do(play, "use door", back)
    assert play.recent_commands(2) == ["use door", "back"]


def test_what_is_not_there_is_named_as_it_was_typed_and_nothing_is_done(speaking):
    play = speaking("ja")
    assert "赤い鍵" in texts(do(play, "赤い鍵を取る"), "hint")[0]
    do(play, "鍵を取らない", "のを取る", "鍵を" * 1000 + "使う", "使う" + "鍵に" * 1000)
    assert play.recent_commands(9) == []


def test_a_hint_offers_the_translated_name(speaking):
    assert "escalera" in texts(do(speaking("es"), "mirar escalrea"), "hint")[0]
