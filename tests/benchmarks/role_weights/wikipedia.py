"""Roles for Wikipedia's tables, by rule from their `th` cells. No person has checked them."""

import re

import numpy as np

from extraction.roles.methods import make_estimator

NUMBER = re.compile(r"[^\w]{0,3}\d[\d.,]*(?:\W.{0,12})?|[-–—]?")
COUNT = re.compile(r"\d{1,3}\.?")
YEAR = re.compile(r"(?:1[89]|20)\d\d")


def roles_from_markup(table):
    """`None` where the markup says too little to go by."""
    (marked,) = make_estimator("th").predict_proba([table])
    th, texts = marked > 0, np.array(table.grid.rows, dtype=object)
    anchors = np.reshape(table.grid.anchors(), th.shape)
    if not th.any() or th.shape[1] < 2:
        return None

    roles = np.full(th.shape, "V")
    banner = (anchors == anchors[:, :1]).all(axis=1)
    heading = (th | (texts == "")).all(axis=1) & th.any(axis=1)
    if "infotabs" in table.id:
        roles[th] = "L"
        roles[banner & ~heading] = "."
        return "".join(roles.flat)

    header = int((heading | banner).argmin())
    if not (heading & ~banner)[:header].any():
        return None
    # Further down, a row of `th` is a section's title or a header again, or else it is totals.
    numeric = np.vectorize(lambda text: bool(NUMBER.fullmatch(text)))(texts)
    roles[heading & (banner | ~(numeric & (texts != "")).any(axis=1))] = "L"
    roles[banner & ~heading] = "."
    roles[:header] = "L"
    marked_stubs = th[header:, 0].mean() > 0.8 and not are_counted(texts[header:, 0])
    if marked_stubs or (is_matrix(texts, header) and not numeric[header:, 0].any()):
        roles[header:, 0][~banner[header:]] = "L"
    return "".join(roles.flat)


def are_counted(stubs):
    """Ranks and running numbers head no row, whatever their tag."""
    return np.mean([bool(COUNT.fullmatch(text)) for text in stubs]) > 0.6


def is_matrix(texts, header):
    """As in the default guideline: the stub has no name, or the headings are all of one kind."""
    dated = [any(map(YEAR.search, column)) for column in texts[:header, 1:].T]
    return not any(texts[header - 1 : header, 0]) or np.mean(dated) > 0.6 or "Jan" in texts[:header]
