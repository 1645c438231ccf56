"""Import a list of terms into the project's dictionary."""

from sqlalchemy import select

from app.workflow.core.rows import LONGEST_TERM
from app.workflow.import_export.import_run import ROWS_PER_WRITE, ImportRun
from cner_model.text import Message
from db.bulk import batches, insert_all
from db.tables.corpus import dictionary


def add_terms(run: ImportRun, terms: dict[str, str]) -> None:
    """Add each new term with its label. A term that the dictionary has keeps its own."""
    with run.write() as connection:
        rows = connection.execute(select(dictionary.c.term, dictionary.c.label_id))
        known = {term.lower(): label for term, label in rows}
    new = []
    for term, label in terms.items():
        if len(term) > LONGEST_TERM:
            what = Message(
                "Terms of more than {limit} characters were left out", limit=LONGEST_TERM
            )
            run.context.warn(what, term)
        elif term.lower() not in known:
            row = {"id": run.inserter.new_id(), "term": term, "label_id": label}
            new.append(row | {"import_id": run.id})
        elif known[term.lower()] != label:
            run.context.warn(
                Message("Terms that are already in the dictionary keep the label they had"),
                term,
                Message(
                    "To change it, undo the import that brought them and import this list again."
                ),
            )
    for some in batches(new, ROWS_PER_WRITE):
        with run.write() as connection:
            insert_all(connection, dictionary, some)
    run.counts["terms"] = len(new)
