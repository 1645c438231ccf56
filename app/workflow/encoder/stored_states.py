"""Keep the encoder's states in the project, so that a retrain encodes only what is new."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from app.workflow.core.batched_writer import PacedWriter
from app.workflow.core.rows import text_key
from db.bulk import batches
from db.tables.training import encoder_states

_TEXTS_PER_READ = 100


class StoredStates:
    """A `StateCache` in the project's database. It keeps one encoder's states for each text."""

    def __init__(self, writer: PacedWriter) -> None:
        self._writer = writer

    def read(self, encoder: str, texts: Collection[str]) -> Mapping[str, bytes]:
        by_key = {text_key(text): text for text in texts}
        found: dict[str, bytes] = {}
        query = select(encoder_states).where(encoder_states.c.encoder == encoder)
        for keys in batches(by_key, _TEXTS_PER_READ):
            with self._writer.project.read() as connection:
                rows = connection.execute(query.where(encoder_states.c.text_key.in_(keys)))
                found |= {by_key[row.text_key]: row.states for row in rows}
        return found

    def write(self, encoder: str, states: Mapping[str, bytes]) -> None:
        rows = [
            {"text_key": text_key(text), "encoder": encoder, "states": packed}
            for text, packed in states.items()
        ]
        replaced = encoder_states.c.text_key.in_([row["text_key"] for row in rows])
        with self._writer.write() as connection:
            connection.execute(encoder_states.delete().where(replaced))
            connection.execute(encoder_states.insert(), rows)
