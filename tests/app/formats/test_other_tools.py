import re

import pytest
from bioc import (
    BioCAnnotation,
    BioCCollection,
    BioCDocument,
    BioCLocation,
    BioCPassage,
    BioCSentence,
    biocxml,
)

from app.formats import ReadOptions, bioc, medtator, pubtator, webanno
from app.formats.core import limits
from app.formats.core.format import SourceFile
from app.formats.core.problems import FileError
from app.formats.core.reading import ReadContext
from cner_model.text import CnerError
from tests.corpus_files import confirmed_text, only, problems, put, surfaces
from tests.corpus_files import read as read_all


class Read:
    """What a reader gives for one file."""

    def __init__(self, module, folder, content, name="a.txt", **options):
        path = put(folder, {name: content}) / name
        reading = ReadContext(ReadOptions(**options))
        self.records = list(module.read(SourceFile("", path), reading))
        self.record = self.records[0] if self.records else None
        self.problems = [f"{one.line}: {one.cause}" for one in reading.findings.problems]
        self.notices = "\n".join(map(str, reading.findings.notices))


def links(record):
    """Each link as its type, the words or type of what it joins, and its value or text."""
    names = {one.id: one.surface(record.text) for one in record.entities}
    names |= {link.id: link.type for link in record.links}
    return [
        " ".join(
            filter(
                None, [link.type, *(names[to] for _, to in link.arguments), link.value, link.text]
            )
        )
        for link in record.links
    ]


def rows(*lines):
    return "".join(line.replace("⇥", "\t") + "\n" for line in lines)


PUBTATOR = rows(
    "71|t|布洛芬致胃痛",
    "71|a|𠮷某服布洛芬后肝肾损伤。",
    "71⇥10⇥13⇥布洛芬⇥Chemical⇥MESH:D007052",
    "71⇥0⇥3⇥布洛芬⇥Chemical⇥MESH:D007052⇥",
    "71⇥4⇥6⇥胃痛⇥Disease⇥-1",
    "71⇥14⇥18⇥肝肾损伤⇥Disease⇥D1|D2⇥肝损伤|肾损伤",
    "71⇥CID⇥D007052⇥D2⇥Novel",
    "",
    "72|t|今日查房",
    "72|a|",
)


def test_pubtator_gives_mentions_codes_and_relations(tmp_path):
    read = Read(pubtator, tmp_path, PUBTATOR)
    record = read.record
    assert (record.name, record.text) == ("71", "布洛芬致胃痛\n𠮷某服布洛芬后肝肾损伤。")
    assert record.sections == (("title", 0, 6), ("abstract", 7, 19))
    assert surfaces(record) == [
        "Chemical 布洛芬",
        "Chemical 布洛芬",
        "Disease 胃痛",
        "Disease 肝肾损伤",
    ]
    assert links(record) == [
        "Reference 布洛芬 MESH:D007052",
        "Reference 布洛芬 MESH:D007052",
        "Reference 肝肾损伤 Disease:D1 肝损伤",
        "Reference 肝肾损伤 Disease:D2 肾损伤",
        "CID 布洛芬 肝肾损伤",
        "novel CID Novel",
    ]
    assert record.links[4].arguments[0] == ("Arg1", record.entities[1].id)
    assert (record.wholly_confirmed, read.problems) == (True, [])
    assert "first mention of each code" in read.notices


def test_spaces_that_an_editor_left_at_line_ends_change_nothing(tmp_path):
    spaced = Read(pubtator, tmp_path, PUBTATOR.replace("\n", "  \n"))
    assert spaced.records == Read(pubtator, tmp_path, PUBTATOR).records


def test_pubtator_needs_no_blank_line_and_no_code_column(tmp_path):
    content = rows(
        "1|t|Fever ⇥⇥",
        "1|a|BRAF V600E",
        "1⇥12⇥17⇥V600E⇥Variant⇥p|SUB|V|600|E",
        "2|t|Pain",
        "2⇥0⇥4⇥Pain⇥Sign",
    )
    first, second = Read(pubtator, tmp_path, content.replace("\n", "\r\n")).records
    assert links(first) == ["Reference V600E Variant:p|SUB|V|600|E"]
    assert (surfaces(second), second.links) == (["Sign Pain"], ())


