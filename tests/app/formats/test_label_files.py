"""A file that holds labels is read or refused, and a note is never taken for one."""

import json

import pytest
from docx import Document

from cner_model.text import Label
from tests.corpus_files import notices, only, problems, put, read, surfaces

NOTE = "患者头痛三天，服用阿司匹林。"
INLINE = [
    "<症状>头痛</症状>",
    "患者[[头痛|Foo]]三天",
    "患者【症状：头痛】三天。",
    "患者{头痛}症状三天",
    "患者 头痛/症状 三天 阿司匹林/药物",
    "头 痛/B-症状",
    "患者头痛(Symptom)三天，服阿司匹林(Drug)",
    "患者头痛【症状】三天",
    "患者@@头痛##三天",
    "患者[S]头痛[/S]三天",
    "患者头痛。|||2    3    x|||",
    "患者头痛。\t2 4 症状\n",
    "患者头痛。\t[2,4,症状]\n",
    "患 者 头 痛|||O O B I\n",
    "患者<Symptom>头痛</Symptom>三天。",
    "患者<症状>头痛</症状>三天。",
    "<Disease>Asthma</Disease>",
    'Seen by <PHI TYPE="DOCTOR">Ruiz</PHI> today.',
    "患者<body>腹部</body>不适。",
    '患者<span class="ent Symptom">头痛</span>三天。',
    "Has <START:problem> fever <END> today.",
    "患者[头痛](Symptom)三天。",
    "患者[头痛](症状)三天。",
    "患者[头痛](不适)三天，[乏力](不适)。",
    "Took [aspirin](RxItem) daily.",
    'Took [aspirin]{"entity": "med"} daily.',
    "患者{{症状:头痛}}三天。",
    "Took {{product_name:aspirin}} daily.",
    "患者/O 头痛/Symptom 三天/O 。/O",
    "患/O者/O头/B-X痛/I-X",
    "He|O has|O chest|B-Prob pain|I-Prob",
    "He_O has_O fever_B-Prob",
    "患者/n 头痛/v 三/m 天/q 。/w",
    "The/DT patient/NN has/VBZ fever/NN",
    "Patient has fever/SYMPTOM today.",
    "患者 头痛/Symptom 三天",
    "患者[头痛/症状]三天。",
    "患者【头痛|症状】三天。",
    "患者{头痛#Symptom}三天。",
    "患者[头痛]sym三天。",
    "患者头痛[Symptom]三天。",
    "患者[Symptom 头痛]三天。",
    "Seen by [PER Ruiz] today.",
    "Has [fever, SYMPTOM] today.",
    "说明\n这是一份说明\n第三行\n第四行\n患者头痛\n患 O\n者 O\n头 B-X\n痛 I-X\n",
    "患 者 头 痛\nO O B-X I-X\n",
    "患\x02者\x02头\x02痛\tO\x02O\x02B-X\x02I-X\n",
]
STANDOFF = [
    "头痛 2 4 X\n阿司匹林 9 13 Y\n",
    "头痛\t症状\n阿司匹林\t药物\n",
    "- start: 2\n  end: 4\n  label: S\n",
    "头痛\t2\t4\t不适\n阿司匹林\t9\t13\t用药\n",
    "头痛,2,4,症状\n",
    "头痛 2 3 Finding\n",
    "2 4 Symptom\n9 13 Drug\n",
    "a.txt||Disorder||C0018681||2||4\n",
    "起始位置,结束位置,类别\n2,4,不适\n",
    "mention\tstart\tend\ttype\n头痛\t2\t4\tX\n",
    f"{NOTE}\n\n头痛 2 4 症状\n阿司匹林 9 13 药物\n",
    "T1\tSymptom 2 4\t头痛\n",
    'c="headache" 1:2 1:2||t="problem"\n',
    f"TRAIN = [('{NOTE}', {{'entities': [(2, 4, 'Symptom')]}})]",
    '<annotations textSource="a.txt"><annotation><span start="2" end="4"/></annotation>',
    '<xmi:XMI><cas:Sofa sofaString="x"/><custom:Span begin="2" end="4"/></xmi:XMI>',
    "<data><annotations><entity><span>2,4</span><type>X</type></entity></annotations></data>",
    "患 0\n者 0\n头 1\n痛 2\n三 0\n天 0\n",
    "1\tHe\the\tPRON\t_\n2\thas\thave\tVERB\t_\n3\tfever\tfever\tNOUN\t_\n4\t.\t.\tPUNCT\t_\n",
    "He *\nsaw *\nAna (PERSON*\nRuiz *)\n. *\n",
]
NOTES = [
    "否认食物/药物过敏。过敏史【药物】无。入院【诊断：肺炎】，症状(Symptom)同前。",
    "CT 检查\nB超 检查\n",
    "项目\t结果\t下限\t上限\t单位\n白细胞\t12\t4\t10\t10^9/L\n血红蛋白\t130\t120\t160\tg/L\n",
    "钾 4 3 5 正常\n钠 140 135 145 正常\n氯 100 96 108 正常\n钙 2 2 3 正常\n",
    "钾 正常\n钠 正常\n氯 正常\n钙 正常\n镁 正常\n磷 偏低\n",
    "血压 120 80 mmHg\n血压 130 85 mmHg\n血压 125 82 mmHg\n",
    "甲 O\n乙 A\n丙 O\n丁 AB\n戊 B\n",
    "Ruiz O\nChen O\nSmith O\n",
    "1 S-100\n2 E-cadherin\n3 B-catenin\n4 M-CSF\n",
    "免疫组化：S-100, E-cad, B-catenin, CD20/B-cell 阳性。",
    "1. 头痛\n2. 发热\n3. 咳嗽\n4. 乏力\n",
    "1 头痛 3 5 天\n2 发热 1 2 天\n",
    "第 1-3 天 治疗\n第 4-7 天 检查\n",
    "AST/ALT ALB/GLB CD4/CD8 PT/INR 均正常",
    "5mg/d 10mg/d 20mg/d 40mg/d，3次/d 2次/d 1次/d",
    "Pt c/o pain, h/o asthma, r/o MI. I/O 1200/900 S/P CABG N/V/D",
    "Signs/Symptoms: none. Drug/Treatment: none. Risk/Benefit discussed.",
    "【症状/体征】头痛。【诊断：偏头痛】[检查] 未见异常。血糖[空腹](正常)，[尿酸](偏高)。",
    "Seen by [**Name 123**] on [DATE] [see Warnings and Precautions (5.1)] [Ca](mg).",
    "白细胞<4，血小板>100，PLT<LLN and ALT>ULN。10<sup>9</sup>/L<br><p>好转</p>",
    '<p class="MsoNormal"><span style="color:red">头痛</span>三天<o:p> </o:p></p>',
    "<主诉>头痛三天</主诉>\n<现病史>无发热</现病史>\n",
    "A-P view. Vitamin B-12, B-6, O2 sat 98%. Type O, O, A donors.",
]


