"""Train any of the networks, afresh or from the last model."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from cner_model.neural.inputs import (
    BIGRAM_VECTORS,
    LETTER,
    TOKEN_VECTORS,
    Inputs,
    Vocabulary,
    columns,
)
from cner_model.neural.lessons import Lesson, distinct_passages, lessons_from
from cner_model.neural.network import MOST_TOKENS, Network, chosen_device
from cner_model.neural.settings import NetworkSettings, settings_for
from cner_model.neural.swapping import Swapper
from cner_model.neural.tagger import History, NetworkTagger
from cner_model.neural.tagset import TagSet
from cner_model.neural.terms import Terms
from cner_model.neural.training import Example, fit
from cner_model.pretraining import Vectors, pretrained, read_vectors
from cner_model.schemes import SCHEMES
from cner_model.tagger import Material, Recipe, Tagger
from cner_model.text import Language, Progress

load = NetworkTagger.load


def train(
    recipe: Recipe, material: Material, previous: Tagger | None, progress: Progress
) -> NetworkTagger:
    settings = settings_for(recipe)
    device = chosen_device(settings.device)
    vectors = _vectors(settings, recipe.language, material, progress)
    settings = (
        replace(settings, token_size=vectors[TOKEN_VECTORS].table.shape[1]) if vectors else settings
    )
    counts = distinct_passages(material.train, recipe.language, MOST_TOKENS)
    lexicon = settings.lexicon_size > 0
    lessons = lessons_from(counts, recipe.language, material.dictionary, lexicon)
    history = History(
        sum(one.checksum for one in vectors.values()), frozenset(one.fingerprint for one in lessons)
    )
    scheme = SCHEMES[recipe.scheme]
    tags = [
        scheme.encode(one.sentence.text, one.sentence.tokens, one.entities).tags for one in lessons
    ]
    tagset = TagSet.commonest(scheme, tags)
    vocabularies = {name: Vocabulary() for name in (*columns(settings), LETTER)}
    vocabularies |= {name: Vocabulary().extended(one.words) for name, one in vectors.items()}
    inputs = Inputs(settings, vocabularies).extended((one.sentence, one.terms) for one in lessons)
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        torch.manual_seed(recipe.seed % 2**63)
        random = np.random.default_rng(recipe.seed % 2**63)
        network = Network(inputs, tagset, device)
        for name, one in vectors.items():
            scaled = torch.tensor(one.table * np.float16(settings.vector_scale))
            network.encoder.embeddings.tables[name][1:] = scaled
        examples = [_example(network, lesson) for lesson in lessons]
        swapper = Swapper(lessons, recipe.language)
        epochs = [
            [
                _example(network, swapper.swapped(lesson, random))
                if lesson.entities and draw < settings.swap
                else example
                for lesson, example, draw in zip(
                    lessons, examples, random.random(len(lessons)), strict=True
                )
            ]
            for _ in range(settings.epochs)
        ]
        fit(network, epochs, settings.learning_rate, random, progress)
    terms = Terms.learn(list(counts), material.dictionary) if lexicon else Terms({})
    return NetworkTagger(recipe.model, recipe.language, network, terms, history)


def _example(network: Network, lesson: Lesson) -> Example:
    sentence, tagset = lesson.sentence, network.tagset
    tags = tagset.encode(sentence.text, sentence.tokens, lesson.entities)
    path = np.array([tagset.index[tag] for tag in tags])
    return Example(
        network.inputs.encode(sentence, lesson.terms),
        path,
        lesson.repeats**network.inputs.settings.repeat_power,
    )


def _vectors(
    settings: NetworkSettings, language: Language, material: Material, progress: Progress
) -> dict[str, Vectors]:
    vectors = {}
    if settings.vectors:
        vectors[TOKEN_VECTORS] = read_vectors(Path(settings.vectors))
    elif settings.pretrain:
        vectors[TOKEN_VECTORS] = pretrained(
            material, language, "token", settings.token_size, progress
        )
    if settings.pretrain and settings.bigram_size:
        vectors[BIGRAM_VECTORS] = pretrained(
            material, language, "bigram", settings.bigram_size, progress
        )
    return vectors