@pytest.mark.parametrize("offsets", ["6⇥8", "7⇥9", "17⇥23"])
def test_pubtator_offsets_may_count_characters_utf16_or_bytes(tmp_path, offsets):
    record = Read(
        pubtator, tmp_path, rows("1|t|𠮷某", "1|a|自诉有头痛三天", f"1⇥{offsets}⇥头痛⇥S")
    ).record
    assert (record.text, surfaces(record)) == ("𠮷某\n自诉有头痛三天", ["S 头痛"])


def test_pubtator_faults_are_named_by_line_and_leave_the_text_unconfirmed(tmp_path):
    content = rows(
        "1|t|头痛。发热。",
        "1⇥0⇥2⇥头痛⇥S⇥A1",
        "1⇥2⇥4⇥发热⇥S",
        "2⇥0⇥2⇥头痛⇥S",
        "1⇥CID⇥B1⇥B2",
        "咳嗽",
        "1⇥CID⇥A1⇥B2",
    )
    read = Read(pubtator, tmp_path, content)
    assert [problem[:14] for problem in read.problems] == [
        "3: The mention", "4: The line be", "5: This CID re", "6: A PubTator ",
    ]  # fmt: skip
    assert (surfaces(read.record), read.record.confirmed) == (["S 头痛"], ())
    assert "no entity has one of their codes (1): 1 CID A1 B2" in read.notices


def collection(*documents):
    body = "\n".join(f"<document><id>d{n}</id>{one}</document>" for n, one in enumerate(documents))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
        f"<collection><source/><date/><key/>\n{body}</collection>"
    )


def infons(**values):
    return "".join(f'<infon key="{key}">{value}</infon>' for key, value in values.items())


def annotation(given_id, words, *locations, **values):
    places = "".join(f'<location offset="{at}" length="{length}"/>' for at, length in locations)
    return (
        f'<annotation id="{given_id}">{infons(**values)}{places}<text>{words}</text></annotation>'
    )


def passage(offset, text, *inside, tag="passage"):
    return f"<{tag}><offset>{offset}</offset><text>{text}</text>{''.join(inside)}</{tag}>"


def relation(*nodes, **values):
    joined = "".join(f'<node refid="{target}" role="{role}"/>' for role, target in nodes)
    return f"<relation>{infons(**values)}{joined}</relation>"


BIOC = collection(
    infons(ward="呼吸科")
    + passage(0, "入院记录", infons(type="title"))
    + passage(
        7,
        "皮肤粗糙、苍白，T&lt;37",
        annotation("a", "皮肤 苍白", (7, 2), (12, 2), type="Symptom", negated="no", note="待查"),
        annotation("b", "皮肤", (7, 2), type="Body", MESH="D012867", annotator="li@example.org"),
    )
    + relation(("finding", "a"), ("site", "b"), type="At", certainty="high"),
    passage(0, "今日查房"),
)


def test_bioc_gives_fragments_attributes_codes_and_relations(tmp_path):
    read = Read(bioc, tmp_path, BIOC)
    record = read.record
    assert record.text == "入院记录  \n皮肤粗糙、苍白，T<37"
    assert surfaces(record) == ["Symptom 皮肤…苍白", "Body 皮肤"]
    assert [(one.attributes, one.note) for one in record.entities] == [
        ({"negated": "no"}, "待查"),
        ({}, ""),
    ]
    assert links(record) == [
        "Reference 皮肤 MESH:D012867",
        "At 皮肤…苍白 皮肤",
        "certainty At high",
    ]
    assert (record.sections, record.metadata) == ((("title", 0, 4),), {"ward": "呼吸科"})
    assert "left out (1): annotator" in read.notices


def test_bioc_reads_the_sentences_that_the_bioc_library_writes(tmp_path):
    first, second = (
        BioCSentence.of_text("No fever.", 0),
        BioCSentence.of_text("Dry cough.", 10),
    )
    cough = BioCAnnotation()
    cough.id, cough.text, cough.infons = "1", "cough", {"type": "Symptom"}
    cough.add_location(BioCLocation(14, 5))
    second.add_annotation(cough)
    document = BioCDocument.of_passages(BioCPassage.of_sentences(first, second))
    document.id = "note"
    record = Read(bioc, tmp_path, biocxml.dumps(BioCCollection.of_documents(document))).record
    assert (record.text, surfaces(record)) == ("No fever.\nDry cough.", ["Symptom cough"])


