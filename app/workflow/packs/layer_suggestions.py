"""Put the suggestions of the relation, attribute and code models into a pack.

The models themselves stay behind, because they hold words from other records.
"""

from collections.abc import Collection, Iterator

from sqlalchemy import Connection, select

from app.workflow.annotation.view_builder import SentenceViewBuilder
from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS
from app.workflow.core.people import Annotator
from app.workflow.core.placed_links import PlacedLink
from app.workflow.core.project import Project
from app.workflow.core.visibility import Visibility
from app.workflow.models.layer_models import LayerModelLoader, LayerModels, layer_model_ids
from app.workflow.suggestions.annotations import SentenceView
from app.workflow.suggestions.context import SentenceBatch
from app.workflow.suggestions.model import MODEL
from cner.store.labels import load_labels
from cner_model.text import Fragment, Message, Progress
from db.bulk import insert_all
from db.tables.corpus import records
from db.tables.labelling import link_suggestions


def add_layer_suggestions(
    project: Project,
    pack: Connection,
    owner: Annotator,
    record_ids: Collection[str],
    progress: Progress,
) -> None:
    """Store what the models suggest for the entities that the pack shows. Call it last."""
    with project.read() as source:
        if not layer_model_ids(source):
            return
    loader = LayerModelLoader(project)
    loader.update()
    builder = SentenceViewBuilder(owner, project.language)
    builder.configure(pack, load_labels(pack))
    for done, record_id in enumerate(record_ids):
        progress(Message("Suggesting relations, attributes and codes"), done, len(record_ids))
        text = pack.scalars(select(records.c.text).where(records.c.id == record_id)).one()
        visibility = Visibility.of(pack, owner, record_id)
        batch = SentenceBatch(pack, visibility, record_id, text, Fragment(0, len(text)))
        views = builder.build(batch, loader.models, hide_suggestions=False)
        found = dict.fromkeys(one for view in views for one in _from_models(view, loader.models))
        insert_all(pack, link_suggestions, [one.row(record_id) for one in found])


def _from_models(view: SentenceView, models: LayerModels) -> Iterator[PlacedLink]:
    for one in view.relations:
        if one.suggested and one.model_id:
            ends = one.head.entity.fragments, one.tail.entity.fragments
            yield PlacedLink(RELATIONS.name, ends, one.type, "", one.confidence, one.model_id)
    for codes, is_option in ((view.codes, False), (view.code_options, True)):
        for code in (code for code in codes if code.suggested and code.model_id):
            yield PlacedLink(
                *(CODES.name, (code.entity.entity.fragments,), code.code, code.name),
                *(code.confidence, code.model_id, is_option),
            )
    for annotation in view.annotations:
        for name, value in annotation.proposed.items():
            if annotation.proposed_by[name] == MODEL.name:
                yield PlacedLink(
                    *(ATTRIBUTES.name, (annotation.entity.fragments,), value, name),
                    *(annotation.proposed_confidence.get(name), models.ids[ATTRIBUTES.name]),
                )
