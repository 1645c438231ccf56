"""The layers of annotation. Code that handles annotations in general uses these lists."""

from app.workflow.core.layers.codes import CODES
from app.workflow.core.layers.entities import ATTRIBUTES, ENTITIES
from app.workflow.core.layers.identifiers import IDENTIFIERS
from app.workflow.core.layers.layer import Layer
from app.workflow.core.layers.links import LINKS
from app.workflow.core.layers.relations import RELATIONS

__all__ = ["ATTRIBUTES", "CODES", "ENTITIES", "IDENTIFIERS", "LINKS", "RELATIONS", "Layer"]

LAYERS: tuple[Layer, ...] = (ENTITIES, ATTRIBUTES, RELATIONS, CODES, LINKS)
"""Every layer of which each annotator has a version, so not `IDENTIFIERS`.

Each comes after the layers that it refers to.
"""

ENTITY_LAYERS = [layer for layer in LAYERS if layer.table is ENTITIES.table]
"""The layers stored in the entities' rows."""
OTHER_LAYERS = [layer for layer in LAYERS if layer not in ENTITY_LAYERS]
"""The layers that each have a table of their own."""
TABLE_LAYERS = [ENTITIES, *OTHER_LAYERS]
ANNOTATION_TABLES = [layer.table for layer in TABLE_LAYERS]
COMPARED_LAYERS = [layer for layer in LAYERS if layer.is_compared]
