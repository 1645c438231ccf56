from dataclasses import replace

from PySide6.QtWidgets import QFileDialog

from app.gui.start.new_project import NewProjectDialog
from app.workflow.core.project import open_project
from cner.store.model_file import read_models
from cner_model.calibration import Calibration
from cner_model.model_file import ModelFile
from cner_model.taggers.lexicon import LexiconTagger
from cner_model.text import Label, Record

TERMS = {"头痛": ("Sign", 0.9), "胃炎": ("Disease", 0.9), "左手": ("Part", 0.9)}
LABELS = [Label("Sign", "征象"), Label("Disease", "病"), Label("Part", "方位")]
IDS = {one.id: one.id for one in LABELS}
FILE = ModelFile(
    "zh", LABELS, IDS, [], [], [], {"entities": LexiconTagger("zh", TERMS).store()}, Calibration()
)


def choose(box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)


def test_the_lead_matches_a_models_labels_with_their_own(launcher, tmp_path, monkeypatch):
    path = tmp_path / "ward.cnermodel"
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    dialog = NewProjectDialog(None)
    path.write_text("not a model")
    choose(dialog.model, 1)
    assert "is not a model file" in dialog.problem.text()
    assert dialog.model.currentIndex() == 0

    path.write_bytes(replace(FILE, language="en").to_bytes())
    choose(dialog.model, 1)
    assert (dialog.language.currentData(), dialog.language.isEnabled()) == ("en", False)
    path.write_bytes(FILE.to_bytes())
    choose(dialog.model, 2)
    assert dialog.preview.text() == "征象 · 病 · 方位"
    assert dialog.matching.isHidden()

    choose(dialog.labels, dialog.labels.findData("icrc"))
    assert dialog.matching.matches == {"Sign": "", "Disease": "Disease", "Part": ""}
    box = dialog.matching.cellWidget(0, 1)
    choose(box, box.findData("Symptom"))
    dialog.name.setText("new")
    dialog.folder.setText(str(tmp_path))
    dialog.accept()

    with open_project(dialog.created) as project:
        (record,) = read_models(project).labeller().label_records([Record("a", "头痛左手胃炎")])
    assert [one.label for one in record.entities] == ["Symptom", "Disease"]
