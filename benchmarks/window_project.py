"""Build a large project for timing the window, from numbered copies of the demo's records."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from app.worker.foreground import train_now
from app.workflow.core.project import Project, create_project
from app.workflow.demo import DEMO_RECORDS
from app.workflow.labels.presets import load_preset
from app.workflow.training.preferences import RETRAIN_EVERY
from benchmarks.projects import add_to
from cner_model.text import Entity, Fragment, Record
from cner_model.text.sentences import split_sentences

LONG_RECORD = "long record"
CONFIRMED_SHARE = 0.3


def trained_seed(path: Path) -> None:
    """Create a project with the demo's labelled records and a model trained on them."""
    with create_project(path, load_preset("clinical")) as project:
        add_to(project, _labelled())
        with project.write() as connection:
            RETRAIN_EVERY.set(connection, 0)
        train_now(project)


def grow(project: Project, sentences: int) -> None:
    """Add that many distinct sentences, and one long record with half as many characters."""
    add_to(project, copies(sentences))
    add_to(project, [_long_record(sentences // 2, sentences // 50)])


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
