import numpy as np
import pytest

from app.experiments.curves import BudgetResult
from app.experiments.plot import as_svg, learning_curves

CURVES = {
    "default": [BudgetResult(2, 500, 40, [70, 74]), BudgetResult(5, 1200, 90, [80, 82])],
    "random": [BudgetResult(2, 510, 30, [60, 60]), BudgetResult(5, 1190, 60, [75, 77])],
}


def test_each_strategy_is_drawn_against_both_kinds_of_effort_with_two_standard_errors():
    characters, actions = learning_curves(CURVES, 0.9).axes
    for axes, efforts in ((characters, [500, 1200]), (actions, [40, 90])):
        assert [curve.get_label() for curve in axes.containers] == ["default", "random"]
        line, _, [bars] = axes.containers[0]
        assert line.get_xydata().T.tolist() == [efforts, [72, 81]]
        assert np.array(bars.get_segments())[:, :, 1].ravel() == pytest.approx([68, 76, 79, 83])
        assert axes.get_ylim()[1] > 90 == axes.lines[-1].get_ydata()[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scores", [[0], [100], [0, 100]])
def test_a_single_point_is_plotted_within_the_range_of_f1(scores):
    figure = learning_curves({"default": [BudgetResult(2, 10, 0, scores)]}, None)
    low, high = figure.axes[0].get_ylim()
    assert -1 <= low < np.mean(scores) < high <= 101
    assert "full training" not in as_svg(figure)


def test_the_same_results_give_the_same_file():
    assert as_svg(learning_curves(CURVES, 0.9)) == as_svg(learning_curves(CURVES, 0.9))
