import tomllib
from pathlib import Path

from support import moonkeep


def test_version_prints_the_projects_version():
    pyproject = Path(__file__).parents[2] / "pyproject.toml"
    version = tomllib.loads(pyproject.read_text(encoding="utf-8"))["project"]["version"]
    done = moonkeep("--version")
    assert (done.returncode, done.stdout, done.stderr) == (0, f"moonkeep {version}\n", "")
