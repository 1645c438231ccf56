"""Divide a column's patients into strata, and draw a random sample from each."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase, ascii_uppercase

from sqlalchemy import select

from app.workflow.core.project import Project
from app.workflow.core.purged import Fingerprint
from app.workflow.study.checks.notes import notes_in, stored_options
from app.workflow.study.checks.stored import EMPTY, Check, SampledCell, Spans, Stratum
from app.workflow.study.columns import Column
from app.workflow.study.table import Patient, checksum
from app.workflow.study.writing import WrittenTable
from cner_model.text import CnerError, Language, Progress, Record
from cner_model.text.term_matcher import TermMatcher, term_key
from cner_model.text.tokens import tokenize
from db.ids import new_id
from db.tables.corpus import records, sentences
from db.tables.labelling import confirmed_sentences

USUAL_SIZES = dict(zip(Stratum, (50, 25, 25, 50), strict=True))

_LOWER_CASE = str.maketrans(ascii_uppercase, ascii_lowercase)


@dataclass(frozen=True, slots=True)
class Population:
    """Every cell of one column, by stratum."""

    table: WrittenTable
    column: Column
    strata: Mapping[Stratum, Sequence[SampledCell]]


def concept_words(column: Column) -> list[str]:
    """Return how the column's mentions are written, with its codes and their names."""
    words = {*column.words, *(member.strip("*") for member in column.members)}
    return sorted(filter(None, map(str.strip, words)), key=lambda word: (len(word), word))


def column_checksum(table: WrittenTable, column: Column) -> str:
    cells = sorted((sorted(one.records), _value(one, column)) for one in table.patients)
    return hashlib.sha256(json.dumps([column.heading, cells]).encode()).hexdigest()[:32]


def stratify(
    project: Project, table: WrittenTable, column: Column, words: Sequence[str], progress: Progress
) -> Population:
    """Read the table's notes, to find the concept's words and the patients used in training."""
    find, is_training = _word_finder(words, project.language), _training_test(project)
    spans: dict[str, Spans] = {}
    in_training = set()
    for record in notes_in(project, table.request.paths, _reading(table), progress):
        spans[key := checksum(record)] = find(record.text)
        if is_training(record):
            in_training.add(key)
    strata: dict[Stratum, list[SampledCell]] = {stratum: [] for stratum in Stratum}
    for patient in table.patients:
        if not all(map(spans.__contains__, patient.records)):
            raise CnerError("Some notes have changed since the table was made. Make it again.")
        own, value = {key: spans[key] for key in patient.records}, _value(patient, column)
        if value == EMPTY:
            stratum = Stratum.WITH_WORD if any(own.values()) else Stratum.WITHOUT_WORD
        else:
            stratum = Stratum.PRESENT if value == Stratum.PRESENT else Stratum.MENTIONED
        strata[stratum].append(SampledCell(own, stratum, value, not in_training.isdisjoint(own)))
    return Population(table, column, strata)


def draw_sample(population: Population, counts: Mapping[Stratum, int], random: Random) -> Check:
    """Draw this many patients from each stratum, or all of a smaller one, and shuffle them."""
    table, column, strata = population.table, population.column, population.strata
    cells = [
        cell
        for stratum, all_cells in strata.items()
        for cell in random.sample(all_cells, min(counts[stratum], len(all_cells)))
    ]
    random.shuffle(cells)
    return Check(
        new_id(),
        time.time(),
        table.request.out.name,
        column.heading,
        column.members if column.kind == "group" else (),
        column_checksum(table, column),
        _reading(table),
        {stratum.value: len(all_cells) for stratum, all_cells in strata.items()},
        cells,
    )


def _reading(table: WrittenTable) -> Mapping[str, object] | None:
    return stored_options(table.request.reading) if table.request.paths else None


def _value(patient: Patient, column: Column) -> str:
    return str(patient.value(column) or EMPTY)


def _word_finder(words: Sequence[str], language: Language) -> Callable[[str], Spans]:
    keys = (term_key(word.translate(_LOWER_CASE), language) for word in words)
    matcher = TermMatcher(dict.fromkeys(keys, ""), language)

    def find(text: str) -> Spans:
        if language == "zh":
            return [match[1:] for match in matcher.find(text.translate(_LOWER_CASE), ())]
        tokens = tokenize(text, language)
        matches = matcher.find(text, tokens)
        return [(tokens[first].start, tokens[after - 1].end) for _, first, after in matches]

    return find


def _training_test(project: Project) -> Callable[[Record], bool]:
    """Return a test for the patient id or the text of a record that models learn from."""
    labelled = select(sentences.c.record_id).join(confirmed_sentences)
    learnt = records.c.id.in_(labelled.where(sentences.c.split != "test"))
    with project.read() as connection:
        rows = connection.execute(select(records.c.patient, records.c.text).where(learnt)).all()
    patients = {row.patient for row in rows} - {""}
    texts = {Fingerprint.of(row.text) for row in rows}
    return lambda record: record.patient in patients or Fingerprint.of(record.text) in texts
