import pytest

from support import do, kit_game, printed, said, started, texts

QUAY = """
Room "quay" { label = "The Quay", look = "Wet stone." }
Thing "matches" { look = "Still dry.", take = true }
Thing "stairs" { label = "worn stairs", exit = "cellar", arrive = { x = 4, facing = "east" } }
Thing "lamp" { label = "Лампа", use = "No flame.", with = { matches = "Lit." } }
Thing "key" { label = "brass key", take = true }
Thing "ghost" { hidden = true, look = "Boo." }
"""
CELLAR = """
Thing "key" { label = "iron key", take = true }
Thing "door" { with = { ["cellar/key"] = "It opens.", key = "Wrong key." } }
"""


@pytest.fixture
def play(tmp_path):
    main = 'Npc "lee" { room = "quay", talk = function(self) self:say "Evening." end }'
    with started(kit_game(tmp_path, main, quay=QUAY, cellar=CELLAR)) as play:
        yield play


@pytest.mark.parametrize(
    ("commands", "answer"),
    [
        (["  LOOK at the Matches "], "Still dry."),
        (["talk to lee"], "Evening."),
        (["use ЛАМПА"], "No flame."),
        (["take matches", "use the matches with a lamp"], "Lit."),
        (["pick up matches", "use lamp with matches"], "Lit."),
        (["take lamp"], "I can't take that."),
        (["look me"], "Nothing special about it."),
        (["take key", "go stairs", "use brass key with door"], "Wrong key."),
        (["go cellar", "take key", "use key on door"], "It opens."),
    ],
)
def test_a_command_reaches_its_handler(play, commands, answer):
    assert said(do(play, *commands)) == [answer]


@pytest.mark.parametrize(
    ("commands", "hint"),
    [
        (["look ghost"], 'There is no "ghost" here.'),
        (["take matchs"], 'Did you mean "matches"?'),
        (["use matches with lamp"], "You are not carrying matches."),
        (["take"], "Take what?"),
        (["dance"], "/help"),
    ],
)
def test_a_command_that_is_not_understood_is_no_turn(play, commands, hint):
    assert hint in texts(do(play, *commands), "hint")[0]
    assert play.turns() == []


def test_a_room_is_described_with_what_it_holds(play):
    do(play, "take matches")
    assert printed(do(play, "look", "inventory")) == [
        "== The Quay ==\nWet stone.\nHere: lee, Лампа, brass key.\nExits: worn stairs.",
        "You carry: matches.",
    ]


def test_an_exit_puts_the_player_where_it_says(play):
    do(play, "go worn stairs")
    view = play.view()
    player = view["figures"][-1]
    assert (view["room"]["name"], player["x"], player["facing"]) == ("cellar", 4, "east")


def test_the_view_says_what_a_click_offers(play):
    do(play, "take matches")
    view = play.view()
    offered = {it["label"]: it["verbs"] for it in view["figures"] + view["inventory"]}
    assert offered == {
        "lee": ["talk"],
        "worn stairs": ["go"],
        "Лампа": ["use"],
        "brass key": ["take"],
        "ines": ["look"],
        "matches": ["look"],
    }
    assert [it["label"] for it in view["verbs"]] == ["Go to", "Talk to", "Take", "Use", "Look at"]
