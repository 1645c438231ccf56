"""Making, suggesting and confirming relations and codes, alone and in a team."""

from dataclasses import replace

import pytest

from app.formats import WriteOptions
from app.worker.foreground import train_layers_now
from app.workflow.annotation import codes, entities, relations, sentences
from app.workflow.annotation.bulk import confirm_repeats
from app.workflow.annotation.hit_actions import send_back
from app.workflow.annotation.label_editing import merge_labels, remove_label
from app.workflow.annotation.relation_type_editing import (
    count_affected,
    merge_relation_types,
    remove_relation_type,
    save_relation_type,
)
from app.workflow.annotation.search import SearchQuery, search
from app.workflow.core.change import Changed
from app.workflow.core.gold import gold_records
from app.workflow.core.journal import operation
from app.workflow.core.layers import ATTRIBUTES, CODES, RELATIONS
from app.workflow.core.project import create_project
from app.workflow.core.undo import redo, undo
from app.workflow.identifiers.deidentifier import Deidentification
from app.workflow.import_export.exporting import ExportRequest, export_records
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.maintenance.checking import check_project
from app.workflow.models.tasks import LAYER_TASKS
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.queue.relabelling import hide_assisted_work
from app.workflow.team.disputes import find_disputes
from app.workflow.terminologies.stored import add_terminology
from cner.store.labels import load_relation_types
from cner_model.identifiers import Style
from cner_model.text import CnerError, Entity, Fragment, Label, Record, RelationType
from cner_model.text.links import Concept, Relation, codes_of, relations_of
from db.tables.corpus import sentences as sentence_table
from tests.corpus_files import losses, read
from tests.layer_samples import add_layers, linked_record, suggested
from tests.samples import add_records, annotation_on, person, session_of, views
from tests.teams import add_entity, assign_to, dump, finish, working_in

TEXT = "皮肤粗糙、苍白伴发热。予布洛芬。"
CAUSES = RelationType("Causes", "导致", ("Symptom",), ("Symptom",))
TREATS = RelationType("Treats", "用于", ("Medication",), ("Symptom", "Disease"))
ENTITIES = (
    replace(Entity.at("Symptom", (0, 2), (5, 7)), id="T1"),
    replace(Entity.at("Symptom", (8, 10)), id="T2"),
    replace(Entity.at("Medication", (12, 15)), id="T3"),
)
LINKS = (
    Relation("Causes", "T2", "T1", 0.9).as_link("R1"),
    Relation("Treats", "T3", "T2", 0.8).as_link("R2"),
    Concept("ICD:001", "高温").as_link("N1", "T2"),
)
ALL = ["Causes 发热 皮肤…苍白", "Treats 布洛芬 发热", "发热 ICD:001"]
ENTITIES_ONLY = Record("a", TEXT, ENTITIES, (Fragment(0, len(TEXT)),), split="train")
LABELLED = replace(ENTITIES_ONLY, links=LINKS)
SUGGESTED = replace(LABELLED, confirmed=(), model_labelled=True)


def define_layers(project):
    lead = session_of(project)
    for one in (CAUSES, TREATS):
        save_relation_type(lead, one)
    add_terminology(
        project, lead.annotator.id, "ICD", ["Symptom"], [("001", "高温"), ("1E5", "乙")]
    )
    return session_of(project)


@pytest.fixture
def lead(file_project):
    return define_layers(file_project)


def links(session, record_id):
    """Return the relations and codes shown, each with `?` if it is suggested."""
    text, shown = session.text(record_id), views(session, record_id)
    found = {
        f"{one.type} {one.head.entity.surface(text)} {one.tail.entity.surface(text)}": one
        for view in shown
        for one in view.relations
    }
    found |= {
        f"{one.entity.entity.surface(text)} {one.code}": one for v in shown for one in v.codes
    }
    return {name + "?" * one.suggested: one for name, one in sorted(found.items())}


def gold(project, name="a"):
    record = next(one.record for one in gold_records(project) if one.record.name == name)
    words = {one.id: one.surface(record.text) for one in record.entities}
    return sorted(
        [f"{one.type} {words[one.head]} {words[one.tail]}" for one in relations_of(record)]
        + [f"{words[key]} {one.code}" for key, found in codes_of(record).items() for one in found]
    )


def confirmed(project, layer):
    return next(gold_records(project, layer=layer)).record.confirmed


