from contextlib import closing

import pytest

from db.disk import Disk
from db.stores import GAME
from moonkeep_db import Store


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "harbour.saves"


@pytest.fixture
def store(path):
    with closing(Store(path, GAME)) as store:
        yield store


@pytest.fixture
def disk():
    with closing(Disk()) as disk:
        yield disk
