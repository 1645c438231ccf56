import pytest
import torch

from cner_model.catalogue import load_tagger, train_tagger
from cner_model.tagger import TrainConfig, TrainData
from cner_model.text import CnerError, Entity, Passage

pytestmark = pytest.mark.skipif(torch.cuda.is_available(), reason="needs CUDA calls to fail")

TRAIN_DATA = TrainData([Passage("有头痛。", (Entity.at("Symptom", (1, 3)),))])


def train(device):
    settings = {"epochs": "1", "pretrain": "false", "device": device}
    return train_tagger(TrainConfig(model="lstm-crf", settings=settings), TRAIN_DATA)


@pytest.fixture(autouse=True)
def unusable_gpu(monkeypatch):
    """Torch lists a GPU, and every use of it fails."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)


def test_a_gpu_that_cannot_run_torch_leaves_training_and_tagging_to_the_cpu():
    tagger = load_tagger(train("auto").store())
    assert tagger.network.device.type == "cpu"
    assert len(tagger.tag(TRAIN_DATA.train)) == 1


def test_asking_for_such_a_gpu_is_refused_in_plain_words():
    with pytest.raises(CnerError, match="auto or cpu"):
        train("cuda")


def test_training_starts_again_on_the_cpu_when_the_gpu_runs_out_of_memory(monkeypatch):
    def run_out(device):
        raise torch.OutOfMemoryError("CUDA out of memory")

    monkeypatch.setattr("cner_model.taggers.neural.devices._gpu_works", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_rng_state", run_out)
    assert train("auto").network.device.type == "cpu"
