from types import SimpleNamespace

import pytest

from app.worker.jobs import train
from cner_model.catalogue import train_tagger


@pytest.fixture(autouse=True)
def restless(monkeypatch):
    """No annotator is waiting for the lock here."""
    monkeypatch.setattr("app.workflow.core.batched_writer._PAUSE_FACTOR", 0)


@pytest.fixture
def runs(monkeypatch):
    """What each training was given. It leaves a mark in the cache, as pretraining does."""
    seen = []

    def spy(config, train_data, previous, progress):
        cached = train_data.cache.get("mark")
        train_data.cache["mark"] = f"run {len(seen)}".encode()
        seen.append(SimpleNamespace(train_data=train_data, previous=previous, cached=cached))
        return train_tagger(config, train_data, previous, progress)

    monkeypatch.setattr(train, "train_tagger", spy)
    return seen