@pytest.mark.parametrize("content", INLINE + STANDOFF)
@pytest.mark.parametrize("name", ["a.txt", "a.dat", "a.xml"])
def test_labels_in_a_form_that_is_not_read_are_refused(tmp_path, name, content):
    (problem,) = problems(put(tmp_path, {name: content, "b.txt": NOTE}))
    assert problem.startswith(name)
    assert "seems to" in problem or "looks like" in problem


@pytest.mark.parametrize("content", NOTES)
def test_prose_lists_and_lab_tables_are_notes(tmp_path, content):
    assert only(put(tmp_path / "text", {"a.txt": content})).text == content
    assert only(put(tmp_path / "json", {"a.jsonl": [{"text": content}]})).text == content


@pytest.mark.parametrize("content", [INLINE[0], STANDOFF[0], "患者[@头痛#症状*]"])
def test_the_format_txt_takes_a_file_as_it_is(tmp_path, content):
    assert only(put(tmp_path, {"a.txt": content}), format="txt").text == content


@pytest.mark.parametrize("text", ["患者[@头痛#症状*]三天", "患者<Symptom>头痛</Symptom>三天"])
def test_markup_is_refused_in_json_lines_cells_and_documents_unless_it_is_wanted(tmp_path, text):
    document = Document()
    document.add_paragraph(text)
    document.save(tmp_path / "c.docx")
    put(tmp_path, {"a.jsonl": [{"text": text}], "b.csv": f"id,text\n7,{text}\n"})
    for text_only in (False, True):
        found = problems(tmp_path, text_only=text_only)
        assert [one[0] for one in found if "--keep-markup" in one] == ["a", "b", "c"]
    assert [one.text for one in read(tmp_path, keep_markup=True).records] == [text] * 3


