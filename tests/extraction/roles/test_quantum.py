import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation.scores import label_f1
from extraction.roles.examples import INPUTS
from extraction.roles.methods import make_estimator
from extraction.roles.quantum.blocks import COUPLING, block_problem
from extraction.roles.quantum.built_in import built_in_weights, saw
from extraction.roles.quantum.network import Pass, initial_weights, odds_of
from extraction.roles.sampling.solver import Solver
from tests.benchmarks.role_weights.recipe import SETS, TRAINING_FOLDS, read_set
from tests.extraction.roles.samples import PORTS, table_from, table_of


def roles_of(table):
    (roles,) = make_estimator("quantum").predict([table])
    width = table.grid.shape[1]
    return " ".join(roles[start : start + width] for start in range(0, len(roles), width))


@pytest.mark.parametrize(
    ("rows", "roles"),
    [
        (["*Ship|*Built|*Flag", "Aurora|1998|Malta", "Kestrel|2011|Norway"], "LLL VVV VVV"),
        (["Ship|Built|Flag", "Aurora|1998|Malta", "Kestrel|2011|Norway"], "LLL VVV VVV"),
        (["*Судно|*Год|*Флаг", "Аврора|1998|Мальта", "Сокол|2011|Норвегия"], "LLL VVV VVV"),
        (["*السفينة|*السنة|*العلم", "الفجر|1998|مالطا", "الصقر|2011|النرويج"], "LLL VVV VVV"),
        (
            ["*船名|*建造年|*船籍", "あけぼの丸|1998|マルタ", "はやぶさ|2011|ノルウェー"],
            "LLL VVV VVV",
        ),
        (["*Name|Aurora", "*Built|1998", "*Flag|Malta"], "LV LV LV"),
        (["Name:|Aurora|Built:|1998", "Flag:|Malta|Length:|142 m"], "LVLV LVLV"),
        (["*Year|*2023|*2024", "*Imports|412|436", "*Exports|388|371"], "LLL LVV LVV"),
        (["Aurora|1998|Malta", "Kestrel|2011|Norway", "Tern|2004|Chile"], "VVV VVV VVV"),
        (["*Ship|*Built|*Flag", "*Aurora|*1998|*Malta", "*Kestrel|*2011|*Chile"], "LLL VVV VVV"),
        (
            ["*No.|*Ship|*Flag", "*1|Aurora|Malta", "*2|Kestrel|Norway", "*3|Tern|Chile"],
            "LLL VVV VVV VVV",
        ),
    ],
)
def test_built_in_weights_read_common_tables(rows, roles):
    assert roles_of(table_from(*rows)) == roles


def test_built_in_weights_read_stacked_headers_and_section_rows():
    table = table_of(
        "<table><tr><th rowspan=2>Line<th colspan=2>Departures<tr><th>Weekday<th>Sunday"
        "<tr><td>Harbour<td>24<td>10<tr><th colspan=3>Night boats"
        "<tr><td>Island<td>4<td>2<tr><td>Lighthouse<td>3<td>1</table>"
    )
    rows = roles_of(table).split()
    assert [row[1:] for row in rows] == ["LL", "LL", "VV", "LL", "VV", "VV"]


def test_a_long_table_is_a_small_problem_and_keeps_its_late_section_row():
    rows = [f"<tr><td>{PORTS[n % 8]}<td>{n}<td>{n % 7}.5 m<td>Open" for n in range(2500)]
    rows[2000] = "<tr><th colspan=4>Southern ports"
    table = table_of("<table><tr><th>Port<th>Berths<th>Depth<th>State" + "".join(rows))
    assert len(make_estimator("quantum").pose(table).problem.fields) <= 16
    assert roles_of(table).split() == ["LLLL", *["VVVV"] * 2000, "LLLL", *["VVVV"] * 499]


def test_built_in_weights_fit_the_features():
    assert len(built_in_weights()["input"]) == len(INPUTS)


def test_built_in_weights_hold_on_sites_that_they_never_saw(reference):
    scores = []
    for name in SETS:
        unseen = [item for item in read_set(name) if not saw(item.site)][:150]
        tables, gold, _, folds = zip(*unseen, strict=True)
        assert min(folds) >= TRAINING_FOLDS
        scores.append(label_f1(gold, make_estimator("quantum").predict(tables)).mean())
    assert np.mean(scores) >= 0.85


def padded_batch(random):
    present = np.zeros((2, 3, 4, 1))
    present[0], present[1, :2, :3] = 1, 1
    weights = initial_weights(5, 6, 2, random)
    weights = {name: random.normal(0, 0.5, values.shape) for name, values in weights.items()}
    return weights, random.normal(size=(2, 3, 4, 5)) * present, present


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    weights, features, present = padded_batch(random)
    dropout, slope = (
        random.integers(3, size=(2, 3, 4, 6)),
        random.normal(size=(2, 3, 4, 3)) * present,
    )
    run = Pass(weights, features, present, dropout)
    loss = (run.forward() * slope).sum()

    gradients = run.backward(slope)

    assert gradients.keys() == weights.keys()
    for name, gradient in gradients.items():
        step = random.normal(0, 1e-7, gradient.shape)
        moved = Pass({**weights, name: weights[name] + step}, features, present, dropout).forward()
        assert (moved * slope).sum() - loss == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_padding_changes_no_odds():
    weights, features, present = padded_batch(np.random.default_rng(0))
    together = Pass(weights, features, present).forward()
    np.testing.assert_allclose(
        together[1, :2, :3], odds_of(weights, features[1, :2, :3]), rtol=1e-5
    )


@given(st.integers(1, 5), st.integers(1, 5), st.integers(0, 999))
def test_blocks_rank_states_as_their_slots_would(height, width, seed):
    random = np.random.default_rng(seed)
    odds = random.normal((0, 4, 4), 2, (height, width, 3))
    problem, spin_of = block_problem(odds, np.arange(height * width).reshape(height, width))

    def by_slots(spins):
        slots = spins[spin_of]
        across = (odds[:, :-1, 1] * slots[:, :-1] * slots[:, 1:]).sum()
        down = (odds[:-1, :, 2] * slots[:-1] * slots[1:]).sum()
        return -(odds[..., 0] * slots).sum() - COUPLING * (across + down)

    first, second = random.choice([-1, 1], (2, len(problem.fields)))
    assert problem.energy(first) - problem.energy(second) == pytest.approx(
        by_slots(first) - by_slots(second), abs=1e-9
    )


def test_couplings_bring_a_doubtful_slot_into_line():
    odds = np.array([[[4, 2, 0], [-0.5, 2, 0], [4, 0, 0]]], float)
    problem, _ = block_problem(odds, np.array([[0, 1, 2]]))
    assert Solver("steepest").solve(problem).tolist() == [1, 1, 1]
