import numpy as np
import pytest

from extraction.errors import TablegoldError
from extraction.features.cell_styles import cell_styles
from extraction.features.outline import outline_of
from extraction.rendering.rendering import Box, RenderedCell, Rendering, with_rendering
from extraction.roles.luperq.clusters import denoise, label_scores, name_clusters
from extraction.roles.luperq.energy import DISTANCES, FAMILIES, Energy
from extraction.roles.luperq.words import WORD_FEATURES, word_features
from extraction.roles.methods import make_estimator
from tests.extraction.roles.samples import made_up_gold, table_from, table_of

LISTING = ("*Port|*Depth|*Berths", "12|18|12", "14|14|11", "19|12|16")


def clusters(picture):
    return np.array([[mark == "#" for mark in row] for row in picture.split()])


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("reflected", [False, True])
def test_every_energy_rises_from_minus_one_to_one(family, reflected):
    for tau in FAMILIES[family].taus:
        energies = Energy(family, reflected, tau).of(np.linspace(0, 1, 21))
        assert energies[[0, -1]] == pytest.approx([-1, 1])
        assert (np.diff(energies) > 0).all()


def test_the_sinusoid_and_its_reflection_by_hand():
    # cos(0.35 pi) = 0.4540 and cos(0.7 pi) = -0.5878, so 1 - 2 * 1.0418 / 1.5878 = -0.3122.
    halves = [Energy("sinusoid", turned, 0.7).of(np.array([0.5]))[0] for turned in (False, True)]
    assert halves == pytest.approx([-0.3122, 0.3122], abs=1e-4)


@pytest.mark.parametrize("distance", DISTANCES)
def test_every_distance_puts_a_header_apart_from_its_values(distance):
    luperq = make_estimator("luperq", distance=distance, reflected=False)
    posed = luperq.pose(table_from(*LISTING))
    couplings = posed.problem.matrix()
    assert couplings[0, 1] <= couplings[0, 7] >= couplings[4, 7]
    assert (posed.problem.couplings.min(), posed.problem.couplings.max()) == pytest.approx((-1, 1))


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"distance": "far"}, "no distance"), ({"family": "x"}, "no energy"), ({"tau": 2}, "tau")],
)
def test_bad_settings_are_named(setting, message):
    with pytest.raises(TablegoldError, match=message):
        make_estimator("luperq", **setting).predict([table_from(*LISTING)])


def test_the_papers_example_is_denoised_and_named():
    cleaned = denoise(clusters(".### #... #... #..."))
    assert cleaned.tolist() == clusters("#### #... #... #...").tolist()
    assert label_scores(cleaned)[:2] == pytest.approx((1.0, 0.56), abs=0.005)
    assert label_scores(~cleaned)[:2] == pytest.approx((0.0, 0.44), abs=0.005)
    assert label_scores(cleaned)[2] == pytest.approx(0.43, abs=0.005)
    assert label_scores(~cleaned)[2] == pytest.approx(0.31, abs=0.005)
    assert name_clusters(~cleaned).tolist() == cleaned.tolist()


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [("### ... .#. ...", "### ... ... ..."), ("## .. .# ..", "## .. .. .."), ("#. #. #.",) * 2],
)
def test_denoising(raw, cleaned):
    assert denoise(clusters(raw)).tolist() == clusters(cleaned).tolist()


def test_one_cluster_means_no_labels():
    assert not name_clusters(clusters("## ##")).any()


def test_titles_and_blank_lines_are_set_aside_and_put_back():
    table = table_of(
        "<table><tr><td colspan=3>Ports<tr><td><td><td><tr><th>Depth<td><th>Berths"
        "<tr><td>18<td><td>12<tr><td>14<td><td>11<tr><td colspan=3>Source: the harbour</table>"
    )
    explanation = make_estimator("luperq").explain(table)
    assert explanation.steps.outline.shape == (3, 2)
    assert explanation.roles == "LLLVVVLVLVVVVVVVVV"


def test_computed_styles_win_over_the_markup():
    table = table_from(*["10|10|10"] * 4)
    ((plain, _), *_), box = cell_styles(table, outline_of(table)), Box(0, 0, 9, 9)
    shaded = plain._replace(background=(0, 0, 90), colour=(255, 255, 255), font_weight=700)
    roles = {}
    for name, slots in (("row", (0, 1, 2)), ("column", (0, 3, 6, 9))):
        cells = {slot: RenderedCell(box, shaded) for slot in slots}
        rendered = with_rendering(table, Rendering(box, cells))
        (roles[name],) = make_estimator("luperq").predict([rendered])
    assert roles == {"row": "LLL" + "V" * 9, "column": "LVV" * 4}


def test_fitting_searches_the_papers_grid_and_keeps_the_best():
    tables, roles, _ = made_up_gold(3)
    luperq = make_estimator("luperq").fit(tables, roles)
    assert len(luperq.search_) == 2 * (1 + 10 + 10 + 10) + len(DISTANCES)
    best = max(f1 for *_, f1 in luperq.search_)
    assert (*luperq.chosen_, best) in luperq.search_


def test_word_counts():
    counts = dict(
        zip(WORD_FEATURES, word_features("Name of the newly painted vessel"), strict=True)
    )
    assert list(counts.values()) == [6, 2, 2, 1, 0, 1, 2, 1 / 6]
