"""Build a large project for timing the window, from numbered copies of the demo's records."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from app.worker.foreground import train_now
from app.workflow.core.people import default_annotator
from app.workflow.core.project import Project, create_project
from app.workflow.demo import DEMO_RECORDS
from app.workflow.labels.presets import load_preset
from app.workflow.terminologies.stored import add_terminology
from app.workflow.training.preferences import RETRAIN_EVERY
from benchmarks.projects import add_to
from cner.store.labels import load_relation_types
from cner_model.text import Entity, Fragment, Record, RelationType
from cner_model.text.links import Relation
from cner_model.text.sentences import split_sentences

LONG_RECORD = "long record"
CONFIRMED_SHARE = 0.3
RELATED = RelationType("Related")
"""It may join any two entities, which is the most work for the relation model."""
LINK_TASKS = ("attributes", "relations")


def trained_seed(path: Path, tasks: Collection[str]) -> None:
    """Create a project with the demo's labelled records, and train these models on them.

    It has relations and codes only if the relation model is among them.
    """
    has_links = "relations" in tasks
    records = _labelled()
    diseases = {
        one.surface(record.text)
        for record in records
        for one in record.entities
        if one.label == "Disease"
    }
    with create_project(
        path, load_preset("clinical"), relation_types=[RELATED] * has_links
    ) as project:
        with project.write() as connection:
            RETRAIN_EVERY.set(connection, 0)
            lead = default_annotator(connection)
        rows = [(f"D{number}", name) for number, name in enumerate(sorted(diseases))]
        if has_links:
            add_terminology(project, lead.id, "Demo", ["Disease"], rows)
        add_to(project, map(_with_relations, records) if has_links else records)
        for task in tasks:
            train_now(project, task=task)


def grow(project: Project, sentences: int) -> None:
    """Add that many distinct sentences, and one long record with half as many characters."""
    add_to(project, copies(sentences))
    add_long_record(project, sentences // 2)


def add_long_record(project: Project, characters: int) -> None:
    """Add a record with an entity for every 25 characters, and a relation for every two of them."""
    record = _long_record(characters, characters // 25)
    with project.read() as connection:
        has_relations = bool(load_relation_types(connection))
    add_to(project, [_with_relations(record) if has_relations else record])


def _with_relations(record: Record) -> Record:
    """Relate the first entity to the second, the third to the fourth, and so on."""
    entities = tuple(replace(one, id=f"T{number}") for number, one in enumerate(record.entities))
    links = (
        Relation(RELATED.id, head.id, tail.id).as_link(f"R{head.id}")
        for head, tail in zip(entities[::2], entities[1::2], strict=False)
    )
    return replace(record, entities=entities, links=tuple(links))


def _labelled() -> list[Record]:
    corpus = read_corpus([DEMO_RECORDS], ReadOptions(format="jsonl"))
    return [replace(one, model_labelled=False, links=()) for one in corpus.records if one.entities]


def _numbered(name: str, sources: list[Record], numbers: Iterator[int]) -> Record:
    """Make a record of the sources' sentences, with a number before each to make it distinct."""
    text, entities = "", list[Entity]()
    for source in sources:
        for span in split_sentences(source.text, "zh"):
            text += f"{next(numbers)}、"
            inside = (one for one in source.entities if span.contains(one.extent))
            entities += (replace(one.shifted(len(text) - span.start), id="") for one in inside)
            text += span.of(source.text) + "\n"
    return Record(name, text, tuple(entities))


def copies(sentences: int, confirmed_share: float = CONFIRMED_SHARE) -> Iterator[Record]:
    numbers, made = count(1), 0
    for serial, source in enumerate(cycle(_labelled())):
        if made >= sentences:
            return
        record = _numbered(f"record {serial}", [source], numbers)
        if made < confirmed_share * sentences:
            yield replace(record, confirmed=(Fragment(0, len(record.text)),))
        else:
            yield replace(record, entities=())
        made += record.text.count("\n")


def _long_record(characters: int, entities: int) -> Record:
    sources = _labelled()
    rounds = 1 + characters // sum(len(one.text) for one in sources)
    record = _numbered(LONG_RECORD, sources * rounds, count(1))
    fitting = [one for one in record.entities if one.end <= characters]
    spread = [fitting[len(fitting) * number // entities] for number in range(entities)]
    return Record(LONG_RECORD, record.text[:characters], tuple(spread))
