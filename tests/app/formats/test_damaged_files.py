import random

import pytest

from benchmarks.fuzz_readers import READERS, sample, try_once


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_taken_soundly_or_refused_in_our_words(tmp_path, name):
    files, folder = sample(name, tmp_path), tmp_path / "damaged"
    folder.mkdir()
    rounds = 20 if name in ("xlsx", "docx") else 40
    taken = {try_once(name, files, folder, random.Random(case)) for case in range(rounds)}
    assert taken == {True, False}
