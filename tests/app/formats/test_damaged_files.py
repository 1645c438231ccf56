import random

import pytest

from benchmarks.fuzz_readers import try_once
from benchmarks.reader_samples import OTHER_KINDS, READERS, sample
from tests.corpus_files import put, read


@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_gives_valid_records_or_a_clear_error(tmp_path, name):
    files, folder = sample(name, tmp_path), tmp_path / "damaged"
    folder.mkdir()
    rounds = 20 if name in ("xlsx", "docx") else 40
    taken = {try_once(name, files, folder, random.Random(case)) for case in range(rounds)}
    assert taken == {True, False}


@pytest.mark.parametrize("name", [name for name in READERS if name not in ("dictionary", "zip")])
def test_each_undamaged_sample_is_recognised(tmp_path, name):
    corpus = read(put(tmp_path / "sound", sample(name, tmp_path)))
    assert list(corpus.findings.formats) == [OTHER_KINDS.get(name, name)]
