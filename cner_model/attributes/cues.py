"""Propose attribute values from words such as 无 and 考虑, in the same clause or list."""

import re
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from cner_model.attributes.lists import CLAUSE_END, ListFinder
from cner_model.text import Entity, Fragment, Label, Language


class Cue(NamedTuple):
    """A word or phrase that gives nearby entities an attribute value."""

    text: str
    attribute: str
    value: str
    """Empty for a cue that only ends the reach of earlier ones, as 伴 does."""
    follows: bool = False
    """True if it comes after the entities that it applies to, as 待查 does."""


ASSERTION = "Assertion"

# These phrases contain a cue's text but are not cues. They apply whatever cues the project has.
_FALSE_CUES: dict[Language, tuple[str, ...]] = {
    "zh": ("无意中", "无意间", "无意发现", "无痛性", "有无", "未见报告", "未见原报告", "不考虑"),
    "en": ("not only",),
    "es": ("sin embargo", "no obstante", "no solo", "no sólo"),
}
# Only the characters that the default cues and the patterns of lists use.
_SIMPLIFIED = str.maketrans(
    "無見認聞觸現訴沒捫發陰慮懷傾為爲診親顯誘間報創熱狀張難與較於斷給續劇轉緩減輕軟齊對稱陽雙兩膚鞏臟腫飲體頭額結頸腎恥數",
    "无见认闻触现诉没扪发阴虑怀倾为为诊亲显诱间报创热状张难与较于断给续剧转缓减轻软齐对称阳双两肤巩脏肿饮体头额结颈肾耻数",
)
# A project that has one of these cues also gets the other ways of saying "cannot be ruled out".
_NOT_RULED_OUT = ("不排除", "不除外", "不能除外")
_NOT_RULED_OUT_VARIANTS = [
    f"{cannot}{wholly}{rule_out}"
    for cannot in ("不", "不能", "不可", "未", "未能", "无法", "难以")
    for wholly in ("", "完全")
    for rule_out in ("排除", "除外")
]
# In 无痰咳嗽 and 无痛胃镜, 无 belongs to the word that describes the entity.
_DESCRIPTION = re.compile("无(痰|痛|创|热|症状|张力)性?的?")


def _assertion(value: str, words: str, *, follows: bool = False) -> list[Cue]:
    return [Cue(word, ASSERTION, value, follows) for word in words.split("|")]


DEFAULT_CUES: dict[Language, list[Cue]] = {
    "zh": [
        *_assertion("absent", "无|未见|否认|未闻及|未触及|未及|未出现|未再|未诉|不伴|没有|已排除"),
        *_assertion("absent", "未感|未述|未扪及|未探及|未发现"),
        *_assertion("absent", "阴性|(-)|（-）|未引出", follows=True),
        *_assertion("possible", "考虑|疑似|怀疑|可疑|不除外|不排除|不能除外|倾向|疑为"),
        *_assertion("possible", "待查|待诊|待排|待除外|可能|？", follows=True),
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


class _Found(NamedTuple):
    """One occurrence of a cue in a sentence."""

    cue: Cue
    place: Fragment
    reach: int
    """The end of the text that it applies to, if it stands before its entities."""


@lru_cache(maxsize=1)
def _simplified(text: str) -> str:
    """Convert a record's text once for all of its sentences."""
    return text.translate(_SIMPLIFIED)


def _placed(
    cue: Cue, place: Fragment, text: str, lists: ListFinder, labelled: Sequence[Fragment]
) -> _Found:
    """Work out the direction and the reach of a cue from the words after it."""
    reach = lists.reach(place.end)
    if cue.text in _NOT_RULED_OUT_VARIANTS and not text[place.end : reach].strip():
        return _Found(cue._replace(follows=True), place, reach)
    description = _DESCRIPTION.match(text, place.start)
    if description and any(one.start == description.end() for one in labelled):
        reach = description.end()
    return _Found(cue, place, reach)


class CueReader:
    """Finds cues in a sentence, and proposes the attribute values that they give to entities."""

    def __init__(self, cues: Iterable[Cue], labels: Iterable[Label], language: Language) -> None:
        false_cues = [Cue(word, "", "") for word in _FALSE_CUES[language]]
        own = [cue._replace(text=cue.text.translate(_SIMPLIFIED)) for cue in cues if cue.text]
        hedges = [cue for cue in own if cue.text in _NOT_RULED_OUT][:1]
        variants = [cue._replace(text=text) for cue in hedges for text in _NOT_RULED_OUT_VARIANTS]
        self._cues = sorted((*own, *variants, *false_cues), key=lambda cue: -len(cue.text))
        self._language = language
        self._allowed = {
            label.id: {attribute.name: attribute.values for attribute in label.attributes}
            for label in labels
        }
        choices = "|".join(f"({re.escape(cue.text)})" for cue in self._cues)
        whole_words = choices if language == "zh" else rf"(?<!\w)(?:{choices})(?!\w)"
        self._pattern = re.compile(whole_words, re.IGNORECASE)
        self.fingerprint = crc32(ascii(sorted(map(tuple, own))).encode())
        """A number that changes when the cues do."""

    def attributes(self, label: str) -> Mapping[str, Sequence[str]]:
        """Return the values that each attribute of a label may take."""
        return self._allowed.get(label, {})

    def with_label_ids(self, new_ids: Mapping[str, str]) -> "CueReader":
        """Return a reader for these labels alone, each under its new id."""
        renamed = copy(self)
        renamed._allowed = {
            new_ids[old]: one for old, one in self._allowed.items() if old in new_ids
        }
        return renamed

    def propose(self, text: str, span: Fragment, shown: Sequence[Entity]) -> list[dict[str, str]]:
        """Return, for each entity of one sentence, the values that its nearest cues give."""
        text = _simplified(text)
        labelled = [fragment for entity in shown for fragment in entity.fragments]
        lists = ListFinder(text, span, labelled, self._language)
        found = [
            _placed(self._cues[(match.lastindex or 1) - 1], place, text, lists, labelled)
            for match in self._pattern.finditer(text, *span)
            # 无 in 无力 is part of a symptom.
            if not any(map((place := Fragment(*match.span())).overlaps, labelled))
        ]
        return [self._values(text, entity, found) for entity in shown]

    def _values(self, text: str, entity: Entity, found: list[_Found]) -> dict[str, str]:
        # In 皮肤无黄染 the cue stands inside the gap, so reach is measured to the last fragment.
        finding = entity.fragments[-1]
        reached = []
        for cue, place, reach in found:
            if not cue.follows:
                if place.end <= finding.start < reach:
                    reached.append((finding.start - place.end, cue))
            elif finding.end <= place.start and not CLAUSE_END.search(
                text[finding.end : place.start]
            ):
                reached.append((place.start - finding.end, cue))
        nearest = {cue.attribute: cue.value for _, cue in sorted(reached, reverse=True)}
        allowed = self.attributes(entity.label)
        return {name: value for name, value in nearest.items() if value in allowed.get(name, ())}
