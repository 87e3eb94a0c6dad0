"""Drawing a chart with matplotlib: a small plot for each character.

Lines differ in weight and dash as well as in colour, and each ends in its own sign and figure.
"""

import io
import math
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from bot.pictures import Chart, Line, Plot, Trend
from bot.pictures.style import FAINT, HEADING, INK, MARGIN, PAPER, RULE, TEXT, WIDTH, font_file

_DPI = 72
"""At which a point is a pixel."""
_HEIGHTS = {1: 620, 2: 520, 3: 820, 4: 820, 5: 1120, 6: 1120}
_TICKS = 150
"""The room that a plot's margins and figures take from its caption."""
_BAND = 0.25


class _Stroke(NamedTuple):
    colour: str
    width: int
    dashes: tuple[float, ...]
    sign: str
    shading: float


_STROKES = {
    Line.MAIN: _Stroke("#1c6bb0", 4, (), "●", 0.14),
    Line.LESSER: _Stroke("#a84f00", 6, (1, 1), "▲", 0),
    Line.GRAVE: _Stroke(INK, 7, (), "✖", 0.3),
}


def draw(chart: Chart) -> bytes:
    """A lone plot names its lines where they end. Several share a key."""
    count = len(chart.plots)
    height, columns = _HEIGHTS[count], min(count, 2)
    names = {trend.line: trend.name for plot in chart.plots for trend in plot.trends}
    key = {line: names[line] for line in Line if names.get(line)} if count > 1 else {}
    top, bottom = 2.5 * MARGIN / height, (2.3 if key else 0.3) * MARGIN / height
    figure = Figure((WIDTH / _DPI, height / _DPI), _DPI, facecolor=PAPER)
    figure.set_layout_engine(
        "constrained",
        w_pad=MARGIN / 2 / _DPI,
        h_pad=MARGIN / 3 / _DPI,
        rect=(MARGIN / 2 / WIDTH, bottom, 1 - MARGIN / WIDTH, 1 - top - bottom),
    )
    figure.text(
        MARGIN / WIDTH, 1 - 1.75 * MARGIN / height, chart.title, color=FAINT, font=_font(TEXT)
    )
    for place, plot in enumerate(chart.plots, 1):
        axes = figure.add_subplot(math.ceil(count / columns), columns, place)
        _frame(axes, plot, WIDTH / columns - _TICKS)
        if place % 2 == 0 and plot.up == chart.plots[place - 2].up:
            axes.tick_params(labelleft=False)
        _trends(axes, plot, alone=count == 1)
    left = float(MARGIN)
    for line, name in key.items():
        text, font = f"{_STROKES[line].sign} {name}", _font(TEXT - 4, bold=True)
        figure.text(left / WIDTH, MARGIN / height, text, color=_STROKES[line].colour, font=font)
        left += _width(text, font) + 1.25 * MARGIN
    file = io.BytesIO()
    figure.savefig(file, format="png")
    return file.getvalue()


def _frame(axes: Axes, plot: Plot, room: float) -> None:
    size = HEADING - 4
    size = min(int(size * room / _width(plot.caption, _font(size, bold=True))), size)
    font = _font(size, bold=True)
    axes.set_title(plot.caption, loc="left", pad=28, color=INK, font=font, parse_math=False)
    small, across = _font(TEXT - 6), plot.across
    if _width(" ".join(label for _, label in across), small) > room * 0.6:
        across = (across[0], across[-1])
    for axis, ticks in ((axes.xaxis, across), (axes.yaxis, plot.up)):
        values, labels = zip(*ticks, strict=True)
        axis.set_ticks(values, labels, font=small, color=FAINT)
    axes.set_xlim(plot.across[0][0], plot.across[-1][0])
    axes.set_ylim(plot.up[0][0], plot.up[-1][0])
    axes.set_facecolor(PAPER)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, pad=18)
    axes.grid(color=RULE, linewidth=2, clip_on=False)
    axes.set_axisbelow(True)


def _trends(axes: Axes, plot: Plot, *, alone: bool) -> None:
    bottom, top = axes.get_ylim()
    ends = [(trend.steps[-1][1] - bottom) / (top - bottom) for trend in plot.trends]
    for trend, height in zip(plot.trends, _apart(ends, 0.12 if alone else 0.23), strict=True):
        _trend(axes, trend, height, trend.name if alone else "")


def _trend(axes: Axes, trend: Trend, height: float, name: str) -> None:
    stroke = _STROKES[trend.line]
    xs, ys = zip(*trend.steps, strict=True)
    if trend.band:
        lows, highs = zip(*trend.band, strict=True)
        axes.fill_between(xs, lows, highs, color=stroke.colour, alpha=_BAND, linewidth=0)
    else:
        shading = stroke.shading
        axes.fill_between(xs, ys, step="post", color=stroke.colour, alpha=shading, linewidth=0)
    axes.plot(
        xs,
        ys,
        drawstyle="default" if trend.band else "steps-post",
        color=stroke.colour,
        linewidth=stroke.width,
        dashes=stroke.dashes,
        clip_on=False,
    )
    axes.annotate(
        f"{stroke.sign if trend.name else ''} {trend.ending} {name}".strip(),
        (xs[-1], height),
        (10, 0),
        xycoords=("data", "axes fraction"),
        textcoords="offset points",
        va="center_baseline",
        color=stroke.colour,
        font=_font(TEXT - 4, bold=True),
        annotation_clip=False,
    )


def _apart(heights: list[float], gap: float) -> list[float]:
    """Heights from 0 to 1, moved until all are `gap` apart. A tie keeps the first on top."""
    moved = list(heights)
    order = sorted(range(len(heights)), key=lambda n: (heights[n], -n))
    floor, ceiling = 0.0, 1.0
    for n in order:
        moved[n] = max(moved[n], floor)
        floor = moved[n] + gap
    for n in reversed(order):
        moved[n] = min(moved[n], ceiling)
        ceiling = moved[n] - gap
    return moved


def _width(text: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def _font(size: int, *, bold: bool = False) -> FontProperties:
    return FontProperties(fname=font_file(bold=bold), size=size)
