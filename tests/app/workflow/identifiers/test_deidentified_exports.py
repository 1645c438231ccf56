"""No marked value is in a de-identified export, and the annotations still fit the text."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import chain, cycle, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.formats import FORMATS, WRITABLE, WriteOptions
from app.workflow.core.labels import add_labels
from app.workflow.identifiers import marking
from app.workflow.identifiers.deidentifier import SECRET, Deidentification, Deidentifier
from app.workflow.identifiers.review import Review, State, places_of
from app.workflow.identifiers.rewriting import rewritten
from app.workflow.import_export.deidentify import Privacy
from app.workflow.import_export.exporting import ExportRequest, ExportSelection, export_records
from cner_model.identifiers import Identifier, Kind, Style
from cner_model.text import Attribute, CnerError, Fragment, Label
from tests.corpus_files import put, read
from tests.identifier_samples import FINDINGS, VALUES, marked_project, values_in
from tests.samples import add_records, labelled, person

LABELS = [
    Label(
        "Finding", "所见", guideline="如欧阳𬌗峰一例", attributes=(Attribute("Who", tuple(VALUES)),)
    ),
    Label("Site", "杏林济世堂"),
]


def export(project, out, name="jsonl", style=Style.INVENTED, unchecked=False):
    privacy = Privacy(deidentify=Deidentification(style, unchecked))
    request = ExportRequest(out, WriteOptions(name), ExportSelection(everything=True), privacy)
    return export_records(project, request)


def findings(records):
    return [[one.surface(record.text) for one in record.entities] for record in records]


def test_no_marked_value_is_in_any_byte_and_annotations_cover_their_words(file_project, tmp_path):
    with file_project.write() as connection:
        add_labels(connection, LABELS)
    originals = list(marked_project(file_project, seed=0).values())
    cases = [*zip(WRITABLE, cycle(Style)), *product(["jsonl"], Style)]
    for name, style in dict.fromkeys(cases):
        out = tmp_path / f"{style}-{name}{FORMATS[name].export_suffix}"
        export(file_project, out, name, style)
        with file_project.read() as connection:
            assert not values_in(out, [*VALUES, SECRET.get(connection)]), name
        corpus = read(out)
        # CoNLL writes a character on each line, so a value is whole only once it has been read.
        assert not any(value in repr(corpus) for value in VALUES), name
        written = Counter(chain.from_iterable(findings(corpus.records)))
        assert written["头痛"] == sum(found.count("头痛") for found in findings(originals)), name
        assert written.keys() <= {*FINDINGS, "皮肤", "苍白"}, name
        if FORMATS[name].is_lossless:
            assert findings(corpus.records) == findings(originals), name
            assert all(one.sections[0].end == len(one.text) for one in corpus.records), name
            assert all(len(one.links) == 1 for one in corpus.records), name
    plain = ExportRequest(tmp_path / "plain.xlsx", WriteOptions("xlsx"))
    assert values_in(export_records(file_project, plain).out) == VALUES.keys()


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(
            st.text("ab", max_size=3),
            st.text("c", min_size=1, max_size=3),
            st.text("X", min_size=1, max_size=4),
        )
    ),
    st.data(),
)
def test_a_range_keeps_the_words_that_were_not_replaced(parts, data):
    text, replacements = "", []
    for kept, old, new in parts:
        text += kept + old
        replacements.append((Fragment(len(text) - len(old), len(text)), new))
    new_text, moves = rewritten(text, replacements)
    span = Fragment(*sorted(data.draw(st.integers(0, len(text))) for _ in "se"))
    moved = moves.span(*span)
    assert moved.of(new_text).replace("X", "") == span.of(text).replace("c", "")
    assert moves.reversed().span(*moved).contains(span)


def test_a_patients_dates_keep_their_intervals_in_every_export(file_project, tmp_path):
    add_records(
        file_project,
        labelled("a", "2021年3月5日入院。", patient="P1", metadata={"出院日期": "2021-03-15"}),
        labelled("b", "2021年4月4日复诊。", patient="P1"),
    )
    for name in "ab":
        export(file_project, tmp_path / f"{name}.jsonl", unchecked=True)
    first, second = read(tmp_path / "a.jsonl").records
    admitted, left, seen = (
        date(*map(int, re.findall(r"\d+", text)))
        for text in (first.text, first.metadata["出院日期"], second.text)
    )
    assert admitted != date(2021, 3, 5)
    assert [(one - admitted).days for one in (left, seen)] == [
        10,
        30,
    ]
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()


def test_a_dismissed_occurrence_stays_and_a_short_number_is_replaced_only_where_marked(
    file_project, tmp_path
):
    named, _ = add_records(file_project, "高明，12，林望舒。", "血压增高明显，12 mg，林望舒。")
    lead = person(file_project).id
    places = [
        Identifier(0, 2, Kind.NAME),
        Identifier(3, 5, Kind.NUMBER),
        Identifier(6, 9, Kind.NAME),
    ]
    marking.accept(file_project, lead, {named: places})
    for group in Review.read(file_project).groups(State.FOUND):
        marking.dismiss(file_project, lead, places_of(group.occurrences))
    export(file_project, tmp_path / "o.jsonl", style=Style.MASK, unchecked=True)
    texts = [one.text for one in read(tmp_path / "o.jsonl").records]
    assert texts == ["**，**，***。", "血压增高明显，12 mg，林望舒。"]


def test_files_that_hold_a_known_value_never_appear(file_project, tmp_path, monkeypatch):
    add_records(file_project, replace(labelled("a", "姓名：林望舒。"), metadata={"x": "1"}))
    monkeypatch.setattr(Deidentifier, "metadata", lambda *_: {"x": "林望舒"})
    (out := tmp_path / "out").mkdir()
    with pytest.raises(CnerError, match="Nothing was written, because the identifier"):
        export(file_project, out / "o.xlsx", "xlsx", unchecked=True)
    assert not list(out.iterdir())


def test_the_command_warns_of_identifiers_and_leaves_unchecked_records_out(
    cner, project_file, file_project, tmp_path
):
    table = "住院号,病历内容\nZY00991,电话13912345678。\nZY00992,头痛。\n"
    cner("import", project_file, put(tmp_path / "in", {"a.csv": table}))
    options = ("--format", "jsonl", "--all")
    plain = cner("export", project_file, tmp_path / "plain.jsonl", *options)
    assert plain.status == 0
    assert "hold identifiers" in plain.err
    assert "ZY00992" not in plain.err
    refused = cner("export", project_file, tmp_path / "o.jsonl", *options, "--deidentify")
    assert refused.status == 1
    assert "--unchecked" in refused.err
    first, _ = Review.read(file_project).records.values()
    marking.check(file_project, person(file_project).id, first)
    options += ("--deidentify", "--replace-with", "placeholder")
    done = cner("export", project_file, tmp_path / "o.jsonl", *options)
    (record,) = read(tmp_path / "o.jsonl").records
    assert (record.name, record.patient, record.text) == (
        "record-00001",
        "patient-00001",
        "电话[电话]。",
    )
    assert "left out because no person has checked" in done.out
    assert not done.err
    assert "record-00001\tpatient-00001\tZY00991" in cner("identifiers", project_file, "--key").out
