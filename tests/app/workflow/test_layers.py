"""Each layer is confirmed, compared, packed and exported by itself."""

import shutil

import pytest

from app.formats import WriteOptions
from app.workflow.annotation import entities, sentences
from app.workflow.core.confirmations import add_confirmations
from app.workflow.core.gold import gold_records
from app.workflow.core.layers import ATTRIBUTES, CODES, ENTITIES, RELATIONS
from app.workflow.core.rows import ConfirmationMode, rows_of
from app.workflow.core.undo import redo, undo
from app.workflow.import_export.exporting import ExportRequest, export_records
from app.workflow.import_export.importing import ImportRequest, import_files
from app.workflow.import_export.staging import staging
from app.workflow.maintenance.checking import check_project
from app.workflow.maintenance.past_imports import past_imports, undo_import
from app.workflow.maintenance.purging import purge_records
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from app.workflow.team.adjudication import adjudicate
from app.workflow.team.agreement import agreement
from app.workflow.team.disputes import find_disputes
from app.workflow.team.history import entity_history
from app.workflow.team.ruling import Ruling
from cner_model.text import Record
from db.tables.labelling import codes, links, relations
from db.tables.labelling import entities as entity_table
from db.tables.team import assignments
from tests.corpus_files import losses, put, read
from tests.postgres import on_sqlite_alone
from tests.samples import add_records, annotation_on, person, session_of, views
from tests.teams import add_entity, dump, finish, working_in

TEXT = "头痛伴发热。无咳嗽，予布洛芬。"
FOUND = "T1\tSymptom 0 2\t头痛\nT2\tSymptom 3 5\t发热\nT3\tMedication 11 14\t布洛芬\n"
MARKS = ("Symptom 头痛", "Symptom 发热", "Medication 布洛芬")
WITH, CAUSES = "R1\tWith Arg1:T1 Arg2:T2\n", "R1\tCauses Arg1:T2 Arg2:T1\n"
TREATS = "R2\tTreats Arg1:T3 Arg2:T1\n"
CODE = "N1\tReference T1 ICD10:R51\t头痛\n"
OTHERS = (
    "E1\tGive:T3 Reason:T2\nR3\tAfter Arg1:E1 Arg2:T1\n*\tSame T1 T2\n"
    "#1\tAnnotatorNotes R1\t同时\nA1\tUnsure N1\n"
)


@pytest.fixture
def take(project, tmp_path_factory):
    """Imports brat files by their records' names, and gives the first record's id."""

    def run(annotator=None, **anns):
        files = {f"{name}.ann": ann for name, ann in anns.items()}
        files |= {f"{name}.txt": TEXT for name in anns}
        folder = put(tmp_path_factory.mktemp("files"), files)
        import_files(project, ImportRequest([folder], annotator=annotator))
        return next(gold_records(project)).id

    return run


def spelt(record):
    """The links whose arguments exist, like `With 头痛 发热`."""
    words = {one.id: one.surface(record.text) for one in record.entities}
    words |= {link.id: link.type for link in record.links}
    return [
        " ".join(filter(None, [link.value or link.type, *(words[to] for _, to in link.arguments)]))
        for link in record.links
        if all(to in words for _, to in link.arguments)
    ]


def gold(project, **options):
    return spelt(next(gold_records(project, **options)).record)


def confirmed(project, layer):
    return {one.record.name: one.record.confirmed for one in gold_records(project, layer=layer)}


def rule(project, *opinions):
    """Take these opinions in every difference of the first dispute."""
    dispute = find_disputes(project)[0]
    ruling = Ruling.of(dispute)
    for index in range(len(ruling.differences)):
        ruling = ruling.choosing(index, opinions)
    adjudicate(project, person(project), dispute, ruling.entities, ruling.layer_choices)


def stored(project, table):
    with project.read() as connection:
        return rows_of(connection, table)


def retype(session, old, new):
    with session.operation("retype") as journal:
        for row in journal.rows(relations, relations.c.type == old):
            journal.update(relations, row, type=new)


def pack_for(project, name, record_id, path):
    owner = person(project, name)
    with project.write() as connection:
        row = {"id": name, "record_id": record_id, "annotator_id": owner.id, "blind": False}
        connection.execute(assignments.insert(), row)
    return write_pack(project, path, owner).path


@pytest.mark.parametrize("name", ["brat", "jsonl", "xlsx"])
def test_every_kind_of_link_is_exported_as_it_was_imported(project, take, tmp_path, name):
    take(a=FOUND + WITH + CODE + TREATS + OTHERS)
    assert [len(stored(project, table)) for table in (relations, codes, links)] == [2, 1, 5]
    out = tmp_path / ("out" if name == "brat" else f"out.{name}")
    written = export_records(project, ExportRequest(out, WriteOptions(name)))
    assert spelt(read(written.out).records[0]) == [
        *("With 头痛 发热", "ICD10:R51 头痛", "Treats 布洛芬 头痛", "Give 布洛芬 发热"),
        *("After Give 头痛", "Same 头痛 发热", "AnnotatorNotes With", "Unsure Reference"),
    ]