def test_relations_and_codes_are_edited_and_every_step_is_undone(project):
    lead, (record,) = define_layers(project), add_records(project, ENTITIES_ONLY)
    pale, fever, drug = (
        annotation_on(lead, record, one) for one in ("皮肤…苍白", "发热", "布洛芬")
    )
    before = {name: dump(project)[name] for name in ("relations", "codes", "decisions")}
    [candidate] = relations.fitting(lead, fever, drug)
    relations.create(lead, candidate.type.id, candidate.head, candidate.tail)
    assert [len(view.relations) for view in views(lead, record)] == [1, 1]
    made = relations.create(lead, "Causes", pale, fever)
    assert relations.create(lead, "Causes", pale, fever).link_ids == made.link_ids
    relations.reverse(lead, links(lead, record)["Causes 皮肤…苍白 发热"])
    codes.add(lead, fever, "ICD:1E5", "乙")
    codes.add(lead, fever, "ICD:001", "高温")
    codes.delete(lead, [links(lead, record)["发热 ICD:1E5"]])
    assert list(links(lead, record)) == gold(project) == ALL
    with pytest.raises(CnerError, match="“用于” cannot lead from 症状 to 药物"):
        relations.reverse(lead, links(lead, record)[ALL[1]])
    for _ in range(6):
        undo(project, lead.annotator.id)
    assert {name: dump(project)[name] for name in before} == before
    while redo(project, lead.annotator.id):
        pass
    assert (gold(project), check_project(project)) == (ALL, [])


@pytest.mark.parametrize("author", [None, "An"])
def test_links_pass_to_a_joined_entity_and_go_with_a_deleted_one(lead, author):
    (record,) = add_records(lead.project, LABELLED, by=author)
    add_entity(lead, record, "Symptom", "伴")
    entities.join(lead, [annotation_on(lead, record, one) for one in ("皮肤…苍白", "伴")])
    assert gold(lead.project)[0] == "Causes 发热 皮肤…苍白伴"
    entities.join(lead, [annotation_on(lead, record, one) for one in ("皮肤…苍白伴", "发热")])
    assert gold(lead.project) == ["Treats 布洛芬 皮肤…苍白伴发热", "皮肤…苍白伴发热 ICD:001"]
    entities.delete(lead, [annotation_on(lead, record, "皮肤…苍白伴发热")])
    assert gold(lead.project) == []
    assert len(dump(lead.project)["relations"]) == (2 if author else 0)


def test_enter_accepts_every_layer_and_a_rejection_is_remembered(lead):
    project, (record,) = lead.project, add_records(lead.project, SUGGESTED)
    assert list(links(lead, record)) == [f"{ALL[0]}?", f"{ALL[2]}?"]
    relations.delete(lead, [links(lead, record)[f"{ALL[0]}?"]])
    sentences.confirm(lead, views(lead, record)[:1])
    # Its other end is now stored, so the relation between the sentences is offered.
    assert list(links(lead, record)) == [f"{ALL[1]}?", ALL[2]]
    assert confirmed(project, RELATIONS) == confirmed(project, CODES) == ((0, 11),)
    stale = views(lead, record)
    assert sentences.confirm(lead, stale)
    assert not sentences.confirm(lead, stale)
    sentences.reopen(lead, views(lead, record)[0])
    assert (list(links(lead, record)), confirmed(project, CODES)) == (ALL[1:], ((11, 16),))


def test_another_code_or_relation_replaces_the_suggested_one(lead):
    (record,) = add_records(lead.project, SUGGESTED)
    codes.add(lead, annotation_on(lead, record, "发热"), "ICD:1E5", "乙")
    ends = (annotation_on(lead, record, one) for one in ("皮肤…苍白", "发热"))
    relations.create(lead, "Causes", *ends)
    sentences.reject_suggestions(lead, views(lead, record)[1])
    sentences.confirm(lead, views(lead, record))
    assert gold(lead.project) == ["Causes 皮肤…苍白 发热", "发热 ICD:1E5"]


