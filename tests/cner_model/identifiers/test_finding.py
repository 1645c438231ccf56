"""Each example is written with its identifiers in brackets, and must be found exactly so."""

import re

import pytest

from cner_model.identifiers import Kind, Known, Source, find_identifiers, kind_of_label

CHINESE = [
    "姓名:[王小明]性别:男年龄:[93]民族:汉族 病史陈述者：患者本人 联系人：无 医师签名：  日期：",
    "姓　名：[李　娜]　　科　室：内科　床　号：[加3]　住院号：[ZY-2016-001234]",
    "主刀：[张伟] 助手：[李强]，[王芳] 麻醉：[赵敏] 住院医师：[陈晓东]/[马骏]",
    "[王主任]查房，经医生同意，由邻居[张建军]送来，其间[孙桂芝]多次呕吐，[桂芝]诉头痛。",
    "女婿[司马光明]、孙女[小红]在旁。签名：[扎西平措]。患者[努尔古丽·艾山]，其夫[周某某]。",
    "姓名：[王有为] 主诊：[于洋] [Zhang Wei]，男。其女[张亚男]，血Na Ca正常。",
    "病人姓名：[陳大文] 病歷號：[12345678]",
    "床号\t姓名\t诊断\n[12]\t[闫芮]\t肺炎\n[3]\t[付强]\t哮喘",
    "身份证[110105 19491231 002X]，手机[１３８１２３４５６７８]或[139 "
    "1234\n5678]，[a.b@example.org]",
    "家住[青山市河东区幸福里3号楼2单元501]，在[解放路]被撞伤，籍贯：[河北承德]，[12]床，[九十"
    "二岁]。",
    "曾在[省肿瘤医院]及当地医院、[北医三院]就诊，[2016-02-03][上海市中西医结合医院]查CT，今"
    "来我院。",
    "患者因腹痛三天于今日上午十时许在家人陪同下前往[浙江大学医学院附\n属第一医院]就诊",
    "[2016年8月31日 12:01]入院，于[9.2]手术，[二〇一七年三月五日]及[20170406]复查，去年[3月]发病。",
    "既往帕金森病10年，巴氏征阴性，墨菲氏征阴性，霍奇金淋巴瘤，予华法林、长春西汀、黄芪30g、云"
    "南白药。",
    "血压120/80mmHg，BP13080mmHg，3/6级杂音，位于4-5肋间，血糖降至7.8，病程3月，青霉素800000U，"
    "89岁。",
    "患者安静，皮肤无黄染，开放静脉通路，T2高信号3cm，生于原籍，单位：mmol/L，诊断编码I10.x00。",
]
ENGLISH = [
    "Patient: [Smith, John]  MRN: [448-21-77]  DOB: [03/14/1931]",
    "Dr. [Priya Natarajan] saw this [94-year-old] on [March 3rd, 2020] at [St. Mary Hospital].",
    "His wife [Ottilie] ([555-201-7788]) lives at [12 Elm Street], [Dayton, OH 45402].",
    "Parkinson disease, Foley catheter, BP 120/80, 5/5 strength, may take 2000 mg.",
]
SPANISH = [
    "Nombre: [Aitana].\nNHC: [150679].\nDomicilio: [Calle Hilera, 13 2B].\nCP: [29007].",
    "Remitido por: Dra. [Ana del Río Gil] [Hospital de la Ribera] Tel: [962 458 100]",
    "Ingresó el [5 de marzo de 2016] con enfermedad de Paget y 150000 plaquetas, a los 45 años.",
]


def bracketed(sources, language="zh", **options):
    found = find_identifiers([Source(*source) for source in sources], language, **options)
    texts = [text for text, _ in sources]
    for number, identifiers in enumerate(found):
        for start, end, _ in reversed(identifiers):
            text = texts[number]
            texts[number] = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return texts


@pytest.mark.parametrize(
    ("language", "example"),
    [("zh", one) for one in CHINESE]
    + [("en", one) for one in ENGLISH]
    + [("es", one) for one in SPANISH],
)
def test_identifiers_are_found_and_clinical_words_are_not(language, example):
    assert bracketed([(re.sub(r"[][]", "", example), "p")], language) == [example]


def test_each_finding_has_its_kind():
    text = "患者刘建国，95岁，住院号123456，电话13812345678，a@example.org，家住北京市朝阳区，"
    [found] = find_identifiers([Source(text + "2020年1月2日到协和医院。", "p")], "zh")
    kinds = "name age number phone email address date hospital"
    assert [one.kind for one in found] == kinds.split()


def test_a_name_found_once_is_found_in_that_patients_other_records_only():
    sources = [("今天高峰没来。", "a"), ("姓名：高峰", "a"), ("血糖高峰后移。", "b")]
    assert bracketed(sources) == ["今天[高峰]没来。", "姓名：[高峰]", "血糖高峰后移。"]


def test_known_values_are_found_however_written_but_short_numbers_are_not():
    known = [
        Known("安平乐", Kind.NAME, "a"),
        Known("77-015", Kind.NUMBER, "a"),
        Known("12", Kind.NUMBER, "a"),
        Known("夏天/白云", Kind.NAME),
    ]
    text = "安 平\n乐说平乐的７７０１５，12天，白云"
    assert bracketed([(text, "a"), ("77015，白云", "b")], known=known) == [
        "[安 平\n乐]说[平乐]的[７７０１５]，12天，[白云]",
        "77015，[白云]",
    ]


@pytest.mark.parametrize("language", ["zh", "en", "es"])
def test_empty_and_repetitive_texts_are_scanned(language):
    pieces = ["", "某", "1", "1-", "王", "Aa ", "a.", "\t", "北京市", "𬌗", "姓名 ", "İ"]
    texts = [piece * 100 + "医院" for piece in pieces] + [""]
    results = find_identifiers([Source(text, text) for text in texts], language)
    for text, found in zip(texts, results, strict=True):
        edges = [0, *(edge for one in found for edge in one[:2]), len(text)]
        assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("kind", "labels"),
    {
        "name": "NOMBRE_PERSONAL_SANITARIO PATIENT DOCTOR PER 患者姓名 主治医师 联系人 hzxm",
        "number": "ID_SUJETO_ASISTENCIA MEDICALRECORD IDNUM hospital_number 身份证号 住院号",
        "phone": "NUMERO_TELEFONO NUMERO_FAX PhoneNumber 联系人电话 手机号",
        "email": "CORREO_ELECTRONICO email_address 邮箱",
        "address": "TERRITORIO CALLE PAIS ZIP LOC birthplace 家庭住址 单位地址 籍贯",
        "hospital": "HOSPITAL CENTRO_SALUD ORG hospital_name 工作单位",
        "date": "FECHAS DATE dob 出生日期",
        "age": "EDAD_SUJETO_ASISTENCIA AGE 年龄",
        "other": "SEXO_SUJETO_ASISTENCIA PROFESSION unheard-of",
    }.items(),
)
def test_labels_and_headings_map_to_kinds(kind, labels):
    assert {label: kind_of_label(label) for label in labels.split()} == dict.fromkeys(
        [*labels.split()], kind
    )
    assert kind_of_label(kind) == kind
