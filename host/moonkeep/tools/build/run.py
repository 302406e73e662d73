"""A whole build, for one system."""

from pathlib import Path

from moonkeep.core.game import Game
from moonkeep.core.languages import offered_languages
from moonkeep.tools.build.archives import write_archive
from moonkeep.tools.build.packing import PackedGame
from moonkeep.tools.build.programs import archive_name, with_program
from moonkeep.tools.build.runtime import runtime_files
from moonkeep.tools.build.targets import BuildError, Progress, Target
from moonkeep.tools.build.trimming import with_locales_of

ABOUT_LICENCES = b"""\
This game runs on Moonkeep, which is made with the software whose terms are in these folders.
Each folder is named after a project and its version, whose source its makers publish.
pygame-ce, some of the libraries that come with it, and python-bidi are under the GNU LGPL. They are
separate files in the runtime folder, and you may replace them with your own versions.
"""


def build_archive(
    game: Game, packed: PackedGame, target: Target, out: Path, progress: Progress
) -> Path:
    """Raises BuildError, and then leaves any earlier archive as it was."""
    path = out / archive_name(game, target)
    try:
        out.mkdir(parents=True, exist_ok=True)
        runtime = runtime_files(target, progress) | {"licenses/README.txt": ABOUT_LICENCES}
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise BuildError(f"Could not build for {target.name}: {error.strerror}{place}.") from error
    runtime = with_locales_of(runtime, [code for code, _ in offered_languages(game)])
    write_archive(path, with_program(game, target, {**runtime, **packed.contents}), progress)
    return path
