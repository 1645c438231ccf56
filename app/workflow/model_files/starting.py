"""Create a project from a model file."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from app.workflow.core.labels import check_label
from app.workflow.core.project import DEFAULT_LEAD, Project, create_project
from app.workflow.model_files.matching import match_labels
from app.workflow.models.active import set_active_model
from app.workflow.models.blobs import insert_blobs
from app.workflow.models.registry import ModelVersion, TrainedOn, add_version, next_number
from app.workflow.models.starting import STARTING_MODELS
from app.workflow.models.tasks import ENTITY_TASK
from cner.store.labels import CUES
from cner.store.model_file import GROUPS
from cner.store.models import weight_blobs
from cner.store.terminologies import pack_rows
from cner_model.attributes.cues import DEFAULT_CUES
from cner_model.attributes.model import AttributeModel
from cner_model.calibration import Calibration
from cner_model.codes.model import CodeModel
from cner_model.continued.layers import Handover, continue_codes
from cner_model.continued.tagger import store_continued
from cner_model.model_file import TASKS, ModelFile
from cner_model.relations.model import RelationModel
from cner_model.storage import unpack
from cner_model.tagger import StoredModel, TrainConfig
from cner_model.text import CnerError, Label, Message, RelationType
from cner_model.text.scoring import Counts
from db.ids import new_id
from db.tables.corpus import terminologies


@dataclass(frozen=True, slots=True)
class Start:
    """A model file, and the labels of the project that starts from it."""

    file: ModelFile
    labels: Sequence[Label]
    relation_types: Sequence[RelationType]
    """The project's own. The file's are added where their labels have matches."""
    matches: Mapping[str, str]
    """Maps the ids of the file's labels to the project's. The others are left out."""

    @classmethod
    def of(
        cls,
        file: ModelFile,
        labels: Sequence[Label] | None = None,
        relation_types: Sequence[RelationType] = (),
        chosen: Mapping[str, str] | None = None,
    ) -> "Start":
        """Match the labels, which by default are the file's. See `match_labels` for `chosen`."""
        for at, label in enumerate(file.labels):
            check_label(label, file.labels[:at])
        labels = file.labels if labels is None else labels
        if not (matches := match_labels(file.labels, labels, chosen)):
            raise CnerError(
                "None of the model's labels ({names}) is matched with one of the project's, so it "
                "would suggest nothing. Match at least one, or use the model's own labels.",
                names=", ".join(one.id for one in file.labels),
            )
        return cls(file, labels, relation_types, matches)

    def notes(self) -> Iterator[Message]:
        """Say which labels are renamed or left out, and whether the encoder is missing."""
        for label in self.file.labels:
            if (ours := self.matches.get(label.id)) is None:
                yield Message("The model's label {label} is left out.", label=label.id)
            elif ours != label.id:
                yield Message(
                    "The model's label {label} is suggested as {ours}.", label=label.id, ours=ours
                )
        if warning := self.file.missing_encoder:
            yield warning

    def create(self, where: str | Path, lead: str = DEFAULT_LEAD) -> Project:
        """Create the project with everything in it, or create nothing, and open it."""
        language, types = self.file.language, self._all_relation_types()
        return create_project(where, self.labels, language, lead, types, self._fill)

    def _matched(self, labels: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.matches[one] for one in labels if one in self.matches))

    def _all_relation_types(self) -> list[RelationType]:
        types = list(self.relation_types)
        for one in self.file.relation_types:
            heads, tails = self._matched(one.heads), self._matched(one.tails)
            has_labels = (heads or not one.heads) and (tails or not one.tails)
            is_taken = any(one.id == own.id or one.name == own.name for own in self.relation_types)
            if has_labels and not is_taken:
                types.append(replace(one, heads=heads, tails=tails))
        return types

    def _fill(self, connection: Connection) -> None:
        file = self.file
        if list(file.cues) != DEFAULT_CUES[file.language]:
            CUES.set(connection, list(file.cues))
        GROUPS.set(connection, {name: list(members) for name, members in file.groups.items()})
        for one in file.terminologies:
            rows = [(concept.bare_code, concept.name) for concept in one.concepts]
            row = {"id": new_id(), "name": one.name, "size": len(rows), "concepts": pack_rows(rows)}
            connection.execute(terminologies.insert(), row | {"labels": self._matched(one.labels)})
        tasks = filter(file.models.__contains__, TASKS)
        STARTING_MODELS.set(connection, {task: self._add_model(connection, task) for task in tasks})

    def _add_model(self, connection: Connection, task: str) -> dict[str, Any]:
        card = self._card(task)
        sizes = (card.get("trained_on", {}).get(name, 0) for name in TrainedOn._fields)
        version = ModelVersion(
            *(new_id(), task, next_number(connection), time.time(), 0.0),
            TrainConfig(self.file.language, model="cnermodel"),
            TrainedOn(*sizes),
            continued=False,
            promoted=True,
            calibration=Calibration(),
            evaluations={},
        )
        insert_blobs(connection, version.id, weight_blobs(self._model(task)))
        add_version(connection, version)
        set_active_model(connection, task, model_id=version.id)
        return {"id": version.id, "card": card}

    def _model(self, task: str) -> StoredModel:
        """Return the file's model, made to work with the project's label ids."""
        stored, matches = self.file.models[task], self.matches
        unpack(stored)
        ids = {old: matches[now] for old, now in self.file.label_ids.items() if now in matches}
        if task == ENTITY_TASK:
            return store_continued(stored, self.file.calibration, ids)
        if task == "codes":
            return continue_codes(CodeModel.load(stored), CodeModel(), ids).store()
        untrained = AttributeModel() if task == "attributes" else RelationModel()
        return Handover(ids).stored(stored, untrained.store())

    def _card(self, task: str) -> dict[str, Any]:
        """Return the layer's part of the card, with the entities' scores by the project's ids."""
        card = dict(self.file.card.get("layers", {}).get(task, {}))
        if task == ENTITY_TASK and card:
            card["scores"] = {
                split: one | {"matched_gold_predicted": self._rows(one["matched_gold_predicted"])}
                for split, one in card["scores"].items()
            }
        return card

    def _rows(self, by_label: Mapping[str, Sequence[int]]) -> dict[str, tuple[int, ...]]:
        rows: dict[str, Counts] = {}
        for label, counts in by_label.items():
            if ours := self.matches.get(label):
                rows[ours] = rows.get(ours, Counts()) + Counts(*counts)
        return {label: astuple(counts) for label, counts in rows.items()}
