"""Make a model file's card, and put it into words."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple
from datetime import date
from typing import Any

from sqlalchemy import Connection

from app.workflow.models.registry import ModelVersion
from app.workflow.models.scores import Evaluation
from app.workflow.models.starting import STARTING_MODELS
from app.workflow.models.tasks import LAYER_TASKS
from cner_model.model_file import ModelFile
from cner_model.text import Message

_LANGUAGES = {"zh": Message("Chinese"), "es": Message("Spanish"), "en": Message("English")}
_COUNTS = ("sentences", "characters", "entities")


def make_card(
    connection: Connection, file: ModelFile, versions: Mapping[str, ModelVersion]
) -> dict[str, Any]:
    """Return the card: counts, scores and the encoder, and nothing that names a record."""
    starts, layers = STARTING_MODELS.get(connection), {}
    for task, version in versions.items():
        start = starts.get(task, {})
        is_start = start.get("id") == version.id
        layers[task] = start["card"] if is_start else _layer(version, start.get("card", {}))
    return {"layers": layers, "encoder": file.encoder and file.encoder.name}


def card_lines(file: ModelFile) -> Iterator[Message]:
    """Describe a model file, a fact to a line."""
    yield Message("Language: {language}", language=_LANGUAGES[file.language])
    yield Message("Labels: {labels}", labels=", ".join(one.name for one in file.labels))
    if file.relation_types:
        types = ", ".join(one.name or one.id for one in file.relation_types)
        yield Message("Relations: {types}", types=types)
    for one in file.terminologies:
        yield Message("Terminology: {name}, {rows:,} rows", name=one.name, rows=len(one.concepts))
    if encoder := file.card.get("encoder"):
        yield file.missing_encoder or Message("Encoder: {name}, which is installed", name=encoder)
    else:
        yield Message("Encoder: none is needed")
    for task, layer in file.card.get("layers", {}).items():
        yield from _layer_lines(task, layer)


def _layer(version: ModelVersion, start: Mapping[str, Any]) -> dict[str, Any]:
    inherited = start.get("trained_on", {})
    return {
        "trained": date.fromtimestamp(version.read_at).isoformat(),
        "trained_on": {
            name: getattr(version.trained_on, name) + inherited.get(name, 0) for name in _COUNTS
        },
        "inherited_sentences": inherited.get("sentences", 0),
        "scores": {
            split: _scores(evaluation)
            for split, evaluation in sorted(version.evaluations.items())
            # Where `assisted` is None, sentences that were labelled with suggestions were counted.
            if evaluation.sentences and evaluation.assisted is not None
        },
    }


def _scores(evaluation: Evaluation) -> dict[str, Any]:
    overall, by_label = evaluation.overall, evaluation.scores.strict.by_label
    return {
        "sentences": evaluation.sentences,
        "precision": overall.precision,
        "recall": overall.recall,
        "f1": overall.f1,
        "interval": evaluation.interval,
        "matched_gold_predicted": {label: astuple(by_label[label]) for label in sorted(by_label)},
    }


def _layer_lines(task: str, layer: Mapping[str, Any]) -> Iterator[Message]:
    title = LAYER_TASKS[task].title if task in LAYER_TASKS else Message("Entities")
    yield Message(
        "{layer}: trained on {day}, on {sentences:,} sentences with {entities:,} entities",
        layer=title,
        day=layer["trained"],
        sentences=layer["trained_on"]["sentences"],
        entities=layer["trained_on"]["entities"],
    )
    if inherited := layer["inherited_sentences"]:
        yield _indented(Message("Sentences from an earlier model file: {n:,}", n=inherited))
    told = {split: one for split, one in layer["scores"].items() if one["interval"]}
    for split, one in told.items():
        low, high = one["interval"]
        score = Message(
            "F1 {f1:.1f} (95% interval {low:.1f} to {high:.1f}), precision {precision:.1f}, "
            "recall {recall:.1f}, in {sentences:,} sentences",
            **{name: 100 * one[name] for name in ("f1", "precision", "recall")},
            low=100 * low,
            high=100 * high,
            sentences=one["sentences"],
        )
        is_dev = split == "dev"
        yield _indented(
            Message("Dev: {score}.", score=score)
            if is_dev
            else Message("Test: {score}.", score=score)
        )
    if not told:
        yield _indented(Message("Too few sentences were held out to give a score."))


def _indented(line: Message) -> Message:
    return Message("    {line}", line=line)
