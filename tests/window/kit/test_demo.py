from moonkeep.core.paths import DEMO


def test_the_demo_is_won_by_mouse_and_all_that_is_in_sight_can_be_clicked(begin):
    pim, rooms = begin(DEMO), set()
    pim.play_out()
    for line in (DEMO / "walkthrough.txt").read_text().splitlines():
        if line.strip()[:1] not in ("", "#"):
            pim.do(line)
            pim.play_out()
        if pim.view.room.name not in rooms:
            rooms.add(pim.view.room.name)
            frame = pim.scene.frame
            for placed in frame.shot.hotspots:
                if frame.rect.contains(frame.to_rect(placed.hotspot)):
                    assert pim.place_of(placed.figure.label), placed.figure.ref
    assert (pim.session.status.ended, len(rooms), pim.notices) == ("won", 6, [])


def test_the_verb_on_the_demos_spares_fits_them(begin):
    pim = begin(DEMO)
    pim.play_out()
    pim.do("go stairs")
    pim.play_out()
    pim.point(pim.on_screen(232, 60))
    assert pim.controls.label[0] == "Take spare moons"
