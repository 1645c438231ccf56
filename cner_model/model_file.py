"""Everything that labels text, as one file: a zip of JSON and safetensors."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import Any

from cner_model.attributes.cues import Cue, CueReader
from cner_model.calibration import Calibration
from cner_model.codes.terminology import Terminology
from cner_model.encoders.cache import MemoryCache
from cner_model.encoders.installed import PretrainedEncoder, encoder_in
from cner_model.labelling import Labeller, LayerPredictor, with_assertion
from cner_model.serving import CalibratedTagger
from cner_model.tagger import StoredModel
from cner_model.text import (
    Attribute,
    CnerError,
    Label,
    Language,
    Message,
    Progress,
    RelationType,
    no_progress,
)

SUFFIX = ".cnermodel"
TASKS = ("entities", "attributes", "relations", "codes")

_VERSION = 1
_CONTENTS = "model.json"
_MOST_BYTES = 2_000_000_000


@dataclass(frozen=True)
class ModelFile:
    """The models of every layer, with the project's settings that they need."""

    language: Language
    labels: Sequence[Label]
    label_ids: Mapping[str, str]
    """Maps every id that a label has or once had to its current id."""
    cues: Sequence[Cue]
    relation_types: Sequence[RelationType]
    terminologies: Sequence[Terminology]
    models: Mapping[str, StoredModel]
    """The trained models, by task. Without one, the cues and the terminologies' names serve."""
    calibration: Calibration
    """That of the entity model."""
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The terms and codes that share a column in a table of patients, by the column's name."""
    card: Mapping[str, Any] = field(default_factory=dict)
    """What the models were trained on and how they scored, as values that JSON can hold."""

    @property
    def encoder(self) -> PretrainedEncoder | None:
        """The encoder that the entity model was trained with, if any."""
        stored = self.models.get("entities")
        return encoder_in(stored.description) if stored else None

    @property
    def missing_encoder(self) -> Message | None:
        """A warning if the entity model was trained with an encoder that is not installed."""
        encoder = self.encoder
        return encoder.missing_message if encoder and not encoder.is_installed else None

    def labeller(self, fast: bool = False, progress: Progress = no_progress) -> Labeller:
        """Load the models. With `fast`, a pretrained encoder is left out."""
        # Imported here, so that the window starts without numpy.
        from cner_model.attributes.model import AttributeModel
        from cner_model.catalogue import load_tagger
        from cner_model.codes.model import CodeModel
        from cner_model.continued.layers import load_attributes, load_relations

        entities, attributes, relations, codes = map(self.models.get, TASKS)
        tagger = None
        if entities:
            tagger = CalibratedTagger(load_tagger(entities), self.calibration, self.label_ids)
            tagger = tagger.fast() if fast else tagger.with_cache(MemoryCache(), progress)
        labels = list(map(with_assertion, self.labels))
        layers = LayerPredictor(
            self.language,
            CueReader(self.cues, labels, self.language),
            load_attributes(attributes) if attributes else AttributeModel(),
            self.relation_types,
            load_relations(relations) if relations else None,
            self.terminologies,
            CodeModel.load(codes) if codes else CodeModel(),
        )
        return Labeller(tagger, labels, layers)

    def to_bytes(self) -> bytes:
        """Return the file. Equal contents give equal bytes."""
        contents = {
            "version": _VERSION,
            "card": self.card,
            "language": self.language,
            "labels": list(map(asdict, self.labels)),
            "label_ids": dict(sorted(self.label_ids.items())),
            "cues": self.cues,
            "relation_types": list(map(asdict, self.relation_types)),
            "groups": self.groups,
            "calibration": self.calibration,
            "models": {task: stored.description for task, stored in self.models.items()},
            "terminologies": [
                [
                    one.name,
                    [(concept.bare_code, concept.name) for concept in one.concepts],
                    one.labels,
                ]
                for one in self.terminologies
            ],
        }
        text = json.dumps(contents, ensure_ascii=False)
        with zipfile.ZipFile(stream := BytesIO(), "w") as archive:
            archive.writestr(zipfile.ZipInfo(_CONTENTS), text, zipfile.ZIP_DEFLATED)
            for task, stored in self.models.items():
                archive.writestr(zipfile.ZipInfo(f"{task}.safetensors"), stored.weights)
        return stream.getvalue()

    @classmethod
    def read(cls, source: Path | BytesIO) -> "ModelFile":
        """Read a model file, or raise `CnerError` if it is missing, damaged or too new."""
        try:
            with zipfile.ZipFile(source) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                    raise zipfile.BadZipFile
                contents = json.loads(archive.read(_CONTENTS))
                if contents["version"] > _VERSION:
                    raise CnerError(
                        "{path} was written by a newer version. Update CNER Annotator.", path=source
                    )
                return cls._of(contents, archive)
        except OSError as error:
            raise CnerError(
                "{path} cannot be read: {cause}. Check its name and folder.",
                path=source,
                cause=error.strerror or error,
            ) from error
        except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError) as error:
            raise CnerError(
                "{path} is not a model file, or is damaged. Copy or export it again.", path=source
            ) from error

    @classmethod
    def _of(cls, contents: dict[str, Any], archive: zipfile.ZipFile) -> "ModelFile":
        return cls(
            contents["language"],
            list(map(_label, contents["labels"])),
            contents["label_ids"],
            [Cue(*cue) for cue in contents["cues"]],
            list(map(RelationType.from_json, contents["relation_types"])),
            [Terminology(*one) for one in contents["terminologies"]],
            {
                task: StoredModel(description, archive.read(f"{task}.safetensors"))
                for task, description in contents["models"].items()
            },
            Calibration(*contents["calibration"]),
            contents["groups"],
            contents["card"],
        )


def is_model_file(address: str | Path) -> bool:
    return str(address).lower().endswith(SUFFIX)


def _label(fields: dict[str, Any]) -> Label:
    attributes = (Attribute(one["name"], tuple(one["values"])) for one in fields["attributes"])
    return replace(Label(**fields), attributes=tuple(attributes))
