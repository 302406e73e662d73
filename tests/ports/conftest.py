from contextlib import closing

import pytest

from moonkeep_db import Store


@pytest.fixture
def store():
    with closing(Store(None, "any")) as store:
        yield store