@pytest.mark.parametrize(("second", "place"), [(3, (4, 2)), (4, (5, 2)), (8, (11, 6)), (0, (1, 2))])
def test_bioc_offsets_may_count_characters_utf16_or_bytes_or_begin_afresh(tmp_path, second, place):
    content = collection(
        passage(0, "𠮷某") + passage(second, "诉头痛三天", annotation("1", "头痛", place, type="S"))
    )
    record = Read(bioc, tmp_path, content).record
    assert (record.text.split(), surfaces(record)) == (["𠮷某", "诉头痛三天"], ["S 头痛"])


def test_bioc_ids_may_begin_afresh_in_each_passage(tmp_path):
    def part(offset, site, finding):
        return passage(
            offset,
            site + finding,
            annotation("0", site, (offset, 1), type="Body"),
            annotation("1", finding, (offset + 1, 1), type="Sign"),
            relation(("", "1"), ("", "0"), type="At"),
        )

    content = collection(
        part(0, "头", "痛") + part(3, "腿", "肿") + relation(("", "1"), ("", "0"), type="Any")
    )
    read = Read(bioc, tmp_path, content)
    assert links(read.record) == ["At 痛 头", "At 肿 腿"]
    assert read.problems == ["4: This Any refers to something that is missing or faulty."]


@pytest.mark.parametrize(
    "written",
    [
        relation(relation="CID", Chemical="D1", Disease="D2"),
        relation(type="CID", entity1="MESH:D1", entity2="D2"),
        relation(("0,1", "0"), type="CID", role1="Chemical|MESH:D1", role2="Disease|MESH:D2"),
    ],
)
def test_bioc_relations_between_codes_join_their_mentions(tmp_path, written):
    drug = annotation("0", "碘", (0, 1), type="Chemical", identifier="MESH:D1")
    rash = annotation("1", "皮疹", (2, 2), type="Disease", identifier="MESH:D2")
    record = Read(bioc, tmp_path, collection(passage(0, "碘致皮疹", drug, rash) + written)).record
    assert links(record)[2:] == ["CID 碘 皮疹"]


def test_an_excerpt_from_far_into_a_document_begins_with_its_own_text(tmp_path):
    content = collection(passage(10**9, "发热", annotation("1", "发热", (10**9, 2), type="S")))
    record = Read(bioc, tmp_path, content).record
    assert (record.text, surfaces(record)) == ("发热", ["S 发热"])


def test_personal_details_of_a_document_are_not_stored(tmp_path):
    read = Read(bioc, tmp_path, collection(infons(姓名="张三", 科室="内科") + passage(0, "发热")))
    assert read.record.metadata == {"科室": "内科"}
    assert "by your choice (1): 姓名" in read.notices


def test_a_feature_with_too_many_values_continues_in_the_notes(tmp_path):
    found = (annotation(n, "痛", (n, 1), type="S", score=n) for n in range(201))
    read = Read(bioc, tmp_path, collection(passage(0, "痛" * 201, *found)))
    *_, before, last = read.record.entities
    assert (before.attributes, last.attributes, last.note) == ({"score": "199"}, {}, "score: 200")
    assert "too many values" in read.notices


def test_a_faulty_bioc_annotation_spoils_only_its_own_document(tmp_path):
    content = collection(
        passage(0, "发热", annotation("1", "发热", ("x", 2), type="S")),
        passage(0, "发热", annotation("1", "发热", (0, 2))),
        passage(0, "发热", annotation("1", "发热", (0, 2), type="S")),
    )
    read = Read(bioc, tmp_path, content)
    assert [one[:17] for one in read.problems] == [
        "4: An offset was ",
        "5: The annotation",
    ]
    assert [confirmed_text(record) for record in read.records] == [[], [], ["发热"]]


@pytest.mark.parametrize("module", [bioc, medtator])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY b "bb">]><a><TEXT>&b;</TEXT></a>', "entity of its own, &b;"),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "a.txt">]><a><TEXT>&b;</TEXT></a>', "entity of its own"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a><TEXT>1&nbsp;2</TEXT></a>', "entity of its own, &nbsp;"),
        ("<a>" * 100, "nesting is deeper"),
        ("<a><TEXT>发热", "XML is damaged"),
        ("<a><b/></a>", "no BioC document|one TEXT element"),
    ],
)
def test_unsafe_or_damaged_xml_is_refused(tmp_path, module, content, cause):
    with pytest.raises(CnerError, match=cause):
        Read(module, tmp_path, content)


