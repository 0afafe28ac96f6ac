"""The shapes of the agreement page's charts. Its templates draw them."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import date
from typing import Any

Json = dict[str, Any]

MOST_JUDGES = 20
SHADES = (0.2, 0.4, 0.667, 0.8, 0.9)

WIDTH, HEIGHT = 560, 220
LEFT, RIGHT, TOP, BOTTOM = 44, 550, 12, 190
MOST_DATES = 5


def heat_map(figures: Json, link: Callable[..., str]) -> Json | None:
    """Cohen's kappa between the judges who share the most."""
    busiest = sorted(figures["by_judge"], key=lambda judge: -judge["units"])[:MOST_JUDGES]
    judges = sorted(busiest, key=lambda judge: judge["judge"])
    pairs = {frozenset([pair["first"], pair["second"]]): pair for pair in figures["pairs"]}

    def cell(first: Json, second: Json) -> Json | None:
        pair = pairs.get(frozenset([first["judge"], second["judge"]]))
        if pair is None:
            return None
        kappa = pair["cohen_kappa"]
        return dict(pair) | {
            "shade": "none" if kappa is None else bisect_right(SHADES, kappa),
            "url": link(judge=pair["first"], other=pair["second"]),
            "names": f"{first['name']} and {second['name']}",
        }

    rows = [(first["name"], [cell(first, second) for second in judges]) for first in judges]
    return {"rows": rows, "more": len(figures["by_judge"]) - len(judges)} if pairs else None


def time_chart(periods: list[Json]) -> Json | None:
    """Alpha and its interval for each period that has one, spaced by their dates."""
    defined = [period for period in periods if period["alpha"] is not None]
    if not defined:
        return None
    lowest = min((period["alpha_ci"] or [period["alpha"]])[0] for period in defined)
    floor = 0.0 if lowest >= 0 else -0.5 if lowest >= -0.5 else -1.0
    days = [date.fromisoformat(period["since"]) for period in defined]
    span = (days[-1] - days[0]).days

    def x(day: date) -> int:
        share = (day - days[0]).days / span if span else 0.5
        return round(LEFT + 30 + share * (RIGHT - LEFT - 60))

    def y(value: float) -> int:
        return round(BOTTOM - (max(value, floor) - floor) / (1 - floor) * (BOTTOM - TOP))

    points, last_label = [], -WIDTH
    for day, period in zip(days, defined, strict=True):
        low, high = period["alpha_ci"] or [period["alpha"]] * 2
        place = {"x": x(day), "y": y(period["alpha"]), "low": y(low), "high": y(high)}
        labelled = x(day) - last_label >= (RIGHT - LEFT) / (MOST_DATES + 2)
        last_label = x(day) if labelled else last_label
        points.append(period | place | {"day": day, "labelled": labelled})

    levels = [level for level in (-1, -0.5, 0, 0.4, 0.8, 1) if level >= floor]
    return {
        "box": f"0 0 {WIDTH} {HEIGHT}",
        "left": LEFT,
        "right": RIGHT,
        "points": points,
        "line": " ".join(f"{point['x']},{point['y']}" for point in points),
        "levels": [(f"{level:g}", y(level)) for level in levels],
    }
