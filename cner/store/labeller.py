"""Read everything that labels text: the models of every layer, and the project's settings."""

from cner.store.database import Readable
from cner.store.labels import load_cues, load_labels, load_relation_types
from cner.store.models import load_current_tagger, read_active
from cner.store.settings import LANGUAGE
from cner.store.terminologies import load_terminologies
from cner_model.attributes.cues import CueReader
from cner_model.encoders.cache import MemoryCache
from cner_model.labelling import Labeller, LayerPredictor, with_assertion
from cner_model.tagger import Tagger
from cner_model.text import Progress, no_progress


def load_labeller(
    project: Readable, fast: bool = False, progress: Progress = no_progress
) -> Labeller:
    """Read the project's current models. The result holds no connection."""
    tagger = load_current_tagger(project)
    return load_layers(
        project, tagger.fast() if fast else tagger.with_cache(MemoryCache(), progress)
    )


def load_layers(project: Readable, tagger: Tagger | None = None) -> Labeller:
    """Read the models of attributes, relations and codes.

    Where none has been trained, the cues and the terminologies' names serve.
    """
    # Imported here, so that the window starts without numpy.
    from cner_model.attributes.model import AttributeModel
    from cner_model.codes.model import CodeModel
    from cner_model.relations.model import RelationModel

    with project.read() as connection:
        language = LANGUAGE.get(connection)
        labels = list(map(with_assertion, load_labels(connection)))
        cues = CueReader(load_cues(connection, language), labels, language)
        types = load_relation_types(connection)
    attributes, relations, codes = (
        read_active(project, task) for task in ("attributes", "relations", "codes")
    )
    layers = LayerPredictor(
        language,
        cues,
        AttributeModel.load(attributes) if attributes else AttributeModel(),
        types,
        RelationModel.load(relations) if relations else None,
        load_terminologies(project),
        CodeModel.load(codes) if codes else CodeModel(),
    )
    return Labeller(tagger, labels, layers)
