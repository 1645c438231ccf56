from app.cli import expand_wildcards


def test_wildcards_become_the_files_that_they_match(tmp_path):
    folder = tmp_path / "病历 [2024]"
    folder.mkdir()
    for name in ("b.txt", "a.txt", "c.ann"):
        (folder / name).touch()
    arguments = ["import", str(folder / "*.txt"), str(folder / "*.csv"), ""]
    matches = [str(folder / "a.txt"), str(folder / "b.txt")]
    assert expand_wildcards(arguments) == ["import", *matches, *arguments[2:]]
