import pytest

from app.gui.search.dialog import open_search
from app.workflow.annotation import search_pattern
from app.workflow.annotation.search import SearchQuery
from tools.window_driver import wait_until


@pytest.mark.parametrize(
    ("expression", "says"),
    [
        ("头[痛", "unfinished or wrong"),
        ("(痛|痛痛|.)+热{2}(?=。。)", "too slow"),
        ("((痛{999}){999}){999}", "too slow"),
    ],
)
def test_a_bad_expression_is_explained_in_the_dialog(open_window, monkeypatch, expression, says):
    monkeypatch.setattr(search_pattern, "_SECONDS_PER_BATCH", 0.05)
    window = open_window("头" + "痛" * 80 + "发热热。").window
    dialog = open_search(window, SearchQuery(expression, is_regex=True))
    wait_until(lambda: not dialog.is_searching)
    assert says in dialog.summary.text()

    dialog.text.setText("头痛{2}")
    dialog.text.returnPressed.emit()
    wait_until(lambda: not dialog.is_searching)
    assert [hit.fragments for hit in dialog.table.hits] == [((0, 3),)]
