"""Writes small terminal games and plays them."""

from pathlib import Path

from moonkeep.game import Options, open_game
from moonkeep.playthrough import Playthrough

PROGRAMS = Path(__file__).parent / "programs"
BOTH_LUAS = ("5.4", "5.1")


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def playing(path, store=None, *, lua=None, root=None, args=(), seed=1, **options):
    game = open_game(path, Options(lua=lua, root=root, args=args))
    return Playthrough(game, store, **{"seed": seed, "autosave": False, **options})


def texts(events, kind):
    return [event.text for event in events if event.kind == kind]


def output(events):
    """What the text front would write to standard output."""
    return "".join(texts([e for e in events if not e.again and e.speaker is None], "output"))


def repeated(events):
    return [(event.kind, event.text) for event in events if event.again]


def type_all(play, moves):
    return [event for move in moves for event in play.type(move)]


def run(path, moves=(), store=None, **options):
    """The output of a new game."""
    with playing(path, store, **options) as play:
        return output(play.new_game() + type_all(play, moves))


def assert_resumes_after_every_move(path, moves, **options):
    with playing(path, **options) as play:
        play.new_game()
        slots, answers = [], []
        for move in moves:
            slots.append(play.save("here"))
            answers.append(output(play.type(move)))
        assert any(answers)
        for done, slot in enumerate(slots):
            loaded = play.load(slot)
            assert (output(loaded), texts(loaded, "notice")) == ("", [])
            assert [output(play.type(move)) for move in moves[done:]] == answers[done:]
