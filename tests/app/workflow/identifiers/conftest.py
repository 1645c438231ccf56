import pytest


@pytest.fixture(autouse=True)
def restless(monkeypatch):
    """No annotator is waiting for the lock here."""
    monkeypatch.setattr("app.workflow.core.batched_writer._PAUSE_FACTOR", 0)
    monkeypatch.setattr("app.workflow.import_export.staging._PAUSE_SECONDS", 0)
