"""`moonkeep check`."""


def check() -> None:
    raise NotImplementedError
