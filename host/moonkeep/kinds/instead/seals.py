"""Tells the shortcuts that this save file made from those that came in someone else's save."""

import hmac
import secrets
from contextlib import suppress

from moonkeep.core.game import Question
from moonkeep_db import Store, StoreError

SPACE, NAME = "local_keys", "shortcuts"


def sealer(store: Store) -> Question:
    def seal(text: bytes) -> list[str]:
        key = store.recall(SPACE, NAME)
        if not key:
            key = secrets.token_bytes(32)
            # With no key kept, later loads are only slower.
            with suppress(StoreError):
                store.remember(SPACE, NAME, key)
        return [hmac.digest(key, text, "sha256")[:16].hex()]

    return seal