def tagged(text, *tags):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<TASK>\n<TEXT><![CDATA[{text}]]></TEXT>\n<TAGS>\n'
        + "".join(f"<{tag}/>\n" for tag in tags)
        + "</TAGS>\n</TASK>"
    )


MEDTATOR = tagged(
    "𠮷某皮肤粗糙、苍白\n<轻度>",
    'AE spans="3~5,8~10" text="皮肤...苍白" id="A0" certainty="positive" comment="NA"',
    'SVRT spans="12~14" text="轻度" id="S0" comment="再问" CUI="C2945599"',
    'LK id="L0" toID="S0" toText="轻度" fromID="A0" fromText="皮肤...苍白" sure="yes"',
    'FEVER id="F0" spans="-1~-1" text="" comment=""',
    'SMOKER id="K0" spans="-1~-1" text="" status="past"',
)


def test_medtator_gives_fragments_attributes_relations_and_document_tags(tmp_path):
    read = Read(medtator, tmp_path, MEDTATOR, "note 1.txt.xml")
    record = read.record
    assert (record.name, surfaces(record)) == ("note 1", ["AE 皮肤…苍白", "SVRT 轻度"])
    assert [(one.attributes, one.note) for one in record.entities] == [
        ({"certainty": "positive"}, ""),
        ({}, "再问"),
    ]
    assert links(record) == ["Reference 轻度 CUI:C2945599", "LK 皮肤…苍白 轻度", "sure LK yes"]
    assert record.metadata == {"FEVER": "true", "SMOKER": "status=past"}
    assert (record.wholly_confirmed, read.problems) == (True, [])


@pytest.mark.parametrize("place", ['spans="3~5"', 'spans="4~6"', 'start="3" end="5"'])
def test_medtator_offsets_survive_the_line_ends_that_xml_changes(tmp_path, place):
    record = Read(
        medtator, tmp_path, tagged("咳嗽\r\n发热三天", f'S id="S0" {place} text="发热"')
    ).record
    assert (surfaces(record), record.entities[0].attributes) == (["S 发热"], {})


def test_tags_of_the_whole_document_confirm_no_text(tmp_path):
    record = Read(medtator, tmp_path, tagged("发热", 'FEVER id="F0" spans="-1~-1" text=""')).record
    assert (record.metadata, record.confirmed) == ({"FEVER": "true"}, ())


DKPRO = "de.tudarmstadt.ukp.dkpro.core.api"
WEBANNO = rows(
    "#FORMAT=WebAnno TSV 3.3",
    f"#T_SP={DKPRO}.lexmorph.type.pos.POS|PosValue",
    f"#T_SP={DKPRO}.ner.type.NamedEntity|identifier|value",
    "#T_SP=webanno.custom.Drug|route",
    f"#T_RL={DKPRO}.syntax.type.dependency.Dependency|DependencyType"
    f"|BT_{DKPRO}.lexmorph.type.pos.POS",
    f"#T_RL=webanno.custom.Relation|label|sure|BT_{DKPRO}.ner.type.NamedEntity",
    "",
    "",
    "#Text=𠮷某左肺癌\\t术后",
    "1-1⇥0-3⇥𠮷某⇥NR⇥_⇥_⇥_⇥nsubj⇥1-2⇥_⇥_⇥_⇥",
    "1-2⇥3-5⇥左肺⇥NN⇥http://x.org/Q1[1]|*[2]⇥Disease[1]|Body\\_part[2]⇥_⇥_⇥_⇥at⇥true⇥1-2[1_2]⇥",
    "1-3⇥5-6⇥癌⇥NN⇥http://x.org/Q1[1]⇥Disease[1]⇥_⇥_⇥_⇥_⇥_⇥_⇥",
    "1-4⇥7-9⇥术后⇥NN⇥_⇥_⇥_⇥_⇥_⇥_⇥_⇥_⇥",
    "1-4.1⇥7-8⇥术⇥_⇥*⇥Surgery⇥_⇥_⇥_⇥*⇥*⇥1-2[1_0]⇥",
    "",
    "#Sentence.id=s2",
    "#Text=口服\\r",
    "#Text=a\\\\b片",
    "2-1⇥11-13⇥口服⇥VV⇥_⇥_⇥_⇥_⇥_⇥_⇥_⇥_⇥",
    "2-2⇥15-19⇥a\\b片⇥NN⇥_⇥_⇥p\\|o\\[1\\]⇥_⇥_⇥_⇥_⇥_⇥",
)


