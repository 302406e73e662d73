"""Plays small terminal games."""

from pathlib import Path

from support import playing, texts

PROGRAMS = Path(__file__).parent / "programs"
BOTH_LUAS = ("5.4", "5.1")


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