def test_enter_confirms_only_the_layers_in_use_and_later_ones_are_offered(tmp_path):
    labels = [Label(name, name) for name in ("Symptom", "Medication", "Disease")]
    with create_project(tmp_path / "a.cner", labels) as project:
        (record,), lead = (
            add_records(project, Record("a", TEXT, split="train")),
            session_of(project),
        )
        finish(lead, record, "Symptom 苍白", "Symptom 发热", "Medication 布洛芬")
        assert not any(confirmed(project, one) for one in (ATTRIBUTES, RELATIONS, CODES))
        lead = define_layers(project)
        first, second = views(lead, record)
        assert (first.confirmed, first.open_layers) == (True, (RELATIONS, CODES))
        assert second.finished
        assert lead.outline(record).finished == {second.sentence.id}
        sentences.confirm(lead, [first])
        assert confirmed(project, RELATIONS) == confirmed(project, CODES) == ((0, 11),)

        after = RelationType("After", "晚于", ("Symptom",), ("Symptom",))
        assert count_affected(lead, after, None) == 1
        change = save_relation_type(lead, after)
        assert change.affects(Changed.LABELS)
        assert not confirmed(project, RELATIONS)
        undo(project, lead.annotator.id)
        add_terminology(project, lead.annotator.id, "SCT", ["Symptom"], [("1", "丙")])
        assert views(session_of(project), record)[0].open_layers == (CODES,)


def test_blind_sentences_show_no_suggestion_and_hide_assisted_work(lead):
    project = lead.project
    record, held_out = add_records(project, SUGGESTED, replace(SUGGESTED, name="b", split="test"))
    sentences.confirm(lead, views(lead, record))
    for one in ("皮肤…苍白", "发热"):
        add_entity(lead, held_out, "Symptom", one)
    assert links(lead, held_out) == {}
    assert not views(lead, held_out)[0].code_options
    with operation(project, lead.annotator.id, "hold_out") as journal:
        journal.connection.execute(sentence_table.update().values(split="test"))
        hide_assisted_work(journal, [record])
    for one in ("皮肤…苍白", "发热"):
        add_entity(lead, record, "Symptom", one)
    assert (links(lead, record), confirmed(project, RELATIONS)) == ({}, ())


def test_an_identical_sentence_and_one_sent_back_bring_their_links(lead):
    add_records(lead.project, LABELLED, by="An")
    (twin,) = add_records(lead.project, Record("b", TEXT, split="train"))
    assert list(links(lead, twin)) == [f"{ALL[0]}?", f"{ALL[2]}?"]
    confirm_repeats(lead)
    assert gold(lead.project, "b") == [ALL[0], ALL[2]]
    hit = next(one for batch in search(lead, SearchQuery("发热")) for one in batch)
    send_back(lead, [hit], "")
    shown = links(lead, hit.sentence.record_id)
    assert {name: one.source for name, one in shown.items()} == {
        f"{one}?": "recheck" for one in ALL
    }


def test_links_on_a_colleagues_entities_count_and_corrections_are_versions(lead):
    project, (record,) = lead.project, add_records(lead.project, ENTITIES_ONLY, by="An")
    bo, cy = session_of(project, "Bo"), session_of(project, "Cy")
    pale, fever, drug = (annotation_on(bo, record, one) for one in ("皮肤…苍白", "发热", "布洛芬"))
    relations.create(bo, "Causes", fever, pale)
    sentences.confirm(bo, views(bo, record)[:1])
    relations.create(cy, "Treats", drug, fever)
    sentences.confirm(cy, views(cy, record)[1:])
    assert list(links(lead, record)) == gold(project) == ALL[:2]
    assert find_disputes(project) == []
    relations.delete(cy, [links(cy, record)[ALL[0]]])
    assert (next(iter(links(bo, record))), list(links(cy, record))) == (ALL[0], [ALL[1]])
    assert [one.is_open for one in find_disputes(project)] == [True]
    relations.create(lead, "Causes", pale, fever)
    assert gold(project)[0] == "Causes 皮肤…苍白 发热"
    assert [one.is_open for one in find_disputes(project)] == [False]


def test_reopening_keeps_a_colleagues_links_and_the_leads_changes_count(lead):
    (record,), bo = add_records(lead.project, ENTITIES_ONLY), session_of(lead.project, "Bo")
    fever, pale = (annotation_on(bo, record, one) for one in ("发热", "皮肤…苍白"))
    relations.create(bo, "Causes", fever, pale)
    sentences.confirm(bo, views(bo, record))
    sentences.reopen(lead, views(lead, record)[0])
    relations.reverse(lead, links(lead, record)[ALL[0]])
    sentences.confirm(lead, views(lead, record))
    assert (gold(lead.project), find_disputes(lead.project)) == (["Causes 皮肤…苍白 发热"], [])