def test_an_import_confirms_the_layers_of_its_corpus_in_all_of_its_records(project, take):
    take(a=FOUND, b=FOUND + WITH)
    take(c=FOUND + "A1\tAssertion T1 absent\n")
    whole = ((0, len(TEXT)),)
    assert confirmed(project, ENTITIES) == {"a": whole, "b": whole, "c": whole}
    assert confirmed(project, RELATIONS) == {"a": whole, "b": whole, "c": ()}
    assert confirmed(project, ATTRIBUTES) == {"a": (), "b": (), "c": whole}
    assert confirmed(project, CODES) == {"a": (), "b": (), "c": ()}


def test_a_layer_imported_later_is_confirmed_and_can_be_undone(project, take):
    take(a=FOUND, b=FOUND)
    take(a=FOUND + CODE, b=FOUND)
    before = dump(project)
    take(a=FOUND + CODE, b=FOUND)
    assert dump(project) == before
    assert (gold(project), all(confirmed(project, CODES).values())) == (["ICD10:R51 头痛"], True)
    undo_import(project, person(project).id, past_imports(project)[-1].id)
    assert (gold(project), any(confirmed(project, CODES).values())) == ([], False)


def test_enter_does_not_confirm_relations(project, take):
    (record,) = add_records(project, Record("a", TEXT))
    finish(session_of(project, "Bo"), record, *MARKS)
    assert [bool(confirmed(project, one)["a"]) for one in (ATTRIBUTES, RELATIONS)] == [True, False]
    take("An", a=FOUND + WITH + CODE)
    assert (find_disputes(project), gold(project)) == ([], ["With 头痛 发热", "ICD10:R51 头痛"])
    assert list(agreement(project)[0].as_json()["layers"]) == ["entities"]


def test_a_corpus_without_attributes_disputes_none(project, take):
    take("An", a=FOUND)
    take("Bo", a=FOUND + "A1\tAssertion T1 absent\n")
    assert find_disputes(project) == []
    assert next(gold_records(project)).record.entities[0].attributes == {"Assertion": "absent"}
    assert agreement(project)[0].together.overall.attribute_agreement is None


def test_a_ruling_for_someone_without_attributes_keeps_the_others(project, take):
    take("An", a=FOUND + WITH)
    take("Bo", a=FOUND + CAUSES + "A1\tAssertion T1 absent\n")
    assert len(Ruling.of(find_disputes(project)[0]).differences) == 1
    rule(project, 0)
    assert next(gold_records(project)).record.entities[0].attributes == {"Assertion": "absent"}
    assert gold(project) == ["With 头痛 发热"]


def test_correcting_an_entity_confirms_no_further_layer(project, take):
    record, lead = take("An", a=FOUND + WITH), session_of(project)
    entities.reshape(lead, annotation_on(lead, record, "发热"), [(4, 5)])
    assert (gold(project), confirmed(project, ATTRIBUTES)) == (["With 头痛 热"], {"a": ()})


def test_relations_follow_their_entities_through_edits_and_undo(project, take):
    record, lead = take(a=FOUND + WITH + CODE), session_of(project)
    before = stored(project, relations)
    sentences.reopen(lead, views(lead, record)[0])
    entities.reshape(lead, annotation_on(lead, record, "头痛"), [(7, 9)])
    finish(lead, record)
    assert gold(project) == ["With 咳嗽 发热", "ICD10:R51 咳嗽"]
    assert [(row["start"], row["end"]) for row in stored(project, codes)] == [(7, 9)]
    assert confirmed(project, RELATIONS) == {"a": ((0, len(TEXT)),)}
    entities.delete(lead, [annotation_on(lead, record, "咳嗽")])
    assert (gold(project), check_project(project)) == ([], [])
    while undo(project, lead.annotator.id):
        pass
    assert stored(project, relations) == before
    while redo(project, lead.annotator.id):
        pass
    assert gold(project) == []


def test_an_entity_can_be_deleted_while_an_import_adds_a_relation_to_it(project, take):
    record, lead = take(a=FOUND + WITH), session_of(project)
    (relation,) = stored(project, relations)
    with staging(project) as writer:
        with writer.write() as connection:
            connection.execute(relations.insert(), relation | {"id": f"{writer.running.id}1"})
        assert stored(project, relations) == [relation]
        entities.delete(lead, [annotation_on(lead, record, "头痛")])
    assert (len(stored(project, relations)), check_project(project)) == (0, [])


