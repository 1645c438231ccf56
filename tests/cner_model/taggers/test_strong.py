"""The encoder's states line up with the tokens, and the strong model contains the fast one."""

from dataclasses import replace

import numpy as np
import pytest

from app.workflow.encoder.installing import install_from_folder, remove_encoder
from cner_model.catalogue import load_tagger, train_tagger
from cner_model.encoders.cache import MemoryCache
from cner_model.encoders.states import read_states
from cner_model.tagger import TrainData
from cner_model.taggers.neural.augment import TermSwapper
from cner_model.taggers.neural.dataset import Example
from cner_model.taggers.strong.augment import StateSplicer
from cner_model.text import CnerError, Entity, Passage
from cner_model.text.tokens import TokenizedSentence
from tests.encoder_samples import POSITIONS, QUICK, SIZE, write_encoder

TRAIN = [
    Passage(f"第{day}天有{symptom}。", (Entity.at("Symptom", (4, 6)),))
    for day, symptom in enumerate(("头痛", "发热", "咳嗽", "胸闷"))
]
NEW = [Passage("有恶心。"), Passage(""), Passage("腹泻" * 300)]


@pytest.fixture
def encoder(tmp_path, monkeypatch):
    """Installs the tiny encoder. Neither that nor using it may touch the network."""
    for name in ("getaddrinfo", "socket.connect"):
        monkeypatch.setattr(f"socket.{name}", lambda *_: pytest.fail("the network was used"))
    return install_from_folder("zh", write_encoder(tmp_path / "tiny"))


def states_of(encoder, language, *texts):
    sentences = [TokenizedSentence.from_text(text, "", language) for text in texts]
    return read_states(encoder, sentences, MemoryCache())


def test_each_token_gets_the_states_of_its_own_pieces(encoder):
    long = "头痛" * POSITIONS
    spaced, plain, odd, capitals, small, windowed = states_of(
        encoder, "zh", "头 痛", "头痛", "𬌗\ud800头", "CT头", "ct头", long
    )
    assert spaced.shape == (3, SIZE)
    assert not spaced[1].any()
    assert np.abs(spaced[[0, 2]].astype(int) - plain).max() <= 1
    assert odd.any(axis=1).all()
    assert np.array_equal(capitals[0], capitals[1])
    assert np.abs(capitals.astype(int) - small).max() <= 1
    assert windowed.shape == (len(long), SIZE)
    assert windowed.any(axis=1).all()
    [words] = states_of(encoder, "en", "a headache.")
    assert words.shape == (3, SIZE)
    assert np.array_equal(words, states_of(encoder, "en", "a \t\n    headache.")[0])


@pytest.mark.parametrize("language", ["zh", "en"])
def test_a_swapped_term_brings_its_own_states(language):
    def example(text, *entities):
        found = tuple(Entity.at("Symptom", *spans) for spans in entities)
        return Example(TokenizedSentence.from_text(text, "", language), found, 1)

    def first_letters(one):
        return np.array([[ord(one.sentence.text[start])] for start, _ in one.sentence.tokens])

    examples = [
        example("no chest pain, mild fever", [(3, 13)], [(20, 25)]),
        example("itch; arm was sore", [(0, 4)], [(6, 9), (14, 18)]),
        example("left leg very numb", [(0, 8), (14, 18)]),
    ]
    splicer = StateSplicer(examples, list(map(first_letters, examples)))
    swapper, rng = TermSwapper(examples, language), np.random.default_rng(0)
    for one in examples * 5:
        swapped = swapper.swapped(one, rng)
        spliced = splicer.spliced(one, first_letters(one), swapped, rng)
        assert np.array_equal(spliced, first_letters(swapped))


def test_the_memory_cache_drops_what_was_used_longest_ago():
    cache = MemoryCache(4)
    cache.write("e", {"a": b"11", "b": b"22"})
    cache.read("e", ["a"])
    cache.write("e", {"c": b"33"})
    assert cache.read("e", "abc") == {"a": b"11", "c": b"33"}
    assert cache.read("other", "abc") == {}


def test_the_fast_model_is_the_one_trained_without_an_encoder(encoder):
    strong = train_tagger(QUICK, TrainData(TRAIN))
    stored, predicted = strong.store(), strong.tag(NEW)
    assert load_tagger(stored).tag(NEW) == predicted
    assert train_tagger(
        replace(QUICK, model="paper"), TrainData(TRAIN)
    ).store().description.keys() == (stored.description.keys() - {"encoder"})
    remove_encoder("zh")
    plain = train_tagger(QUICK, TrainData(TRAIN))
    assert strong.fast().store() == plain.store()
    assert load_tagger(stored).tag(NEW) == plain.tag(NEW) != predicted


def test_a_retrain_continues_unless_the_encoder_has_changed(encoder, tmp_path):
    first = train_tagger(QUICK, TrainData(TRAIN))
    assert train_tagger(QUICK, TrainData(TRAIN), first).store() == first.store()
    more = [*TRAIN, Passage("腹", (Entity.at("Body", (0, 1)),))]
    assert len(train_tagger(QUICK, TrainData(more), first).tag(NEW)) == len(NEW)
    install_from_folder("zh", write_encoder(tmp_path / "other", seed=1))
    again = train_tagger(QUICK, TrainData(TRAIN), first)
    assert again.store() == train_tagger(QUICK, TrainData(TRAIN)).store() != first.store()


def test_the_strong_scores_of_a_sentence_do_not_depend_on_its_batch(encoder):
    strong = train_tagger(QUICK, TrainData(TRAIN))
    short, long = (TokenizedSentence.from_text(text, "", "zh") for text in ("头痛", "腹部无压痛。"))
    states = read_states(encoder, [short, long], MemoryCache())
    inputs = list(map(strong.inputs.encode, [short, long], states))
    assert len(strong.networks) == 2
    for network in strong.networks:
        alone, padded = network.emissions(inputs[:1]), network.emissions(inputs)
        assert padded[:2, :1] == pytest.approx(alone, abs=1e-4)


def test_a_model_stored_without_the_window_network_tags_and_is_retrained(encoder):
    first = train_tagger(QUICK, TrainData(TRAIN))
    fewer = replace(first, networks={next(iter(first.networks)): 0.5})
    loaded = load_tagger(fewer.store())
    assert loaded.tag(NEW) == fewer.tag(NEW) != first.tag(NEW)
    assert train_tagger(QUICK, TrainData(TRAIN), loaded).store() == first.store()


def test_an_encoder_that_was_damaged_later_is_named(encoder):
    (encoder.folder / "model.safetensors").write_bytes(b"")
    with pytest.raises(CnerError, match=r"tiny .* cannot be loaded"):
        train_tagger(QUICK, TrainData(TRAIN))