def test_webanno_gives_stacked_spans_subtokens_features_and_relations(tmp_path):
    read = Read(webanno, tmp_path, WEBANNO, "note.txt.tsv")
    record = read.record
    assert (record.name, record.text) == ("note", "𠮷某左肺癌\t术后 \n口服\r\na\\b片")
    assert surfaces(record) == ["Disease 左肺癌", "Body_part 左肺", "Surgery 术", "Drug a\\b片"]
    assert record.entities[3].attributes == {"route": "p|o[1]"}
    assert links(record) == [
        "Reference 左肺癌 http://x.org/Q1", "at 左肺癌 左肺", "sure at true", "Relation 左肺癌 术",
    ]  # fmt: skip
    assert (record.wholly_confirmed, read.problems) == (True, [])
    assert "hold no entities were left out (2): POS, Dependency" in read.notices


def test_webanno_slots_and_chains_become_relations(tmp_path):
    content = rows(
        "#FORMAT=WebAnno TSV 3.2",
        "#T_SP=custom.Drug|ROLE_custom.Drug:given_custom.DrugGivenLink|custom.Dose",
        "#T_SP=custom.Dose|",
        "#T_CH=webanno.custom.SameLink|referenceRelation|referenceType",
        "#Text=Iron 5 mg daily, it helps",
        "1-1⇥0-4⇥Iron⇥amount;*⇥1-2[1];1-4⇥_⇥same->1-1⇥Thing[1]",
        "1-2⇥5-6⇥5⇥_⇥_⇥*[1]⇥_⇥_",
        "1-3⇥7-9⇥mg⇥_⇥_⇥*[1]⇥_⇥_",
        "1-4⇥10-15⇥daily⇥_⇥_⇥*⇥_⇥_",
        "1-5⇥17-19⇥it⇥_⇥_⇥_⇥*->1-2⇥Thing[1]",
    )
    record = Read(webanno, tmp_path, content).record
    assert surfaces(record) == ["Drug Iron", "Thing Iron", "Dose 5 mg", "Dose daily", "Thing it"]
    assert links(record) == ["amount Iron 5 mg", "given Iron daily", "same Iron it"]


@pytest.mark.parametrize(
    ("layer", "label"),
    [
        ("Span|label", "X"),
        ("Clinical|entityType", "X"),
        ("MedicalEntity|category", "X"),
        ("Finding|finding", "X"),
        ("Medication|type", "Medication"),
        ("MedicalEntity|polarity", "MedicalEntity"),
    ],
)
def test_a_webanno_label_is_a_feature_only_where_its_name_says_so(tmp_path, layer, label):
    content = rows(
        "#FORMAT=WebAnno TSV 3.3", f"#T_SP=webanno.custom.{layer}", "#Text=痛", "1-1⇥0-1⇥痛⇥X"
    )
    (entity,) = Read(webanno, tmp_path, content).record.entities
    assert [entity.label, *entity.attributes.values()] == list(dict.fromkeys([label, "X"]))


def test_webanno_rows_that_do_not_fit_the_header_or_the_text_are_named(tmp_path):
    content = rows(
        "#FORMAT=WebAnno TSV 3.3", "#T_SP=custom.Span|label", "#Text=头痛发热",
        "1-1⇥0-2⇥头痛", "1-2⇥1-3⇥发热⇥S", "1月3日⇥2-4⇥发热⇥S",
    )  # fmt: skip
    read = Read(webanno, tmp_path, content)
    assert [one[:14] for one in read.problems] == [
        "4: The row has",
        "5: The mention",
        "6: A WebAnno T",
    ]
    assert read.record.confirmed == ()


