"""Drop what was derived from records that have been removed."""

from collections.abc import Collection

from sqlalchemy import Connection, exists, select

from app.workflow.jobs.queue import JobKind, add_job, stop_running
from app.workflow.models.active import set_active_model, tasks_using
from app.workflow.models.cache import clear_cache
from db.tables.corpus import sentences
from db.tables.training import encoder_states, queue_entries


def forget_removed_text(connection: Connection) -> None:
    """Stop the running job, and delete the cache and the queue entries of removed records.

    Call it in the transaction that removed the records. Model versions are kept.
    """
    # A job that is under way has read the text, and would store more of it.
    stop_running(connection)
    clear_cache(connection)
    # This also takes the states of passages that are not whole sentences, whose record is unknown.
    unused = encoder_states.c.text_key.not_in(select(sentences.c.text_key))
    connection.execute(encoder_states.delete().where(unused))
    is_there = exists().where(sentences.c.id == queue_entries.c.sentence_id)
    connection.execute(queue_entries.delete().where(~is_there))
    set_active_model(connection, ranked_for="")


def retrain_in_place_of(connection: Connection, model_ids: Collection[str]) -> None:
    """Queue a retrain for each task whose active model is one of these."""
    for task in tasks_using(connection, model_ids):
        add_job(connection, JobKind.TRAIN, {}, task)
