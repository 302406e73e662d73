from window.conftest import invisible_window, sit  # noqa: F401
from window.kit.conftest import begin, game, play  # noqa: F401
