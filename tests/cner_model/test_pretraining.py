import numpy as np
import pytest

from cner_model.catalogue import train_tagger
from cner_model.pretraining import pretrain_vectors, read_vectors
from cner_model.tagger import TrainConfig, TrainData
from cner_model.text import CnerError, Passage, no_progress

TEXT = [f"患者{day}日{side}侧疼痛" for day in "一二三四五六七八九十" for side in "左右"]


def trains(train_data):
    stages = []
    vectors = pretrain_vectors(train_data, "zh", "token", 8, lambda *step: stages.append(step))
    assert vectors.table.shape == (len(vectors.words), 8)
    return bool(stages)


def test_vectors_are_reused_until_much_of_the_text_has_changed():
    cache = {}
    assert trains(TrainData([], unlabelled=TEXT, cache=cache))
    assert not trains(TrainData([Passage(TEXT[0])], unlabelled=[*TEXT[1:], "新句"], cache=cache))
    assert trains(TrainData([], unlabelled=TEXT[:10], cache=cache))
    assert len(cache) == 1
    assert trains(TrainData([], unlabelled=TEXT[:10], cache=dict.fromkeys(cache, b"damaged")))


def test_the_same_text_in_any_order_gives_the_same_vectors():
    first, second = (
        pretrain_vectors(TrainData([], unlabelled=text), "zh", "bigram", 8, no_progress)
        for text in (TEXT, TEXT[::-1])
    )
    assert "疼痛" in first.words
    assert first.words == second.words
    assert np.array_equal(first.table, second.table)


def test_a_word2vec_file_replaces_pretraining_and_sets_the_size(tmp_path):
    file = tmp_path / "词向量.txt"
    file.write_text("3 2\nDolor 1 0\ndolor 9 9\ntos 0 1\n", encoding="utf-8")
    train_data = TrainData([Passage("Tiene dolor.")])
    config = TrainConfig("es", "rnn-ick", settings={"vectors": str(file), "epochs": "1"})
    network = train_tagger(config, train_data).network
    assert not train_data.cache
    assert list(network.inputs.vocabularies["token_vectors"]) == ["dolor", "tos"]
    table = network.encoder.embeddings.tables["token_vectors"]
    assert table.sign().tolist() == [[0, 0], [1, -1], [-1, 1]]


def test_a_binary_file_is_read(tmp_path):
    file = tmp_path / "vectors.bin"
    rows = (
        word.encode() + b" " + np.float32(row).tobytes()
        for word, row in (("痛", [1, 0]), ("咳", [0, 1]))
    )
    file.write_bytes(b"2 2\n" + b"".join(rows))
    assert read_vectors(file).words == ["痛", "咳"]


@pytest.mark.parametrize(
    "content", [None, b"", b"words", b"2 2\na 1 2\n", b"1 2\na nan 1\n", b"\xff"]
)
def test_a_bad_file_is_named(tmp_path, content):
    file = tmp_path / "vectors.txt"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(CnerError, match=r"vectors\.txt"):
        read_vectors(file)
