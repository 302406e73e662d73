"""The part of the installed Moonkeep that play needs, and the libraries which that part uses."""

import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import moonkeep
import moonkeep_db
from moonkeep.core.paths import LUA
from moonkeep.tools.build.targets import Files, read_tree, under

_NOT_FOR_PLAY = re.compile(
    r"(.*/)?(__pycache__/|\.).*"
    r"|moonkeep/(tools/.*|cli/(?!(play|options)\.py).*|api\.py|__main__\.py)"
    r"|moonkeep/lua/(games/.*|moonkeep/(tools/.*|annotations\.lua))"
)


def engine_files() -> Files:
    """Laid out as in a wheel, whether this is one or a checkout."""
    files = under("moonkeep/lua/moonkeep", read_tree(LUA / "moonkeep"))
    for package in (moonkeep, moonkeep_db):
        files |= under(package.__name__, read_tree(Path(package.__path__[0])))
    files = {name: data for name, data in files.items() if not _NOT_FOR_PLAY.fullmatch(name)}
    version = metadata.version("moonkeep")
    return files | {
        # The real one gathers the author's commands.
        "moonkeep/cli/__init__.py": b"",
        f"moonkeep-{version}.dist-info/METADATA": f"Name: moonkeep\nVersion: {version}\n".encode(),
    }


def source_of(files: Files) -> str:
    return "\n".join(data.decode() for name, data in files.items() if name.endswith(".py"))


def requirements(source: str) -> list[str]:
    """Moonkeep's own, but for those that `source` neither imports nor names in quotes.

    A checkout's metadata is as old as its install, so whatever else it imports is added.
    """
    providers = metadata.packages_distributions()

    def providing(modules: Iterable[str]) -> set[str]:
        others = set(modules) - sys.stdlib_module_names
        return {canonicalize_name(it) for name in others for it in providers.get(name, ())}

    imported = providing(re.findall(r"(?m)^ *(?:import|from) (\w+)", source)) - {"moonkeep"}
    unused = providing(providers) - imported - providing(re.findall(r'"(\w+)', source))
    listed = (it for it in metadata.requires("moonkeep") or () if "extra ==" not in it)
    declared = [(canonicalize_name(Requirement(it).name), it) for it in listed]
    undeclared = sorted(imported - {name for name, _ in declared})
    return [requirement for name, requirement in declared if name not in unused] + undeclared
