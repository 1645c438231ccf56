from collections import Counter
from dataclasses import replace

import pytest

from app.formats import FORMATS, WRITABLE
from app.formats.core.writing import Extra
from cner_model.text import Link, Section
from tests.corpus_files import only, write
from tests.samples import labelled

KEPT = {
    Extra.ATTRIBUTES: lambda record: record.entities[0].attributes,
    Extra.NOTES: lambda record: record.entities[0].note,
    Extra.LINKS: lambda record: record.links,
    Extra.SECTIONS: lambda record: record.sections,
    Extra.PATIENT: lambda record: record.patient,
    Extra.METADATA: lambda record: record.metadata,
    Extra.SPLIT: lambda record: record.split,
    Extra.ORIGIN: lambda record: record.model_labelled,
}


def test_no_two_formats_claim_one_name_or_suffix():
    rows = FORMATS.values()
    claims = Counter(one for row in rows for one in (row.name, *row.aliases, *row.suffixes))
    assert max(claims.values()) == 1


@pytest.mark.parametrize("name", WRITABLE)
def test_a_format_holds_exactly_what_its_row_says(tmp_path, name):
    plain = labelled("a", "左腿疼痛", ("Body", (0, 2)), ("Symptom", (2, 4)))
    body, symptom = plain.entities
    record = replace(
        plain,
        entities=(
            replace(body, id="T1", attributes={"Side": "left"}, note="check"),
            replace(symptom, id="T2"),
        ),
        links=(Link("R1", "relation", "Site", (("Arg1", "T2"), ("Arg2", "T1"))),),
        sections=(Section("主诉", 0, 4),),
        patient="p1",
        metadata={"ward": "3"},
        split="dev",
        confirmed=(),
        model_labelled=True,
    )
    back = only(write(tmp_path, [record], name).out)
    assert {extra for extra in Extra if KEPT[extra](back)} == FORMATS[name].holds