def test_both_parts_of_a_split_entity_keep_the_sources_of_its_values(project, take):
    record, lead = take(a=FOUND + "A1\tAssertion T1 absent\n"), session_of(project)
    entities.split(lead, annotation_on(lead, record, "头痛"), 1)
    rows = [row for row in stored(project, entity_table) if row["attributes"]]
    assert {row["fragments"] for row in rows} >= {"0 1", "1 2"}
    assert {row["attribute_sources"]["Assertion"] for row in rows} == {"import"}


def test_each_attribute_value_keeps_its_source(project, take):
    (record,), lead = add_records(project, Record("b", TEXT, split="train")), session_of(project)
    add_entity(lead, record, "Symptom", "咳嗽")
    add_entity(lead, record, "Symptom", "头痛")
    entities.set_attribute(lead, [annotation_on(lead, record, "头痛")], "Assertion", "possible")
    sentences.confirm(lead, views(lead, record))
    entities.reshape(lead, annotation_on(lead, record, "咳嗽"), [(7, 8)])
    take(a=FOUND + "A1\tAssertion T1 absent\n")
    sources = [row["attribute_sources"] for row in stored(project, entity_table)]
    assert [one["Assertion"] for one in sources if one] == ["cue", "person", "import"]
    history = entity_history(lead, record, annotation_on(lead, record, "咳").entity.id)
    assert "Set Assertion to absent, from nearby words" in [str(one.what) for one in history]


@pytest.mark.parametrize(
    ("first", "second", "readings"),
    [
        (WITH, CAUSES, ["With 头痛 发热", "Causes 发热 头痛"]),
        (CODE, CODE.replace("R51", "G44"), ["ICD10:R51 头痛", "ICD10:G44 头痛"]),
    ],
)
def test_different_relations_or_codes_make_a_dispute(
    project, take, tmp_path, first, second, readings
):
    take("An", a=FOUND + TREATS + first)
    take("Bo", a=FOUND + TREATS + second)
    (dispute,) = find_disputes(project)
    assert (dispute.is_open, len(dispute.layer_differences)) == (True, 1)
    layer = dispute.layer_differences[0].layer
    assert (gold(project), confirmed(project, layer)) == (["Treats 布洛芬 头痛"], {"a": ((6, 15),)})
    written = export_records(project, ExportRequest(tmp_path / "out"))
    assert losses(written) == {f"{layer.title} in open dispute were left out": ["a: 0-6"]}

    for opinion, reading in enumerate(readings):
        rule(project, opinion)
        assert set(gold(project)) == {"Treats 布洛芬 头痛", reading}
        assert not find_disputes(project)[0].is_open
    rule(project)
    assert (gold(project), check_project(project)) == (["Treats 布洛芬 头痛"], [])
    assert set(gold(project, annotator=person(project, "Bo"))) >= {readings[1]}
    for _ in range(3):
        undo(project, person(project).id)
    assert find_disputes(project) == [dispute]


def test_a_ruling_on_the_entities_alone_leaves_the_relations_in_dispute(project, take):
    take("An", a=FOUND + WITH)
    take("Bo", a=FOUND + CAUSES)
    (dispute,) = find_disputes(project)
    adjudicate(project, person(project), dispute, Ruling.of(dispute).entities)
    (dispute,) = find_disputes(project)
    assert (dispute.is_open, Ruling.of(dispute).undecided, gold(project)) == (True, [0], [])


def test_a_relation_is_the_same_whichever_argument_is_written_first(project, take):
    take("An", a=FOUND + WITH + OTHERS + CODE)
    before = gold(project)
    take("Bo", a=FOUND + "R1\tWith Arg2:T2 Arg1:T1\n" + OTHERS + CODE)
    assert (find_disputes(project), gold(project)) == ([], before)


def test_relations_of_a_disputed_entity_go_with_the_chosen_one(project, take):
    take("An", a=FOUND + TREATS)
    take("Bo", a=FOUND.replace("11 14\t布洛芬", "10 14\t予布洛芬") + TREATS)
    (dispute,) = find_disputes(project)
    assert (dispute.sentence.span, dispute.layer_differences) == ((6, 15), ())
    for opinion, drug in enumerate(["布洛芬", "予布洛芬"]):
        rule(project, opinion)
        assert gold(project) == [f"Treats {drug} 头痛"]


def test_a_note_on_a_relation_follows_it_into_the_ruling(project, take):
    take("An", a=FOUND + WITH + "#1\tAnnotatorNotes R1\t同时\n")
    take("Bo", a=FOUND + CAUSES)
    rule(project, 0)
    assert set(gold(project)) == {"With 头痛 发热", "AnnotatorNotes With"}
    rule(project, 1)
    assert gold(project) == ["Causes 发热 头痛"]


