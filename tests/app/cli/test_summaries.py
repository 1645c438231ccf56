from tests.corpus_files import put


def parts(printed):
    result, _, details = printed.partition("\nDetails:\n")
    headline, _, attention = result.partition("\nNeeds attention:\n")
    return headline.strip(), attention, details


def test_an_ordinary_table_needs_no_attention(cner, project_file, tmp_path):
    source = put(tmp_path / "in", {"a.csv": "编号,科室,内容\n1,内科,头痛。\n"})
    headline, attention, details = parts(cner("import", project_file, source).out)
    assert (headline, attention) == ("New records: 1.", "")
    assert all(fact in details for fact in ("csv (1)", "utf-8 (1)", "Text columns (1): 内容"))


def test_a_warning_has_a_count_a_few_names_and_the_remedy(cner, project_file, tmp_path):
    files = {f"r{n}.txt": f"查房{n}。" for n in range(30)} | {f"r{n}.ann": "" for n in range(30)}
    _, attention, _ = parts(cner("import", project_file, put(tmp_path / "in", files)).out)
    statement, remedy = attention.splitlines()
    assert "taken as unread (30): r0, r1, " in statement
    assert statement.endswith("…")
    assert "--empty-ann confirmed" in remedy


def test_an_export_puts_lost_entities_before_renamed_files(cner, project_file, tmp_path):
    lines = '{"id": "a:b", "text": "皮肤及巩膜黄染。", "entities": [%s]}'
    entity = '{"label": "Sign", "fragments": [[0, 2], [5, 7]]}'
    cner("import", project_file, put(tmp_path / "in", {"a.jsonl": lines % entity}))
    done = cner("export", project_file, tmp_path / "out", "--format", "ccks2017")
    headline, attention, details = parts(done.out)
    assert headline.startswith("Wrote 1 record and 0 entities")
    assert "Discontiguous entities were left out (1): a:b: Sign 0-2;5-7 皮肤…黄染" in attention
    assert "given another name (1)" in details
