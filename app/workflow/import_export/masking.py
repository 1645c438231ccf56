"""Mask the words of chosen labels wherever they occur in an export."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection, select

from app.formats.core.problems import listed
from app.workflow.core.rows import unpack_fragments
from app.workflow.identifiers.rewriting import masked
from cner.store.labels import load_labels
from cner_model.identifiers import Kind, Known, ValueMatcher
from cner_model.identifiers.folding import bare, value_key
from cner_model.text import CnerError, Fragment
from cner_model.text.spans import trimmed
from db.bulk import batches
from db.tables.corpus import dictionary, records
from db.tables.labelling import entities, suggestions


class LabelMasks:
    """Masks the words that anyone has given some labels, and the dictionary's terms for them.

    A lone character, such as the surname in 张先生, is also part of clinical words such as 扩张.
    In other records than its own it is masked only beside the neighbours that it had.
    """

    def __init__(self, connection: Connection, labels: Iterable[str]) -> None:
        label_ids = _label_ids(connection, labels)
        self.spans = _labelled_spans(connection, label_ids)
        """The labelled ranges by record id."""
        self._lone: defaultdict[str, set[str]] = defaultdict(set)
        self._pairs: set[tuple[str, int]] = set()
        terms = select(dictionary.c.term).where(dictionary.c.label_id.in_(label_ids))
        words = set(connection.scalars(terms))
        for ids in batches(self.spans, 500):
            texts = select(records.c.id, records.c.text).where(records.c.id.in_(ids))
            for record_id, text in connection.execute(texts):
                for span in (trimmed(text, span) for span in self.spans[record_id]):
                    words.add(span.of(text))
                    if len(value_key(span.of(text))) == 1:
                        self._note_lone(record_id, bare(text), span.start)
        self._matcher = ValueMatcher(Known(word, Kind.NAME) for word in sorted(words))

    def mask(self, text: str, record_id: str = "", also: Iterable[Fragment] = ()) -> str:
        """Return the text with the words and the given ranges masked. Its length stays the same."""
        return masked(text, [*also, *self._matcher.find(text), *self._find_lone(text, record_id)])

    def _note_lone(self, record_id: str, text: str, at: int) -> None:
        self._lone[record_id].add(text[at])
        for pair, offset in ((text[max(at - 1, 0) : at + 1], 1), (text[at : at + 2], 0)):
            if len(pair) == 2 and pair.isalnum() and not pair.isascii():
                self._pairs.add((pair, offset))

    def _find_lone(self, text: str, record_id: str) -> Iterator[Fragment]:
        plain, own = f" {bare(text)} " if self._lone else "", self._lone.get(record_id, ())
        for at in range(len(plain) - 2):
            pairs = (plain[at : at + 2], 1), (plain[at + 1 : at + 3], 0)
            is_in_word = any(pair.isascii() and pair.isalnum() for pair, _ in pairs)
            if (plain[at + 1] in own and not is_in_word) or not self._pairs.isdisjoint(pairs):
                yield Fragment(at, at + 1)


def _label_ids(connection: Connection, wanted: Iterable[str]) -> list[str]:
    labels = load_labels(connection)
    ids = {label.name: label.id for label in labels} | {label.id: label.id for label in labels}
    for name in wanted:
        if name not in ids:
            raise CnerError(
                "There is no label “{name}”. Choose from: {names}.",
                name=name,
                names=listed([label.id for label in labels], 30),
            )
    return [ids[name] for name in wanted]


def _labelled_spans(connection: Connection, label_ids: Sequence[str]) -> dict[str, list[Fragment]]:
    """Return the spans by record id, whoever labelled them: a disputed name is still a name."""
    spans: dict[str, list[Fragment]] = defaultdict(list)
    for table in (entities, suggestions):
        labelled = select(table.c.record_id, table.c.fragments).where(
            table.c.label_id.in_(label_ids)
        )
        for record_id, fragments in connection.execute(labelled):
            spans[record_id].extend(unpack_fragments(fragments))
    return spans
