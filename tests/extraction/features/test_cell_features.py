import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.features.cell_markup import LOOK_FEATURES, read_looks
from extraction.features.cell_styles import cell_styles
from extraction.features.cell_text import TEXT_FEATURES, read_texts
from extraction.features.cells import TRANSPOSED_ORDER, cell_features
from extraction.features.outline import MOST_LINES, outline_of
from tests.extraction.roles.samples import table_from, table_of


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        *((digits, "integer") for digits in ("42", "４２", "٤٢", "४२")),
        *((year, "year") for year in ("FY 2019", "２０１９年", "٢٠١٩")),
        ("Имя", "starts with upper"),
        ("氏名：", "ends with colon"),
        ("氏名", "share of ideograph"),
        ("नाम", "share of caseless"),
        ("₩5", "starts with unit"),
    ],
)
def test_text_features_know_no_script(text, feature):
    assert read_texts([text]).features[0, TEXT_FEATURES.index(feature)] == 1


@given(st.lists(st.text(max_size=80), min_size=1, max_size=5))
def test_a_text_is_read_alike_in_any_company(texts):
    together, alone = read_texts(texts), read_texts(texts[-1:])
    np.testing.assert_equal(together.features[-1], alone.features[0])
    np.testing.assert_equal(together.patterns[-1], alone.patterns[0])
    np.testing.assert_equal(together.grams[together.gram_owners == len(texts) - 1], alone.grams)


@pytest.mark.parametrize(
    ("row", "features"),
    [
        ("<tr><td>a <b>b</b>", []),
        ("<tr><th>a", ["th", "bold", "centred"]),
        ("<tr><th style='font-weight: normal' align=left>a", ["th"]),
        ("<tr BGCOLOR=Silver><td><font color=red><strong>a", ["bold", "background", "text colour"]),
        ("<thead><tr class=Header><td><a href=x>a</a>", ["thead", "link", "class says label"]),
        ("<tr><td style='background:#FFF'><p style='margin-left:2em'>a", ["indented"]),
    ],
)
def test_looks_from_markup(row, features):
    (look,) = read_looks(table_of(f"<table>{row}</table>").cells, leaf=True)
    assert [name for name, on in zip(LOOK_FEATURES, look.features, strict=True) if on] == features


def test_styles_from_markup():
    table = table_of(
        "<table><tr><td bgcolor=ff0000 style='padding:1px 2px;border:solid 3pt navy;"
        "font-size:2em'><p style='margin-left:4px'>a</table>"
    )
    ((style, margins),) = cell_styles(table, outline_of(table))
    assert (style.background, style.border_colour) == ((255, 0, 0), (0, 0, 128))
    assert (style.padding, style.border_width) == ((1, 2, 1, 2), (4, 4, 4, 4))
    assert (style.font_size, margins) == (32, (0, 0, 0, 4))


def test_transposing_a_table_swaps_its_features():
    rows = [["*Port", "*2023", "*2024"], ["Riga", "12", ""]]
    table, turned = (table_from(*map("|".join, lines)) for lines in (rows, zip(*rows, strict=True)))
    expected = cell_features(table).slots.swapaxes(0, 1)[..., TRANSPOSED_ORDER]
    np.testing.assert_allclose(cell_features(turned).slots, expected, atol=1e-6)


def test_an_outline_sets_blank_lines_aside():
    outline = outline_of(table_from("a||b", "||", "c||d"))
    assert outline.texts == ["a", "b", "c", "d"]
    assert outline.spread(np.array([[1, 2], [3, 4]])).tolist() == [[1, 0, 2], [0, 0, 0], [3, 0, 4]]


def test_a_repeated_header_is_not_folded_onto_the_rows_around_it():
    rows = ["Port|Country|State"] + [f"P{n}x|Norway|Open" for n in range(99)]
    rows[60] = rows[0]
    outline = outline_of(table_from(*rows))
    assert len(outline.rows) < 20
    assert outline.rows[outline.row_of[60]] == 60
    assert outline.rows[outline.row_of[80]] not in (0, 60)


def test_an_outline_is_bounded_however_varied_the_table():
    texts = np.random.default_rng(0).choice(["", "", "1", "a", "*b"], (600, 4))
    outline = outline_of(table_from(*map("|".join, texts)))
    assert outline.shape == (MOST_LINES, 4)
    assert [place >= 0 for place in outline.row_of] == (texts != "").any(axis=1).tolist()