def test_agreement_has_each_layer_that_both_confirmed(project, take, cner):
    take("An", a=FOUND + TREATS + WITH + CODE)
    take("Bo", a=FOUND + TREATS)
    assert agreement(project)[0].as_json()["layers"] == {
        "entities": {"sentences": 2, "count_a": 3, "count_b": 3, "f1": 1.0},
        "relations": {"sentences": 2, "count_a": 2, "count_b": 1, "f1": 2 / 3},
    }
    printed = cner("agreement", project.location.with_password()).out
    assert printed.splitlines()[-1].split() == ["Relations", "2", "2/1", "0.667"]


def test_a_pack_carries_relations_and_codes_out_and_back(project, take, tmp_path):
    record = take("An", a=FOUND + WITH + TREATS + CODE + OTHERS)
    pack = pack_for(project, "An", record, tmp_path / "an.cner")
    with working_in(pack) as an:
        assert gold(an.project) == gold(project)
        retype(an, "With", "Causes")
        entities.reshape(an, annotation_on(an, record, "头痛"), [(1, 2)])
        entities.delete(an, [annotation_on(an, record, "布洛芬")])
        expected = gold(an.project)
    assert expected[:2] == ["Causes 痛 发热", "ICD10:R51 痛"]
    write_pack(project, pack, None)
    for _ in range(2):
        [merged], _ = merge_packs(project, person(project), [pack])
        assert (gold(project), merged.conflicts, check_project(project)) == (expected, [], [])


@on_sqlite_alone
def test_a_pack_has_colleagues_gold_relations_but_not_a_partners(project, take, tmp_path):
    record = take("An", a=FOUND + WITH + CODE + OTHERS)
    with working_in(pack_for(project, "Bo", record, tmp_path / "bo.cner")) as bo:
        assert gold(bo.project) == gold(project)
        assert confirmed(bo.project, RELATIONS) == confirmed(project, RELATIONS)
        assert confirmed(bo.project, ATTRIBUTES) == {"a": ()}
    with working_in(pack_for(project, "Cy", record, tmp_path / "cy.cner")) as cy:
        assert [stored(cy.project, table) for table in (relations, codes, links)] == [[], [], []]


def test_work_on_two_layers_merges_and_on_one_layer_conflicts(project, take, tmp_path):
    record = take("An", a=FOUND + WITH)
    pack = pack_for(project, "An", record, tmp_path / "an.cner")
    copy, here = shutil.copy(pack, tmp_path / "copy.cner"), session_of(project, "An")
    entities.reshape(here, annotation_on(here, record, "头痛"), [(1, 2)])
    for path, new in ((pack, "Causes"), (copy, "After")):
        with working_in(path) as an:
            retype(an, "With", new)
    assert merge_packs(project, person(project), [pack])[0][0].conflicts == []
    assert gold(project) == ["Causes 痛 发热"]
    assert merge_packs(project, person(project), [copy])[0][0].conflicts == [("a", 0, 6)]
    assert gold(project) == []
    (dispute,) = find_disputes(project)
    aside = [one.set_aside for one in dispute.opinions].index(True)
    rule(project, aside)
    assert (gold(project), find_disputes(project)) == (["After 痛 发热"], [])


@on_sqlite_alone
def test_a_layer_confirmed_empty_in_a_pack_comes_back(project, take, tmp_path):
    record = take("An", a=FOUND)
    with working_in(pack := pack_for(project, "An", record, tmp_path / "an.cner")) as an:
        sentence = views(an, record)[0].sentence
        with an.operation("confirm") as journal:
            add_confirmations(journal, sentence, an.annotator.id, ConfirmationMode.BLIND, [CODES])
    merge_packs(project, person(project), [pack])
    assert confirmed(project, CODES) == {"a": (sentence.span,)}


def test_a_purge_leaves_no_annotation_of_any_layer(project, take):
    take("An", a=FOUND + WITH + CODE + OTHERS)
    take("Bo", a=FOUND + CAUSES)
    rule(project, 0)
    purge_records(project, person(project).id, ["a"])
    assert not any(word in str(dump(project)) for word in ("Arg1", "R51", "同时"))


def test_reading_finished_records_whole_gives_the_same_gold(project, take):
    take("An", a=FOUND, b=FOUND, c=FOUND + WITH)
    take("Bo", b=FOUND.replace("Medication", "Test"))
    (partly,), lead = add_records(project, Record("d", TEXT)), session_of(project)
    sentences.confirm(lead, views(lead, partly)[:1])
    for annotator in (None, person(project, "An"), person(project, "Bo")):
        slow, fast = (
            list(gold_records(project, annotator=annotator, drafts=True, by_sentence=by_sentence))
            for by_sentence in (True, False)
        )
        assert [(one.record, one.disputed) for one in fast] == [
            (one.record, one.disputed) for one in slow
        ]
        assert [len(one.sentences) for one in fast] == [1, 2, 2, 2]
