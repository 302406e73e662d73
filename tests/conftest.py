import os

import pytest

from moonkeep.core import words

os.environ["LANGUAGE"] = "en"
# Hundreds of tests start the command, and each would compile all of it.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Not run. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the saves and settings of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    xdg = (f"XDG_{kind}_HOME" for kind in ("DATA", "CONFIG", "CACHE"))
    windows = (f"WIN_PD_OVERRIDE_{folder}" for folder in ("LOCAL_APPDATA", "PERSONAL"))
    for name in ("HOME", "USERPROFILE", *windows, *xdg):
        monkeypatch.setenv(name, str(home))


@pytest.fixture(autouse=True)
def english():
    yield
    words.use("en")
