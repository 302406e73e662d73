"""`moonkeep solve`."""


def solve() -> None:
    raise NotImplementedError
