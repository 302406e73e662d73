import pytest

from stage.views import painted_game


@pytest.fixture
def game(tmp_path):
    return painted_game(tmp_path)
