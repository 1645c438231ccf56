"""Label text from outside the project: the model finds entities, and cues give their attributes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cner_model.attributes.cues import ASSERTION, Cue, CueReader
from cner_model.tagger import Tagger
from cner_model.text import Attribute, Entity, Label, Language, Record
from cner_model.text.passages import starting_in
from cner_model.text.records import in_reading_order
from cner_model.text.sentences import split_sentences

_ASSERTION = Attribute(ASSERTION, ("present", "absent", "possible", "conditional", "family"))
_NAMES_A_FINDING = re.compile(
    r"症|病(?![人历案区房床理])|疾|诊断|体征|表现|不良|disease|disorder|diagnos|symptom|finding|problem"
    r"|condition|illness|adverse|concept|enfermedad|s[ií]ntoma|diagnós|hallazgo"
    r"|(?<![a-z])(?:dis|sym|signs?|signos?)(?![a-z])",
    re.IGNORECASE,
)


class Labeller:
    """Labels whole records with a tagger's entities and the attribute values that cues give."""

    def __init__(
        self, tagger: Tagger, labels: Iterable[Label], cues: Iterable[Cue], language: Language
    ) -> None:
        self._tagger, self._language = tagger, language
        self.labels = [_with_assertion(label) for label in labels]
        self._cues = CueReader(cues, self.labels, language)

    def label_records(self, records: Sequence[Record]) -> list[Record]:
        """Return the records with the model's entities, in reading order, in place of their own."""
        return [self._with_attributes(record) for record in self._tagger.label_records(records)]

    def _with_attributes(self, record: Record) -> Record:
        found = in_reading_order(record.entities)
        entities: list[Entity] = []
        for span in split_sentences(record.text, self._language):
            if shown := starting_in(found, span):
                proposals = self._cues.propose(record.text, span, shown)
                entities += (
                    replace(entity, attributes=values)
                    for entity, values in zip(shown, proposals, strict=True)
                )
        return replace(record, entities=tuple(entities))


def _with_assertion(label: Label) -> Label:
    """Add the Assertion attribute to a disease or symptom label that lacks it.

    Imported labels often lack it. Nobody checks these predictions, so without it a
    denied disease (否认糖尿病) would be read as one that the patient has.
    """
    has_one = any(attribute.name == ASSERTION for attribute in label.attributes)
    if has_one or not _NAMES_A_FINDING.search(f"{label.id} {label.name}"):
        return label
    return replace(label, attributes=(*label.attributes, _ASSERTION))
