from scene.conftest import begin, invisible_window, play  # noqa: F401
