"""Small valid sample files for every reader, and for every kind of file that it accepts."""

import csv
import io
import json
import zipfile
from pathlib import Path

from docx import Document

from app.formats import FORMATS, WRITABLE, WriteOptions, write_corpus
from cner_model.text import Attribute, Entity, Fragment, Label, Link, Record, Section
from tests import pdf_files, workbook_files

Files = dict[str, bytes]

# For the samples that are not named after a format, the format that reads them.
OTHER_KINDS = {
    "xls": "xlsx",
    "ods": "xlsx",
    "prodigy": "jsonl",
    "labelstudio-csv": "labelstudio",
    "zip": None,
    "dictionary": None,
}
READERS = (*FORMATS, *OTHER_KINDS)

_TEXT = "皮肤粗糙、苍白。\r\nDolor torácico 𬌗。"
_RECORD = Record(
    "a",
    _TEXT,
    (
        Entity("Symptom", (Fragment(0, 4),), {"Assertion": "absent"}, "两行\n笔记", "T1"),
        Entity("Symptom", (Fragment(0, 2), Fragment(5, 7)), id="T2"),
        Entity("Disease", (Fragment(10, 24),), id="T3"),
    ),
    (Fragment(0, len(_TEXT)),),
    split="dev",
    patient="007",
    sections=(Section("主诉", 0, 8),),
    links=(
        Link("R1", "relation", "With", (("Arg1", "T1"), ("Arg2", "T2"))),
        Link("E1", "event", "Disease", (("", "T3"), ("Theme", "T1"))),
        Link("A9", "attribute", "Sure", (("", "E1"),)),
        Link("N1", "normalisation", "Reference", (("", "T1"),), "ICD10:R60", "水肿"),
        Link("*1", "equivalence", "Same", (("", "T1"), ("", "T2"))),
    ),
    metadata={"科室": "内科"},
)
_LABELS = (Label("Symptom", "症状", "#e69f00", attributes=(Attribute("Assertion", ("absent",)),)),)
_ROWS = [
    ["id", "姓名", "主诉", "现病史"],
    ["007", "某", "皮肤粗糙", "发热"],
    [8, "某", "头痛", "三天"],
]


def sample(name: str, folder: Path) -> Files:
    """Return the named sample as a mapping of file names to contents. It may write in `folder`."""
    if name in WRITABLE:
        options = WriteOptions(name, scheme="multi-label")
        write_corpus([_RECORD], _LABELS, folder / f"a{FORMATS[name].export_suffix}", options)
    elif name == "docx":
        document = Document()
        document.add_paragraph(_TEXT)
        document.add_table(1, 2).cell(0, 0).text = "体温"
        document.save(folder / "a.docx")
    elif name == "pdf":
        pdf_files.pdf(
            folder / "a.pdf", [pdf_files.text("皮肤粗糙、苍白。"), pdf_files.text("T 38", y=680)]
        )
    elif name in ("xls", "ods"):
        getattr(workbook_files, name)(folder / f"a.{name}", _ROWS)
    elif name == "zip":
        with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("病区/a.txt", _TEXT)
            archive.writestr("病区/a.ann", "T1\tSymptom 0 4\t皮肤粗糙\n")
            archive.writestr(*_texts()["csv"])
    else:
        file_name, text = _texts()[name]
        return {file_name: text.encode()}
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.name: path.read_bytes() for path in files}


def _lines(*items: object) -> str:
    return "".join(f"{json.dumps(item, ensure_ascii=False)}\n" for item in items)


def _texts() -> dict[str, tuple[str, str]]:
    span = {"start_pos": 0, "end_pos": 2, "label_type": "解剖部位"}
    mention = {"start_idx": 0, "end_idx": 1, "type": "bod", "entity": "皮肤"}
    return {
        "ccks2019": ("a.txt", 2 * _lines({"originalText": _TEXT, "entities": [span]})),
        "cmeee": ("a.json", json.dumps(2 * [{"text": _TEXT, "entities": [mention]}], indent=1)),
        "cluener": ("a.json", 2 * _lines({"text": _TEXT, "label": {"bod": {"皮肤": [[0, 1]]}}})),
        "csv": (
            "a.csv",
            f'标题\n\nid,姓名,patient,split,主诉,现病史\n007,某,p1,dev,"{_TEXT}",发热\n',
        ),
        "dictionary": ("a.txt", "术语\t标签\n头痛\t症状\nchest pain\tSymptom\n"),
        "txt": ("a.txt", _TEXT),
        "yedda": ("a.txt.ann", "[@[@皮肤#Body*]粗糙#症状*]、苍白。\n仍[$苍白#症状*]。"),
        "doccano": ("a.jsonl", _doccano()),
        "prodigy": ("a.jsonl", _prodigy()),
        **_label_studio(),
        "pubtator": (
            "a.txt",
            "1|t|皮肤粗糙\n1|a|用布洛芬\n1\t0\t4\t皮肤粗糙\tDisease\tD1\n"
            "1\t6\t9\t布洛芬\tChemical\tD2\n1\tCID\tD2\tD1\n",
        ),
        "bioc": ("a.xml", _BIOC),
        "medtator": ("a.xml", _MEDTATOR),
        "webanno": ("a.tsv", _WEBANNO),
    }


