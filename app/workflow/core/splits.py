"""Decide which sentences are held out from training."""

from sqlalchemy import ColumnElement, Connection, case, func, literal, select

from app.workflow.core.pack_identity import is_pack
from app.workflow.core.rows import text_key
from cner.store.settings import Setting
from cner_model.text import Split
from db.tables.corpus import records, sentences

DEV_SHARE = Setting("dev_share", 0.08)
DRAWS = 1_000_000
BLOCK_CHARACTERS = 3000
FEWEST_GROUPS = 20
"""With fewer patients, records or blocks than this, none is held out for the dev set."""


def draw(name: str, patient: str, offset: int) -> int:
    """Return a stable pseudo-random number below `DRAWS`, which decides a sentence's split.

    All of a patient's text has the same number. Without a patient, each block of a record has one.
    """
    group = f"patient {patient}" if patient else f"record {offset // BLOCK_CHARACTERS} {name}"
    return text_key(group) % DRAWS


def split_of(given: Split | None, drawn: int, dev_share: float) -> Split:
    """Return the record's own split if it has one, or else the split that was drawn."""
    return given or ("dev" if drawn < dev_share * DRAWS else "train")


def effective_dev_share(connection: Connection) -> float:
    """Return the share of text to hold out for the dev set, which is 0 in a small project."""
    groups = select(sentences.c.draw).distinct().limit(FEWEST_GROUPS).subquery()
    enough = connection.scalar(select(func.count()).select_from(groups)) == FEWEST_GROUPS
    return DEV_SHARE.get(connection) if enough else 0.0


def refresh_splits(connection: Connection, *only: ColumnElement[bool]) -> None:
    """Derive the sentences' splits again, after records, their splits or the share change."""
    if is_pack(connection):
        # A pack has too few of the records to draw from, and keeps the project's splits.
        return
    tested = records.alias()
    test_patients = select(tested.c.patient).where(tested.c.split == "test", tested.c.patient != "")
    # A test patient's later records must not be trained on either.
    of_patient = case((records.c.patient.in_(test_patients), literal("test")))
    given = (
        select(func.coalesce(records.c.split, of_patient))
        .where(records.c.id == sentences.c.record_id)
        .scalar_subquery()
    )
    is_drawn = sentences.c.draw < effective_dev_share(connection) * DRAWS
    split = func.coalesce(given, case((is_drawn, literal("dev")), else_=literal("train")))
    connection.execute(
        sentences.update().where(sentences.c.split != split, *only).values(split=split)
    )
