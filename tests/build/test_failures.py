"""Downloads from folders and servers of the test's own, and what goes wrong with them."""

import errno
import hashlib
import io
import json
import os
import socket
import tarfile
import zipfile

import pytest

from moonkeep.tools.build import archives, condarc, runtime
from moonkeep.tools.build.cpython import download_python
from moonkeep.tools.build.targets import LINUX, PYTHON, WINDOWS, BuildError
from moonkeep.tools.build.wheels import download_wheels
from support import kit_game, moonkeep, write


def quiet(*_):
    pass


@pytest.fixture(autouse=True)
def own_sources(tmp_path, monkeypatch):
    for name in [it for it in os.environ if it.upper().startswith(("PIP_", "CONDA", "MAMBA"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", tmp_path.as_uri())


@pytest.fixture
def dead_server(monkeypatch):
    """The port is ours, and refuses every call."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{port.getsockname()[1]}"


def publish_python(folder):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:bz2") as archive:
        archive.addfile(tarfile.TarInfo("bin/python"))
    name = f"python-{PYTHON}.0-0_cpython.tar.bz2"
    record = {"name": "python", "version": f"{PYTHON}.0", "build": "0_cpython", "build_number": 0}
    record |= {"subdir": "linux-64", "sha256": hashlib.sha256(data.getvalue()).hexdigest()}
    files = {
        f"linux-64/{name}": data.getvalue(),
        "linux-64/repodata.json": json.dumps({"packages": {name: record}}),
        "noarch/repodata.json": json.dumps({"packages": {}}),
    }
    return write(folder / "conda-forge", files) / "linux-64" / name


def publish_wheel(folder, name, *needs):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        lines = [f"Name: {name}", "Version: 1", *(f"Requires-Dist: {need}" for need in needs)]
        wheel.writestr(f"{name}-1.dist-info/METADATA", "\n".join(["Metadata-Version: 2.1", *lines]))
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0")


def test_python_comes_from_the_users_mirror_and_must_match_its_checksum(tmp_path):
    package = publish_python(tmp_path)
    (python,) = download_python(LINUX, bool, tmp_path, quiet)
    assert (python.folder / "bin/python").is_file()
    package.write_bytes(package.read_bytes() + b"!")
    with pytest.raises(BuildError, match="does not match its checksum"):
        download_python(LINUX, bool, tmp_path, quiet)


@pytest.mark.parametrize(
    "settings",
    [
        "channel_alias: https://mirror.invalid/c",
        "\ufeffcustom_channels:\r\n  conda-forge: https://mirror.invalid/c/\r\n",
        "channels: [defaults, 'https://mirror.invalid/c/conda-forge/']",
        "mirrored_channels: {conda-forge: ['https://mirror.invalid/c/conda-forge']}",
    ],
)
def test_each_way_to_name_a_mirror_is_followed(settings, tmp_path, monkeypatch):
    monkeypatch.delenv("CONDA_CHANNEL_ALIAS")
    monkeypatch.setenv("CONDARC", str(write(tmp_path, {"rc": settings}) / "rc"))
    channel = condarc.channel(condarc.read_settings())
    assert channel.base_url == "https://mirror.invalid/c/conda-forge/"


@pytest.mark.slow
def test_wheels_are_those_of_the_target_and_a_missing_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    publish_wheel(tmp_path, "boat", "oar; os_name == 'nt'", "sail; sys_platform == 'linux'")
    publish_wheel(tmp_path, "oar")
    wheels = download_wheels(["boat"], WINDOWS, tmp_path, quiet)
    assert [wheel.metadata["Name"] for wheel in wheels] == ["boat", "oar"]
    with pytest.raises(BuildError, match="for linux. pip found no sail"):  # noqa: RUF043
        download_wheels(["sail"], LINUX, tmp_path, quiet)


@pytest.mark.slow
def test_no_network_is_named_as_the_cause(tmp_path, monkeypatch, dead_server):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", f"http://me:secret@{dead_server}")
    result = moonkeep("build", kit_game(tmp_path / "quay"), "--out", tmp_path / "out")
    assert (result.returncode, list((tmp_path / "out").iterdir())) == (1, [])
    assert result.stderr.startswith(f"Could not download Python {PYTHON} for linux. Check the net")
    assert "secret" not in result.stderr

    monkeypatch.setenv("PIP_INDEX_URL", f"http://{dead_server}")
    monkeypatch.setenv("PIP_RETRIES", "1")
    with pytest.raises(BuildError, match="Check the network"):
        download_wheels(["boat"], LINUX, tmp_path, quiet)


def test_the_runtime_is_fetched_again_only_if_it_changed_or_is_damaged(monkeypatch):
    fetched, files = [], {"runtime/python": b"A" * 99}
    monkeypatch.setattr(runtime, "_fetch", lambda target, pins, *_: fetched.append(pins) or files)
    for pin in ("boat==1", "boat==1", "boat==2"):
        assert runtime._cached(LINUX, [pin], [], quiet) == files
    (kept,) = runtime.cache_folder().iterdir()
    kept.write_bytes((data := kept.read_bytes())[:45] + b"!" + data[46:])
    assert runtime._cached(LINUX, ["boat==2"], [], quiet) == files
    assert fetched == [["boat==1"], ["boat==2"], ["boat==2"]]


@pytest.mark.parametrize("name", ["game.zip", "game.tar.gz"])
def test_a_full_disk_leaves_the_earlier_archive_and_nothing_else(name, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    write(tmp_path, {name: "earlier"})
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BuildError, match="No space left"):
        archives.write_archive(tmp_path / name, {"a": b"new"}, quiet)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier"}


def test_what_check_finds_stops_the_build(tmp_path):
    game = kit_game(tmp_path / "quay", quay='Thing "lamp" { image = "lamp.png" }')
    result = moonkeep("build", game, "--out", tmp_path / "out")
    assert (result.returncode, (tmp_path / "out").exists()) == (1, False)
    assert "lamp.png" in result.stdout
    assert result.stderr.startswith("Nothing was built.")


@pytest.mark.slow
def test_a_translation_under_way_does_not_stop_the_build(tmp_path, dead_server, monkeypatch):
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", f"http://{dead_server}")
    game = kit_game(tmp_path / "quay", quay='Thing "lamp" { look = "Out." }')
    write(game, {"lang/es.po": 'msgid "Gone."\nmsgstr "Ido."\n'})
    result = moonkeep("build", game, "--for", "linux", "--out", tmp_path / "out")
    note, rest = result.stderr.split("\n", 1)
    assert "untranslated, 1 stale), which does not stop a build" in note
    assert rest.startswith("Could not download Python")
