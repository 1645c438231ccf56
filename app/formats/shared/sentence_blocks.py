"""Divide a record into sentences, for the formats that write a token on each line."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from app.formats.core.writing import WriteContext
from cner_model.text import Entity, Fragment, Message, Record
from cner_model.text.passages import starting_in
from cner_model.text.records import in_reading_order
from cner_model.text.sentences import join_crossed, split_sentences
from cner_model.text.spans import canonical, covers, trimmed

_CONTENT = re.compile(r"\S")


class SentenceBlock(NamedTuple):
    """One sentence, or several that an entity joins, with its entities."""

    span: Fragment
    entities: tuple[Entity, ...] | None
    """The entities, with offsets into the record, or None if the text is not confirmed."""


def sentence_blocks(record: Record, context: WriteContext) -> Iterator[SentenceBlock]:
    """Yield each sentence with the whitespace after it, joining those that an entity crosses.

    A sentence is also divided where a confirmed range starts or ends. Entities in unconfirmed
    blocks are reported as left out. A model's entities cover the whole record.
    """
    text = record.text
    confirmed = canonical(text, [(0, len(text))] if record.model_labelled else record.confirmed)
    starts = {sentence.start for sentence in split_sentences(text, context.options.language)}
    following = (_CONTENT.search(text, edge) for span in confirmed for edge in span)
    starts.update(found.start() for found in following if found)
    pieces = [Fragment(*span) for span in pairwise([0, *sorted(starts)[1:], len(text)]) if text]
    entities = in_reading_order(record.entities)
    for span in join_crossed(pieces, entities):
        inside = tuple(starting_in(entities, span))
        if covers(confirmed, trimmed(text, span)):
            yield SentenceBlock(span, inside)
        else:
            what = Message("Entities in unconfirmed sentences were left out")
            context.lose_entities(
                what, record, inside, Message("Confirm those sentences and export again.")
            )
            yield SentenceBlock(span, None)
