"""What kit/translation.lua and kit/voice.lua ask."""

import json
from dataclasses import asdict

from moonkeep.core.game import Game, Question
from moonkeep.kinds.kit.wording.voice import Voice, Whereabouts


def wording_questions(game: Game) -> dict[str, Question]:
    voice = Voice(game)

    def translate(context: bytes, *texts: bytes) -> list[bytes]:
        """Nothing, if there is no translation at all."""
        shown = (
            game.translation.show(text.decode(errors="surrogateescape"), context.decode() or None)
            for text in (texts if game.translation.is_in_use else ())
        )
        return [text.encode(errors="surrogateescape") for text in shown]

    def clip(text: bytes, where: bytes) -> list[str]:
        found = voice.clip(text.decode(errors="replace"), Whereabouts(**json.loads(where)))
        return [json.dumps(asdict(found))] if found else []

    return {
        "translate": translate,
        "is_voiced": lambda: ["yes"] if voice.folder else [],
        "clip": clip,
    }