@pytest.mark.parametrize("options", [{}, {"format": "webanno"}])
def test_of_an_inception_project_only_one_version_of_a_document_is_read(tmp_path, options):
    def version(label):
        return rows(
            "#FORMAT=WebAnno TSV 3.3", "#T_SP=a.Span|label", "#Text=痛", f"1-1⇥0-1⇥痛⇥{label}"
        )

    put(
        tmp_path,
        {"annotation/n.txt/INITIAL_CAS.tsv": version("_"), "annotation/n.txt/li.tsv": version("A")},
    )
    record = only(tmp_path, **options)
    assert (record.name, surfaces(record)) == ("n", ["A 痛"])
    put(tmp_path, {"annotation/n.txt/wu.tsv": version("B")})
    assert "being imported too: wu.tsv" in problems(tmp_path, **options)[0]
    assert surfaces(only(tmp_path / "annotation/n.txt/wu.tsv", **options)) == ["B 痛"]
    put(tmp_path, {"curation/n.txt/CURATION_USER.tsv": version("C")})
    assert surfaces(only(tmp_path, **options)) == ["C 痛"]


UNLABELLED = [
    (pubtator, "1|t|今日查房\n1|a|\n"),
    (bioc, collection(passage(0, "今日查房"))),
    (medtator, tagged("今日查房")),
    (webanno, rows("#FORMAT=WebAnno TSV 3.3", "", "", "#Text=今日查房", "1-1⇥0-4⇥今日查房⇥")),
]
LABELLED = [(pubtator, PUBTATOR), (bioc, BIOC), (medtator, MEDTATOR), (webanno, WEBANNO)]


@pytest.mark.parametrize(("module", "content"), UNLABELLED)
def test_a_document_without_annotations_is_unread_unless_the_user_says_otherwise(
    tmp_path, module, content
):
    read = Read(module, tmp_path, content)
    assert (read.record.text, read.record.confirmed) == ("今日查房", ())
    assert "--empty-ann confirmed" in read.notices
    assert Read(module, tmp_path, content, empty_ann="confirmed").record.wholly_confirmed


@pytest.mark.parametrize(("module", "content"), LABELLED)
def test_text_only_gives_the_same_text_and_no_labels(tmp_path, module, content):
    record = Read(module, tmp_path, content, text_only=True).record
    assert (record.entities, record.links, record.confirmed) == ((), (), ())
    assert record.text == Read(module, tmp_path, content).record.text


@pytest.mark.parametrize(("module", "content"), LABELLED)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_saved_again_on_windows_gives_the_same_records(tmp_path, module, content, encoding):
    saved = content.replace("\n", "\r\n").encode(encoding)
    assert Read(module, tmp_path, saved).records == Read(module, tmp_path, content).records


@pytest.mark.parametrize(("module", "content"), LABELLED + UNLABELLED)
def test_each_reader_recognises_only_its_own_files(module, content):
    assert [other for other, _ in LABELLED if other.looks_like(content)] == [module]
    assert not module.looks_like("体温|t 38.5|\n<b>发热</b>三天\n#1 复查")


@pytest.mark.parametrize(("module", "content"), LABELLED)
def test_the_limit_on_entities_holds(tmp_path, monkeypatch, module, content):
    monkeypatch.setattr(limits, "RECORD_ENTITIES", 1)
    with pytest.raises(FileError, match="more entities than the limit"):
        Read(module, tmp_path, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", PUBTATOR), ("a.xml", BIOC), ("a.xml", MEDTATOR), ("a.tsv", WEBANNO)],
    ids=["pubtator", "bioc", "medtator", "webanno"],
)
def test_relations_and_codes_pass_through_a_project_into_brat(cner, tmp_path, name, content):
    project, source = tmp_path / "p.cner", put(tmp_path / "in", {name: content})
    cner("init", project)
    assert cner("import", project, source).status == 0
    cner("export", project, tmp_path / "out", "--format", "brat")
    (path,) = (tmp_path / "out").glob("*.ann")
    lines = path.read_text("utf-8").splitlines()
    assert any(re.fullmatch(r"R1\t\w+ \w+:T\d \w+:T\d", line) for line in lines)
    assert any(re.fullmatch(r"N1\tReference T\d \w+:\S+\t", line) for line in lines)
    assert sorted(links(only(tmp_path / "out"))) == sorted(links(read_all(source).records[0]))
