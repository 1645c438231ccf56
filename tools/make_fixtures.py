"""Write this release's project, pack and model file, which every later version must open.

    python -m tools.make_fixtures

Run it once for a release, and never change the folders of earlier ones. The records are the
demo's, and the people in the project are played by this script.
"""

import json
import shutil
import tempfile
from contextlib import chdir
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import cner
from app.formats import ReadOptions, WriteOptions, read_corpus, write_corpus
from app.worker.foreground import train_layers_now, train_now
from app.worker.model_cache import ModelCache
from app.workflow.annotation import entities, label_editing, sentences
from app.workflow.annotation.session import AnnotationSession
from app.workflow.core.people import Role, ensure_annotator
from app.workflow.core.project import Project, create_project, open_project
from app.workflow.core.status import project_status
from app.workflow.core.undo import undo
from app.workflow.demo import DEMO_PRESET, DEMO_RECORDS, LABELLER, demo_concepts
from app.workflow.import_export.exporting import ExportRequest, ExportSelection, export_records
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.labels.presets import load_preset, load_relation_preset
from app.workflow.model_files.exporting import export_model
from app.workflow.models.registry import model_versions
from app.workflow.packs.write import write_pack
from app.workflow.queue.serving import Queue
from app.workflow.suggestions.annotations import SentenceView
from app.workflow.team.assignments import AssignmentRequest, assign
from app.workflow.terminologies.stored import add_terminology
from cner_model.tagger import TrainConfig
from cner_model.text import Label, Passage
from cner_model.user_folder import APPLICATION
from resources import RESOURCES

RELEASES = RESOURCES.parent / "tests" / "fixtures" / "released"
PROBE = "患者咳嗽、咳痰，咽部充血、水肿，予布洛芬口服。"
LAYERS_PROBE = "患者胸骨后压榨样疼痛，无发热。高血压病史8年，口服氨氯地平。"

_SIZES = ("token_size", "radical_size", "bigram_size", "position_size", "filters")
_SMALL_NETWORK = dict.fromkeys(_SIZES, "4") | {"hidden_size": "8", "epochs": "30"}


def facts(project: Project) -> dict[str, object]:
    """Return what a later version must also find in the project. It may add to `status`."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "all.jsonl"
        export_records(
            project, ExportRequest(out, WriteOptions("jsonl"), ExportSelection(everything=True))
        )
        records = read_corpus([out], ReadOptions()).records
    with project.read() as connection:
        kept = [one for one in model_versions(connection) if one.kept]
    predictions = [ModelCache(project).tagger(one).tag([Passage(PROBE)])[0] for one in kept]
    return {
        "status": asdict(project_status(project)),
        "records": {
            record.name: [
                f"{one.label} {one.start} {one.surface(record.text)} "
                f"{' '.join(one.attributes.values())} {one.note}".strip()
                for one in record.entities
            ]
            + [f"{one.kind} {one.type} {one.value}".strip() for one in record.links]
            for record in records
        },
        "models": [
            [f"{one.label} {one.surface(PROBE)}" for one in prediction.entities]
            for prediction in predictions
        ],
    }


def layer_facts(source: Path) -> dict[str, float]:
    """Return the confidence of all that a project's or a model file's models find in a text."""
    found, entities = {}, cner.load_model(source).tag(LAYERS_PROBE)
    for one in entities:
        found[" ".join([one.label, one.text, *one.attributes.values()])] = one.confidence
        for link in one.relations:
            found[f"{link.type} {one.text} {entities[link.tail].text}"] = link.confidence
        found |= {f"{one.text} {code.code}": code.confidence for code in one.codes}
    return {name: round(confidence, 4) for name, confidence in found.items()}


def _import_examples(project: Project) -> None:
    demo = read_corpus([DEMO_RECORDS], ReadOptions())
    chosen = [*demo.records[:3], replace(demo.records[14], split="dev"), *demo.records[30:33]]
    write_corpus(chosen, demo.labels, Path("records.jsonl"), WriteOptions("jsonl"))
    Path("terms.csv").write_text("term,label\n叶酸,Medication\n", encoding="utf-8")
    with project.write() as connection:
        labeller = ensure_annotator(connection, LABELLER, Role.MODEL)
    add_terminology(project, labeller.id, "DEMO", ["Disease"], demo_concepts())
    import_files(project, ImportRequest([Path("records.jsonl")], annotator=LABELLER))
    import_files(project, ImportRequest([Path("terms.csv")], purpose="dictionary"))


def _next_view(session: AnnotationSession) -> SentenceView:
    [item] = Queue(session.project, session.annotator).upcoming(1)
    session.focus(item.sentence)
    return session.view(item.sentence)


def _work(session: AnnotationSession) -> None:
    """Do each everyday operation once, and end with an undo that can be redone."""
    sentences.confirm(session, [_next_view(session)], seconds=3.0)
    sentence = _next_view(session).sentence
    start = sentence.span.start
    spans = [(start, start + 1), (start + 2, start + 3)]
    [made] = entities.create(session, sentence.record_id, "Symptom", spans).entity_ids
    annotations = session.view(sentence).annotations
    entities.set_note(session, next(one for one in annotations if one.entity.id == made), "示例")
    entities.delete(session, [one for one in annotations if one.suggested][:1])
    sentences.flag(session, sentence, "示例提问")
    sentences.skip(session, _next_view(session).sentence, seconds=1.0)
    sentences.confirm(session, [_next_view(session)], seconds=2.0)
    undo(session.project, session.annotator.id)


def _populate(project: Project, pack: Path) -> None:
    _import_examples(project)
    train_now(project, TrainConfig(model="crf"))
    list(train_layers_now(project, TrainConfig(settings=_SMALL_NETWORK)))
    lead = AnnotationSession(project)
    lead.notice(label_editing.save_label(lead, Label("Sign", "体征"), None))
    lead.notice(label_editing.merge_labels(lead, "Sign", "Symptom"))
    with project.write() as connection:
        annotator = ensure_annotator(connection, "annotator")
    assign(project, lead.annotator, AssignmentRequest([annotator], records=1))
    _work(lead)
    write_pack(project, pack, annotator)
    with open_project(pack) as packed:
        _work(AnnotationSession(packed))


def _write_json(file: Path, found: object) -> None:
    file.write_text(json.dumps(found, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    release = RELEASES / version(APPLICATION)
    release.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        labels, types = load_preset(DEMO_PRESET), load_relation_preset(DEMO_PRESET)
        with create_project("project.cner", labels, relation_types=types) as project:
            _populate(project, Path("pack.cner"))
            export_model(project, model_file := release / "models.cnermodel", overwrite=True)
        _write_json(release / "models.json", layer_facts(model_file))
        for name in ("project", "pack"):
            with open_project(f"{name}.cner") as opened:
                _write_json(release / f"{name}.json", facts(opened))
                with opened.database.connect() as connection:
                    connection.exec_driver_sql("VACUUM")
            shutil.copyfile(f"{name}.cner", release / f"{name}.cner")
    print(f"Wrote {release}")


if __name__ == "__main__":
    main()
