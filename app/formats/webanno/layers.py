"""Parse the layers that a WebAnno TSV header declares, and what each of their columns holds."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_BUILT_IN = ("de.tudarmstadt.ukp.dkpro.core.", "org.dkpro.core.")
_GENERAL_LAYER = re.compile(r".*((?i:entit(y|ies)|span|concept|annotation|relation|实体)|NER?)s?")
_LABEL = re.compile(
    r"(value|label|tag)s?|(named)?(entity|ner?|relation)_?(value|label|tag|type|class)?s?|标签",
    re.I,
)
_KIND = re.compile(r".*(type|category|class|kind|label|tag|relation(ship)?|类型|类别)s?", re.I)


class Slot(NamedTuple):
    """A feature that links to other annotations. It has a column of roles and one of targets."""

    name: str
    column: int
    target_layer: str


@dataclass(frozen=True, slots=True)
class WebAnnoLayer:
    """A layer of annotation in a WebAnno file, with the columns that it takes up."""

    kind: str
    """`SP` for spans, `CH` for chains and `RL` for relations."""
    name: str
    columns: range
    features: dict[str, int]
    slots: list[Slot]
    base: str
    """The layer whose spans a relation joins."""

    @classmethod
    def declared(cls, kind: str, declaration: str, first_column: int) -> "WebAnnoLayer":
        """Parse the header line of a layer whose columns start at `first_column`."""
        name, *fields = declaration.strip().split("|")
        # A layer without features still has a column, which marks where its spans are.
        fields = fields or [""]
        features, slots, base = {}, [], ""
        numbered = enumerate(fields, first_column)
        for column, field in numbered:
            if field.startswith("ROLE_"):
                feature = field.partition(":")[2].rpartition("_")[0] or "Link"
                slots.append(Slot(feature, column, next(numbered, (0, ""))[1]))
            elif kind == "RL" and field.startswith("BT_"):
                base = field.removeprefix("BT_")
            elif field:
                features[field] = column
        return cls(
            kind, name, range(first_column, first_column + len(fields)), features, slots, base
        )

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def label_feature(self) -> str:
        """The feature that gives the label. Without one, as in `Drug|route`, the layer does."""
        if self.kind == "CH":
            return "referenceType"
        for feature in self.features:
            if _LABEL.fullmatch(feature) or feature.lower() == self.short_name.lower():
                return feature
        if self.kind == "RL" or _GENERAL_LAYER.fullmatch(self.short_name):
            return next(filter(_KIND.fullmatch, self.features), "")
        return ""


def is_linguistic(layer_name: str) -> bool:
    """Tell whether a layer is a built-in one without entities, such as parts of speech."""
    return layer_name.startswith(_BUILT_IN) and ".ner." not in layer_name