def _doccano() -> str:
    spans = [{"id": at, "label": "S", "start_offset": at, "end_offset": at + 2} for at in (0, 5)]
    relations = [{"id": 1, "from_id": 0, "to_id": 5, "type": "With"}]
    return _lines(
        {"id": 1, "text": _TEXT, "entities": spans, "relations": relations, "Comments": ["待核"]},
        {"id": 2, "data": _TEXT, "label": [[25, 27, "S"]], "meta": {"姓名": "某"}},
        {"id": 3, "text": _TEXT, "annotations": [{**spans[0], "label": 7, "user": 1}]},
    )


def _prodigy() -> str:
    first, second = ({"start": at, "end": at + 2, "label": "S"} for at in (0, 5))
    relation = {"head": 0, "child": 5, "head_span": first, "child_span": second, "label": "With"}
    return _lines(
        {"text": _TEXT, "spans": [first, second], "relations": [relation], "answer": "accept"},
        {"text": _TEXT, "spans": [{**first, "answer": "accept"}], "_view_id": "ner"},
    )


def _label_studio() -> dict[str, tuple[str, str]]:
    values = [
        {"start": at, "end": at + 2, "text": _TEXT[at : at + 2], "labels": ["S"]} for at in (0, 5)
    ]
    results = [
        *({"id": f"r{one['start']}", "to_name": "text", "value": one} for one in values),
        {"id": "r0", "from_name": "Sure", "value": {"start": 0, "end": 2, "choices": ["yes"]}},
        {"id": "r0", "from_name": "ICD", "value": {"start": 0, "end": 2, "text": ["R23"]}},
        {"type": "relation", "from_id": "r0", "to_id": "r5", "direction": "bi", "labels": ["W"]},
    ]
    tasks = [
        {"id": 1, "data": {"text": _TEXT}, "annotations": [{"completed_by": 1, "result": results}]},
        {"id": 2, "data": {"text": _TEXT}, "predictions": [{"result": results[:1]}]},
    ]
    table = io.StringIO()
    csv.writer(table).writerows(
        [
            ["annotation_id", "annotator", "id", "label", "text"],
            [4, 1, 1, json.dumps(values, ensure_ascii=False), _TEXT],
            [5, 1, 2, "", "今日查房。"],
        ]
    )
    return {
        "labelstudio": ("a.json", json.dumps(tasks, ensure_ascii=False)),
        "labelstudio-csv": ("a.csv", table.getvalue()),
    }


_BIOC = """<?xml version="1.0" encoding="UTF-8"?>
<collection><source/><document><id>1</id>
<passage><infon key="type">title</infon><offset>0</offset><text>皮肤粗糙、苍白</text>
<annotation id="a"><infon key="type">Symptom</infon><infon key="MESH">D1</infon>
<location offset="0" length="2"/><location offset="5" length="2"/>
<text>皮肤 苍白</text></annotation>
<annotation id="b"><infon key="type">Body</infon><location offset="0" length="2"/></annotation>
</passage>
<relation><infon key="type">At</infon>
<node refid="a" role="x"/><node refid="b" role="y"/></relation>
</document></collection>
"""
_MEDTATOR = """<?xml version="1.0" encoding="UTF-8"?>
<TASK><TEXT><![CDATA[皮肤粗糙、苍白]]></TEXT><TAGS>
<Symptom spans="0~2,5~7" text="皮肤...苍白" id="S0" certainty="positive"/>
<Body spans="0~2" text="皮肤" id="B0" CUI="C1"/>
<At id="L0" fromID="S0" fromText="皮肤...苍白" toID="B0" toText="皮肤"/>
</TAGS></TASK>
"""
_WEBANNO = """#FORMAT=WebAnno TSV 3.3
#T_SP=webanno.custom.Finding|value
#T_RL=webanno.custom.Relation|label|BT_webanno.custom.Finding


#Text=皮肤粗糙
1-1\t0-2\t皮肤\tSymptom[1]|Body[2]\tAt\t1-1[1_2]
1-2\t2-4\t粗糙\tSymptom[1]\t_\t_
"""
