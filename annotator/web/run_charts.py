"""Charts of runs, as inline SVG. Colours come from classes, so they follow light and dark."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString

from annotator.models import Run

WIDTH, HEIGHT = 440, 270
LEFT, RIGHT, TOP, BOTTOM = 52, 426, 12, 226
BAR_WIDTH: Final = 280
TENTHS: Final = (0, 0.2, 0.4, 0.6, 0.8, 1)

Point = Sequence[float]


def _tag(name: str, kind: str, *content: str, **numbers: float | str) -> SafeString:
    values = ((k, v if isinstance(v, str) else f"{v:.1f}") for k, v in numbers.items())
    attributes = format_html_join("", ' {}="{}"', values)
    inside = format_html_join("", "{}", ((conditional_escape(part),) for part in content))
    return format_html('<{0} class="{1}"{2}>{3}</{0}>', name, kind, attributes, inside)


def _svg(kind: str, label: str, width: int, height: int, parts: Iterable[str]) -> SafeString:
    named = {"aria-label": label, "viewBox": f"0 0 {width} {height}", "role": "img"}
    return _tag("svg", kind, *parts, **named)


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: Sequence[float] = TENTHS
    scale: Callable[[float], float] = float

    def share(self, value: float) -> float:
        low, high = self.scale(self.ticks[0]), self.scale(self.ticks[-1])
        return max(0.0, (self.scale(value) - low) / (high - low))


def up_to_one(title: str, values: Iterable[float]) -> Axis:
    """An axis that ends at 1 and starts just below the values."""
    gap = 1 - min(values, default=0)
    step = next(step for step in (0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if 5 * step >= gap)
    return Axis(title, [round(1 - step * count, 3) for count in range(5, -1, -1)])


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis

    def at(self, point: Point) -> tuple[float, float]:
        x, y = self.x.share(point[0]), self.y.share(point[1])
        return LEFT + x * (RIGHT - LEFT), BOTTOM - y * (BOTTOM - TOP)

    def shape(self, name: str, kind: str, points: Iterable[Point]) -> SafeString:
        return _tag(
            name, kind, points=" ".join("{:.1f},{:.1f}".format(*self.at(p)) for p in points)
        )

    def dot(self, kind: str, point: Point, title: str, radius: float = 3.5) -> SafeString:
        x, y = self.at(point)
        return _tag("circle", f"dot {kind}", _tag("title", "", title), cx=x, cy=y, r=radius)

    def draw(self, label: str, marks: Iterable[str]) -> SafeString:
        parts = []
        for tick in self.y.ticks:
            y = self.at((self.x.ticks[0], tick))[1]
            parts.append(_tag("line", "rule", x1=LEFT, x2=RIGHT, y1=y, y2=y))
            parts.append(_tag("text", "tick end", f"{tick:g}", x=LEFT - 7, y=y + 4))
        for tick in self.x.ticks:
            x = self.at((tick, 0))[0]
            parts.append(_tag("text", "tick", f"{tick:,g}", x=x, y=BOTTOM + 17))
        parts.append(_tag("text", "title", self.x.title, x=(LEFT + RIGHT) / 2, y=HEIGHT - 6))
        turned = f"translate(12 {(TOP + BOTTOM) // 2}) rotate(-90)"
        parts.append(_tag("text", "title", self.y.title, transform=turned))
        return _svg("run-chart", label, WIDTH, HEIGHT, [*parts, *marks])


def precision_recall_chart(runs: Sequence[Run]) -> SafeString | None:
    curves = [run.curves.get("precision_recall", []) for run in runs]
    if not any(curves):
        return None
    # The tail, where everything is called positive, would squeeze the part that matters.
    reached = [max(p for r, p in curve if r >= 0.9) for curve in curves if curve]
    plot = Plot(Axis("Recall"), up_to_one("Precision", [max(0, min(reached) - 0.3)]))
    marks = []
    for number, (run, curve) in enumerate(zip(runs, curves, strict=True)):
        if len(curve) > 2:
            marks.append(
                plot.shape("polyline", f"line series-{number}", [(0, curve[0][1]), *curve])
            )
        elif curve:
            marks.append(plot.dot(f"series-{number}", curve[0], str(run), 4.5))
    return plot.draw("Precision against recall", marks)


def calibration_chart(runs: Sequence[Run]) -> SafeString | None:
    curves = [run.curves.get("calibration", []) for run in runs]
    # A method that says only 0 or 1 has no probabilities to check.
    curves = [bins if any(0 < said < 1 for said, _, _ in bins) else [] for bins in curves]
    if not any(curves):
        return None
    plot = Plot(Axis("Predicted probability"), Axis("Share in the gold"))
    marks = [plot.shape("polyline", "guide", [(0, 0), (1, 1)])]
    for number, (run, bins) in enumerate(zip(runs, curves, strict=True)):
        marks.append(plot.shape("polyline", f"line series-{number}", bins))
        for said, found, size in bins:
            title = f"{run}: said {said:.0%}, found {found:.0%} of {size:,.0f}"
            marks.append(plot.dot(f"series-{number}", (said, found), title, 2 + math.log10(size)))
    return plot.draw("Calibration", marks)


def learning_chart(run: Run) -> SafeString | None:
    points: list[dict[str, Any]] = run.curves.get("learning", [])
    sizes = sorted({point["tables"] for point in points})
    if len(sizes) < 2:
        return None
    bands = [(p["tables"], *(p["interval"] or [p["f1"]] * 2)) for p in points]
    plot = Plot(Axis("Training tables", sizes, math.log), up_to_one("F1", (b[1] for b in bands)))
    outline = [(x, low) for x, low, _ in bands] + [(x, high) for x, _, high in reversed(bands)]
    line = [(point["tables"], point["f1"]) for point in points]
    marks = [
        plot.shape("polygon", "band series-0", outline),
        plot.shape("polyline", "line series-0", line),
        *(plot.dot("series-0", (x, f1), f"F1 {f1:.3f} with {x:,} tables") for x, f1 in line),
    ]
    return plot.draw("F1 against the number of training tables", marks)


def _along(axis: Axis, value: float) -> float:
    return 14 + axis.share(value) * (BAR_WIDTH - 28)


def _bar(axis: Axis, label: str, marks: Iterable[str]) -> SafeString:
    places = (_along(axis, tick) for tick in axis.ticks)
    rules = [_tag("line", "rule", x1=x, x2=x, y1=0, y2=22) for x in places]
    return _svg("run-bar", label, BAR_WIDTH, 22, [*rules, *marks])


def bar_scale(axis: Axis) -> SafeString:
    ticks = (_tag("text", "tick", f"{t:g}", x=_along(axis, t), y=15) for t in axis.ticks)
    return _svg("run-bar", axis.title, BAR_WIDTH, 22, ticks)


def interval_bar(axis: Axis, scores: dict[str, Any], kind: str) -> SafeString:
    low, high = scores["interval"] or [scores["f1"]] * 2
    marks = [
        _tag("line", f"range {kind}", x1=_along(axis, low), x2=_along(axis, high), y1=11, y2=11),
        _tag("circle", f"dot {kind}", cx=_along(axis, scores["f1"]), cy=11, r=4.5),
    ]
    return _bar(axis, f"From {low:.3f} to {high:.3f}", marks)


def box_bar(axis: Axis, box: Sequence[float], kind: str) -> SafeString:
    low, first, median, third, high = (_along(axis, value) for value in box)
    marks = [
        _tag("line", f"line {kind}", x1=low, x2=high, y1=11, y2=11),
        _tag("rect", f"box {kind}", x=first, width=max(third - first, 1), y=4, height=14, rx=2),
        _tag("line", "median", x1=median, x2=median, y1=2, y2=20),
    ]
    return _bar(axis, "Percentiles " + ", ".join(f"{value:.2f}" for value in box), marks)
