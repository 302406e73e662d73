"""`moonkeep new`."""


def new() -> None:
    raise NotImplementedError
