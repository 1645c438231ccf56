"""Keeping or dropping a column turns off the check for offsets in that column alone."""

import pytest

from app.formats import TableOptions
from tests.corpus_files import problems, put, table

OFFSETS = (
    "text,甲,乙,丙,科室\n"
    "头痛三天。,0,2,头痛,内科\n"
    "有高血压。,1,4,高血压,内科\n"
    "无胸闷气短。,1,5,胸闷气短,外科\n"
    "昨日起发热。,3,5,发热,儿科\n"
)


@pytest.mark.parametrize("choice", ["dropped_columns", "kept_columns"])
def test_only_naming_a_column_of_the_offsets_lets_the_table_pass(tmp_path, choice):
    path = put(tmp_path, {"a.csv": OFFSETS})
    (problem,) = problems(path, table=TableOptions(**{choice: ("科室",)}))
    assert "entities with their offsets" in problem
    assert len(table(path, **{choice: ("甲", "乙")})) == 4