def test_the_projects_own_labels_are_known_in_markup(tmp_path):
    put(tmp_path, {"a.txt": "对[青霉素/过敏原]过敏"})
    assert only(tmp_path).text
    assert "过敏原" in problems(tmp_path, known_labels=(Label("Allergen", "过敏原"),))[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.con", 'c="headache" 1:2 1:2||t="problem"\n'),
        ("a.a1", "T1\tSymptom 2 4\t头痛\n"),
        ("a.txt.knowtator.xml", '<annotations><classMention id="1"/></annotations>'),
        ("a.ent", "C=头痛 P=2:4 T=complaint A=present\n"),
        ("a.pipe", "a.txt|2-4|C0018681|no\n"),
        ("a.xmi", "<xmi:XMI></xmi:XMI>"),
        ("a.json", json.dumps([{"text": "头痛", "start": 2, "end": 4, "label": "Symptom"}])),
        ("a.spacy", b"x\x9c\0"),
    ],
)
def test_a_text_does_not_arrive_without_the_labels_beside_it(tmp_path, name, content):
    put(tmp_path, {"a.txt": NOTE, name: content})
    assert name in problems(tmp_path)[0]
    assert name in problems(tmp_path / "a.txt")[0]
    assert only(tmp_path / "a.txt", text_only=True).text == NOTE


def test_text_only_skips_files_of_labels_with_a_notice(tmp_path):
    put(tmp_path, {"txt/a.txt": NOTE, "concept/a.con": 'c="x" 1:2 1:2||t="problem"\n'})
    corpus = read(tmp_path, text_only=True)
    assert (len(corpus.records), "a.con" in notices(corpus)) == (1, True)


def test_a_folder_may_hold_a_readme_scripts_pictures_and_plain_xml(tmp_path):
    files = {
        "README.md": "Tags look like `O B-X I-X`. See [the licence](LICENSE).",
        "score.py": "spans = [(0, 2, 'X')]",
        "scan.png": b"\x89PNG\0\xff\xfe",
        "header.xml": "<header>\n<ward>3</ward>\n</header>",
        ".hidden.json": "{}",
    }
    corpus = read(put(tmp_path, {"a.txt": NOTE, **files}))
    assert (len(corpus.records), corpus.findings.encodings) == (1, {"utf-8": 1})
    assert "(4)" in notices(corpus)


def test_a_known_format_is_read_whatever_its_suffix(tmp_path):
    put(
        tmp_path,
        {"zh.train": "头 B-S\n痛 I-S\n", "b.data": [{"text": "咳", "label": [[0, 1, "S"]]}]},
    )
    assert list(map(surfaces, read(tmp_path).records)) == [["S 咳"], ["S 头痛"]]


def test_a_csv_of_tokens_and_tags_is_not_a_table_of_notes(tmp_path):
    put(tmp_path, {"a.csv": "text,tag\n患,O\n者,O\n头,B-S\n痛,I-S\n。,O\n"})
    record = only(tmp_path)
    assert (record.text, surfaces(record)) == ("患者头痛。", ["S 头痛"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [{"text": "T&amp;nbsp;38&deg;C &ldquo;痛&#x201d; R&D; a&lt b"}]),
        ("a.txt", "T&amp;nbsp;38&deg;C &ldquo;痛&#x201d; R&D; a&lt b"),
    ],
)
def test_html_references_are_decoded_on_request(tmp_path, name, content):
    corpus = read(put(tmp_path, {name: content}))
    assert "&deg;" in corpus.records[0].text
    assert "--decode-html" in notices(corpus)
    assert only(tmp_path, decode_html=True).text == "T\xa038°C “痛” R&D; a&lt b"


def test_decoding_moves_sections_and_leaves_labelled_text_alone(tmp_path):
    labelled = {"text": "&nbsp;头痛", "entities": [{"start": 6, "end": 8, "label": "S"}]}
    put(tmp_path, {"a.csv": "id,主诉,现病史\n1,头痛&times;3,发热\n", "b.jsonl": [labelled]})
    note, gold = read(tmp_path, decode_html=True).records
    assert [note.text[start:end] for _, start, end in note.sections] == ["头痛×3", "发热"]
    assert (gold.text, surfaces(gold)) == ("&nbsp;头痛", ["S 头痛"])


@pytest.mark.parametrize(
    "pattern",
    ["ccks2017/test/*/*.txtoriginal.txt", "tac2017-adr/test/*.txt", "meddocan/test/*.txt"],
)
def test_real_notes_are_not_taken_for_labels(tmp_path, corpora, pattern):
    notes = {f"{n}.txt": path.read_bytes() for n, path in enumerate(corpora.glob(pattern))}
    corpus = read(put(tmp_path, notes))
    assert (len(corpus.records), corpus.findings.formats) == (len(notes), {"txt": len(notes)})
