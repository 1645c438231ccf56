import pytest

from tests.corpus_files import only, problems, put, read, surfaces


def sentence(tmp_path, lines, name="a.txt", **options):
    record = only(put(tmp_path, {name: lines}), **options)
    return record.text, surfaces(record)


@pytest.mark.parametrize(
    "lines",
    [
        "胸部 n B-CHECK\n  x I-CHECK\nCT eng E-CHECK\n",
        "胸部\tn\tB-CHECK\n \tx\tI-CHECK\nCT\teng\tE-CHECK\n",
        "胸部\tB-CHECK\n\tI-CHECK\nCT\tI-CHECK\n",
        "1 胸部 B-CHECK\n2   I-CHECK\n3 CT I-CHECK\n",
    ],
)
def test_a_space_is_a_token(tmp_path, lines):
    assert sentence(tmp_path, lines) == ("胸部 CT", ["CHECK 胸部 CT"])


@pytest.mark.parametrize(
    "layout",
    [
        "{n}\t{token}\t{tag}",
        "{n} {token} n {tag}",
        "1-{n}\t{token}\t{tag}\t_",
        "note7\t1\t{n}\t{token}\t{tag}",
        "{token} {n} {n} {tag}",
        "{tag}\t{token}",
        "{token}0\t{tag}",
        "{token} NN B-NP {tag}",
        "{token} S {tag}",
        "{token}\t{tag}\t0.98",
        "  {token}   {tag}  ",
        "{token},{tag}",
        "{token}\u3000{tag}",
        "{token}|{tag}",
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.conll"])
def test_the_columns_are_found_wherever_they_stand(tmp_path, layout, name):
    rows = zip("患者头痛。", ["O", "O", "B-S", "I-S", "O"], strict=True)
    lines = [layout.format(n=n, token=token, tag=tag) for n, (token, tag) in enumerate(rows, 1)]
    assert sentence(tmp_path, "\n".join(lines), name) == ("患者头痛。", ["S 头痛"])


@pytest.mark.parametrize(
    ("tags", "label"),
    [
        ("o o b-Sym i-Sym o", "Sym"),
        ("0 0 B-Sym I-Sym 0", "Sym"),
        ("O O Sym Sym O", "Sym"),
        ("O O 症状 症状 O", "Symptom"),
        ("O O B I O", "Entity"),
        ("O O Sym_B Sym_E O", "Sym"),
    ],
)
def test_tags_however_they_are_spelt(tmp_path, tags, label):
    lines = "".join(f"{a} {b}\n" for a, b in zip("患者头痛。", tags.split(), strict=True))
    assert sentence(tmp_path, lines) == ("患者头痛。", [f"{label} 头痛"])


def test_a_lone_entity_with_a_common_label_is_recognised_as_conll(tmp_path):
    assert sentence(tmp_path, "头痛\tB-症状\n") == ("头痛", ["Symptom 头痛"])


@pytest.mark.parametrize(
    "lines",
    [
        '导出\t\n\ntoken\ttag\n"\tO\n痛\tB-S\n,\tO\n',
        '"token"\t"tag"\n""""\t"O"\n"痛"\t"B-S"\n","\t"O"\n',
        '导出,\n,\ntoken,tag\n"""",O\n痛,B-S\n",",O\n',
        '",O\n痛,B-S\n,,O\n',
    ],
)
def test_tokens_and_tags_as_a_spreadsheet_saves_them(tmp_path, lines):
    assert sentence(tmp_path, lines, "a.csv") == ('"痛,', ["S 痛"])


def test_a_header_comments_and_a_label_with_a_space(tmp_path):
    lines = "token\ttag\n#doc 1\n# text = x\nleft\tB-Body part\narm\tI-Body part\n#\tO\n2\tO\n"
    assert sentence(tmp_path, lines) == ("left arm # 2", ["Body_part left arm"])


def test_chinese_words_get_no_spaces_that_they_did_not_have(tmp_path):
    words = ["体温", "38.5", "℃", "，", "chest", "pain"]
    assert sentence(tmp_path, "".join(f"{one} O\n" for one in words), "a.conll")[0] == (
        "体温38.5℃，chest pain"
    )


def test_two_columns_of_tags_need_a_choice(tmp_path, cner):
    put(tmp_path, {"in/a.txt": "左 B-D O\n肺 I-D B-B\n癌 I-D O\n。 O O\n"})
    folder = tmp_path / "in"
    assert "columns 2, 3" in problems(folder)[0]
    assert surfaces(only(folder, tag_columns=(2,))) == ["D 左肺癌"]
    assert surfaces(only(folder, tag_columns=(2, 3))) == ["D 左肺癌", "B 肺"]
    assert only(folder, text_only=True).text == "左肺癌。"
    assert "have 3 columns" in problems(folder, tag_columns=(4,))[0]
    cner("init", tmp_path / "p.cner")
    assert "--tag-column" in cner("import", tmp_path / "p.cner", folder).err
    assert cner("import", tmp_path / "p.cner", folder, "--tag-column", 3).status == 0


def test_a_models_word_pieces_are_refused(tmp_path):
    put(tmp_path, {"a.txt": "[CLS] O\nas B-D\n##thma I-D\n[SEP] O\n"})
    assert "word pieces" in problems(tmp_path)[0]


def test_a_file_without_blank_lines_is_divided_between_sentences(tmp_path):
    lines = "头 B-S\n痛 I-S\n3 O\n. O\n5 O\n天 O\n。 O\n"
    records = read(put(tmp_path, {"a.bio": lines * 15_000})).records
    assert len(records) == 15_000
    assert {(one.text, *surfaces(one)) for one in records} == {("头痛3.5天。", "S 头痛")}


def test_a_long_run_without_full_stops_is_divided_outside_entities(tmp_path):
    records = read(put(tmp_path, {"a.bio": "头 B-S\n痛 I-S\n及 O\n" * 8_000})).records
    assert "".join(one.text for one in records) == "头痛及" * 8_000
    assert [found for one in records for found in surfaces(one)] == ["S 头痛"] * 8_000
