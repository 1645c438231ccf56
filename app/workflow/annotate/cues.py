"""Propose attribute values from words in the same clause, such as 无 and 考虑."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from cner_model.text import Entity, Fragment, Label, Language
from db.settings import Setting


class Cue(NamedTuple):
    text: str
    attribute: str
    value: str
    """Empty for a cue that only ends the reach of earlier ones, as 伴 does."""
    follows: bool = False
    """It stands after the entities that it qualifies, as 待查 does."""


CUES: Setting[list[Cue] | None] = Setting("cues", None)

# A comma or point between digits is no clause boundary.
_CLAUSE_END = re.compile(r"[，。；;！!\n\r]|(?<=[？?])|(?<!\d)[,.]|[,.](?!\d)")


def _assertion(value: str, words: str, *, follows: bool = False) -> list[Cue]:
    return [Cue(word, "Assertion", value, follows) for word in words.split("|")]


DEFAULT_CUES: dict[Language, list[Cue]] = {
    "zh": [
        *_assertion("absent", "无|未见|否认|未闻及|未触及|未及|未出现|未再|未诉|不伴|没有|已排除"),
        *_assertion("absent", "阴性|(-)|（-）|未引出", follows=True),
        *_assertion("possible", "考虑|疑似|怀疑|可疑|不除外|不排除|不能除外"),
        *_assertion("possible", "待查|待排|待除外|可能|？", follows=True),
        *_assertion("conditional", "如有|若有|如出现|若出现"),
        *_assertion("family", "父亲|母亲|其父|其母"),
        *_assertion("", "无明显诱因|无诱因|无明显原因|无法|无菌|但|伴|仍有|偶有"),
    ],
    "en": [
        *_assertion("absent", "no|not|denies|denied|without|negative for"),
        *_assertion("possible", "possible|probable|suspected|rule out"),
        *_assertion("family", "mother|father|family history of"),
        *_assertion("", "but"),
    ],
    "es": [
        *_assertion("absent", "no|sin|niega|ausencia de"),
        *_assertion("possible", "posible|probable|sospecha de"),
        *_assertion("family", "madre|padre"),
        *_assertion("", "pero"),
    ],
}


def load_cues(connection: Connection, language: Language) -> list[Cue]:
    stored = CUES.get(connection)
    return DEFAULT_CUES[language] if stored is None else [Cue(*cue) for cue in stored]


class CueReader:
    def __init__(self, cues: Iterable[Cue], labels: Iterable[Label], language: Language) -> None:
        self._cues = sorted((cue for cue in cues if cue.text), key=lambda cue: -len(cue.text))
        self._allowed = {
            label.id: {attribute.name: attribute.values for attribute in label.attributes}
            for label in labels
        }
        choices = "|".join(f"({re.escape(cue.text)})" for cue in self._cues) or "(?!)"
        whole_words = choices if language == "zh" else rf"(?<!\w)(?:{choices})(?!\w)"
        self._pattern = re.compile(whole_words, re.IGNORECASE)

    def propose(self, text: str, span: Fragment, shown: Sequence[Entity]) -> list[dict[str, str]]:
        """For each entity of one sentence, the values that its nearest cues give."""
        labelled = [fragment for entity in shown for fragment in entity.fragments]
        found = [
            (place, self._cues[(match.lastindex or 1) - 1])
            for match in self._pattern.finditer(text, *span)
            # 无 in 无力 is part of a symptom.
            if not any(map((place := Fragment(*match.span())).overlaps, labelled))
        ]
        return [self._values(text, entity, found) for entity in shown]

    def _values(
        self, text: str, entity: Entity, found: list[tuple[Fragment, Cue]]
    ) -> dict[str, str]:
        # In 皮肤无黄染 the cue stands inside the gap, so reach is measured to the last fragment.
        finding = entity.fragments[-1]
        reached = []
        for place, cue in found:
            start, end = (finding.end, place.start) if cue.follows else (place.end, finding.start)
            if start <= end and not _CLAUSE_END.search(text[start:end]):
                reached.append((end - start, cue))
        nearest = {cue.attribute: cue.value for _, cue in sorted(reached, reverse=True)}
        allowed = self._allowed.get(entity.label, {})
        return {name: value for name, value in nearest.items() if value in allowed.get(name, ())}