def test_types_follow_labels_and_relations_follow_types(lead):
    project, _ = lead.project, add_records(lead.project, LABELLED)

    def types():
        with project.read() as connection:
            return [(one.id, one.heads, one.tails) for one in load_relation_types(connection)]

    before = types()
    merge_labels(lead, "Medication", "Treatment")
    remove_label(lead, "Disease")
    assert types()[1] == ("Treats", ("Treatment",), ("Symptom",))
    with pytest.raises(CnerError, match="is the type of 1 relations"):
        remove_relation_type(lead, "Causes")
    with pytest.raises(CnerError, match="already has that name"):
        save_relation_type(lead, replace(CAUSES, name="用于"), "Causes")
    save_relation_type(lead, replace(CAUSES, id="Leads"), "Causes")
    merge_relation_types(lead, "Treats", "Leads")
    assert types() == [("Leads", ("Symptom", "Treatment"), ("Symptom",))]
    assert gold(project)[:2] == ["Leads 发热 皮肤…苍白", "Leads 布洛芬 发热"]
    for _ in range(4):
        undo(project, lead.annotator.id)
    assert (types(), gold(project)) == (before, ALL)


@pytest.mark.parametrize("name", ["brat", "jsonl", "xlsx"])
def test_an_export_keeps_the_layers_and_says_where_one_is_open(lead, tmp_path, name):
    odd = Concept("ICD:1E5", "=1+1").as_link("N2", "T1")
    add_records(lead.project, replace(LABELLED, links=(*LINKS, odd)))
    add_records(lead.project, replace(ENTITIES_ONLY, name="b"))
    out = tmp_path / ("out" if name == "brat" else f"out.{name}")
    written = export_records(lead.project, ExportRequest(out, WriteOptions(name)))
    assert losses(written)["Relations are not yet confirmed in some records"] == ["b"]
    with create_project(tmp_path / "other.cner", []) as other:
        import_files(other, ImportRequest([written.out]))
        assert gold(other) == [*ALL, "皮肤…苍白 ICD:1E5"]
        complete = [bool(one.record.confirmed) for one in gold_records(other, layer=RELATIONS)]
        assert complete == [True, False]
        inferred = session_of(other).relation_types
    if name == "brat":
        assert inferred == (CAUSES, TREATS)
    else:
        assert inferred[1] == RelationType("Treats", "Treats", ("Medication",), ("Symptom",))


def test_a_pack_has_types_terminologies_and_suggestions_and_brings_back_decisions(lead, tmp_path):
    project, (record,) = lead.project, add_records(lead.project, SUGGESTED)
    assign_to(project, "An")
    pack = write_pack(project, tmp_path / "an.cner", person(project, "An")).path
    remove_relation_type(lead, "Treats")
    with working_in(pack) as an:
        assert an.layer_settings == lead.layer_settings
        codes.delete(an, [links(an, record)[f"{ALL[2]}?"]])
        for index in range(2):
            sentences.confirm(an, [views(an, record)[index]])
    merge_packs(project, lead.annotator, [pack])
    an = session_of(project, "An")
    assert (gold(project), an.relation_types) == (ALL[:2], (CAUSES, TREATS))
    sentences.reopen(an, views(an, record)[0])
    assert list(links(an, record)) == ALL[:2]


def test_passages_keep_their_relations_and_name_those_that_lead_out(lead, tmp_path):
    (record,) = add_records(lead.project, LABELLED)
    sentences.reopen(lead, views(lead, record)[1])
    written = export_records(lead.project, ExportRequest(tmp_path / "out"))
    [passage] = read(written.out).records
    assert [one.value or one.type for one in passage.links] == ["Causes", "ICD:001"]
    assert ["a: Treats 发热"] in losses(written).values()


def test_a_deidentified_pack_suggests_what_the_models_find(file_project, tmp_path):
    add_layers(file_project)
    add_records(file_project, *(linked_record(name) for name in "一二三四"))
    list(train_layers_now(file_project, tasks=LAYER_TASKS))
    text = "电话13812345678，左手不曾发胀。"
    found = (Entity.at("Test", (14, 16)), Entity.at("Symptom", (18, 20)))
    new = Record("new", text, found, model_labelled=True, split="train")
    (record,), owner = add_records(file_project, new), person(file_project, "An")
    assign_to(file_project, "An")
    how = Deidentification(Style.PLACEHOLDER, unchecked=True)
    pack = write_pack(file_project, tmp_path / "an.cner", owner, deidentify=how).path
    with working_in(pack) as an:
        assert len(an.text(record)) != len(text)
        packed = suggested(views(an, record)[0], an.text(record))
    assert packed == suggested(views(session_of(file_project), record)[0], text)
    assert {"发胀>左手", "ICD:R60"} <= set(packed)
