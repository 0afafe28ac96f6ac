from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_curve
from statsmodels.stats.contingency_tables import mcnemar

from annotator.judging.answers import Answer as Judged
from annotator.judging.answers import store_answers
from annotator.models import Run
from annotator.training.answers import Answer
from annotator.training.holding_out import HeldOut
from annotator.training.leaderboard import leaderboard
from annotator.training.outcomes import outcomes_of
from annotator.training.pace import Outlook, learning_status
from annotator.training.runs import store_run
from annotator.training.scoring import THRESHOLDS, calibration, precision_recall
from annotator.training.snapshots import Example, take_snapshot
from annotator.training.suspects import rank_suspects
from extraction.labels import Labels
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables
from tests.annotator.training.samples import add_gold, sites

CASES = st.lists(st.tuples(st.booleans(), st.integers(0, THRESHOLDS))).map(
    lambda cases: np.array([(True, 64), *cases])
)


def example(table, target, site="a"):
    return Example(table, target, [site], 0, False, True, "", 1)


@given(CASES)
def test_precision_and_recall_match_scikit_learn(cases):
    gold, chances = cases[:, 0] > 0, cases[:, 1] / THRESHOLDS
    precision, recall, _ = precision_recall_curve(gold, chances)
    expected = np.column_stack([recall, precision])[-2::-1]
    assert np.array(precision_recall(gold, chances)) == pytest.approx(expected, abs=1e-4)


@given(CASES)
def test_calibration_bins_add_up(cases):
    gold, chances = cases[:, 0] > 0, cases[:, 1] / THRESHOLDS
    said, found, sizes = np.array(calibration(gold, chances)).T
    assert [said @ sizes, found @ sizes] == pytest.approx([chances.sum(), gold.sum()], abs=0.01)


def test_cells_that_are_neither_or_unjudged_are_no_errors():
    answer = Answer(roles="LLLLVV", label_probabilities=bytes([255, 204, 255, 255, 102, 0]))
    outcomes = outcomes_of("roles", [example(1, "LVN.LV")], [answer])
    assert outcomes.counts.tolist() == [[1, 1, 1, 1]]
    assert [outcomes.score[0], outcomes.confidence[0], outcomes.suspicion[0]] == pytest.approx(
        [0.5, 0.8, 0.7]
    )


def test_a_lone_contradiction_outranks_a_site_that_the_model_misreads():
    examples = [example(n, True, "misread") for n in range(4)] + [example(n, True) for n in (4, 5)]
    chances = [0.01] * 4 + [0.1, 0.4]
    outcomes = outcomes_of("genuine", examples, [Answer(False, chance) for chance in chances])
    assert rank_suspects(outcomes).tolist() == [4, 0, 1, 2, 3]


def test_the_leaderboard_tests_runs_on_the_tables_that_they_share(project):
    add_gold(project, sites(10))
    examples = take_snapshot(project, "genuine")
    for method, wrong, skipped in (("one", {2}, 0), ("other", {0, 3, 4, 5, 6, 7, 8}, 1)):
        answers = {
            n: Answer(e.target != (n in wrong)) for n, e in enumerate(examples) if n >= skipped
        }
        store_run(
            Run(project=project, task="genuine", method=method), examples, HeldOut(answers), None
        )

    board = leaderboard(project, "genuine")
    best, second = board.standings
    assert (best.run.method, board.shared_tables) == ("one", 19)
    assert second.against_best.p_value == pytest.approx(mcnemar([[12, 6], [1, 0]]).pvalue)
    assert second.rank.mean_rank - best.rank.mean_rank == pytest.approx(5 / 19)


def test_time_left_follows_the_pace_without_breaks(project, new_member):
    tables, judge, now = add_tables(project, 81), new_member(), timezone.now()
    times = [now + timedelta(seconds=30 * n, days=n > 10) for n in range(21)]
    answers = [
        Judged(table.pk, judge.pk, Labels(False), duration_ms=900, created=time)
        for table, time in zip(tables, times, strict=False)
    ]
    store_answers(round=main_round(project, overlap=1), answers=answers, reason="random")
    status = learning_status(project)
    assert (status.judged, status.left, status.time_left) == (21, 60, "30 min")


@pytest.mark.parametrize(
    ("f1", "scored", "helps"), [(0.93, 99, True), (0.905, 99, False), (0.99, 9, None)]
)
def test_more_labels_help_while_they_take_away_a_tenth_of_the_error(f1, scored, helps):
    curves, scores = {"learning": [{"f1": 0.9}, {"f1": f1}]}, {"validation": {"tables": scored}}
    assert Outlook(Run(curves=curves, scores=scores)).helps is helps
