"""Plays typed lines with a save at every action, and sees that neither loads nor undo show."""

from support import do, playing, started


def heard(events):
    return [it.text for it in events if it.kind != "notice" and not (it.again or it.ambient)]


def unbroken_and_reloaded(game, *lines):
    """What the lines say. Every action is saved and loaded, and every turn is undone once."""
    with started(game) as unbroken, playing(game) as reloaded:
        reloaded.new_game()
        reloaded.resume()
        whole = []
        for line in lines:
            rows, view = unbroken.rows(), unbroken.view()
            expected = heard(do(unbroken, line))
            events = do(reloaded, "/step 1", line)
            while True:
                events += reloaded.load(reloaded.save("here"))
                if not reloaded.status.held:
                    break
                events += do(reloaded, "/step 1", "/resume")
            assert heard(events) == expected
            assert (reloaded.rows(), reloaded.view()) == (unbroken.rows(), unbroken.view())
            unbroken.undo()
            assert (unbroken.rows(), unbroken.view()) == (rows, view)
            assert heard(do(unbroken, line)) == expected
            whole += expected
        return whole
