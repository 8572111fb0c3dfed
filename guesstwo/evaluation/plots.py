"""Charts of accuracies."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from guesstwo.evaluation.statistics import Rate
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import atomic_path

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Each format's metadata without the date, so that a run repeats to the byte.
_FORMATS: dict[str, dict[str, None]] = {".png": {}, ".svg": {"Date": None}, ".pdf": {"CreationDate": None}}
_AXIS = "accuracy (%), with 95% interval"


def check_plot_path(path: str | Path) -> None:
    """Refuse a name that no chart can be saved under. Call it before long work."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise GuesstwoError(f"{path}: a plot's name must end in one of {', '.join(_FORMATS)}.")


def plot_rates(
    path: str | Path,
    groups: Sequence[str],
    series: Mapping[str, Sequence[Rate]],
    title: str,
    xlabel: str = "",
) -> None:
    """Save a bar chart with 95% intervals. Each series has one rate for each group."""
    with _figure(path, max(7.0, 3.5 + 0.42 * len(groups) * len(series)), 4.2) as figure:
        axes = figure.subplots()
        step = 0.84 / len(series)
        for number, (name, rates) in enumerate(series.items()):
            shown, heights, reaches = _bars(rates)
            places = [group - 0.42 + step * (number + 0.5) for group in shown]
            bars = axes.bar(places, heights, step * 0.92, yerr=reaches, capsize=2, label=name)
            axes.bar_label(bars, fmt="%.1f", fontsize=7, padding=2)
        axes.set_xticks(range(len(groups)), groups)
        axes.set(xlabel=xlabel, ylabel=_AXIS, ylim=(0, 108), title=title)
        figure.legend(loc="outside right center", frameon=False)


def plot_panels(
    path: str | Path, rows: Sequence[str], panels: Mapping[str, Sequence[Rate]], title: str
) -> None:
    """Save a chart that stays legible with many systems: a row for each, and a panel for each measure."""
    with _figure(path, 2.5 + 2.2 * len(panels), 1.3 + 0.32 * len(rows)) as figure:
        [grid] = figure.subplots(1, len(panels), sharey=True, squeeze=False)
        for axes, (name, rates) in zip(grid, panels.items(), strict=True):
            shown, widths, reaches = _bars(rates)
            bars = axes.barh(shown, widths, 0.7, xerr=reaches, capsize=2, color="#7fb0d8")
            axes.bar_label(bars, fmt="%.1f", fontsize=8, padding=3)
            axes.set(title=name, xlim=(0, 122), xticks=(0, 50, 100))
        grid[0].set_yticks(range(len(rows)), rows)
        grid[0].invert_yaxis()
        figure.suptitle(title)
        figure.supxlabel(_AXIS, fontsize=10)


def _bars(rates: Sequence[Rate]) -> tuple[list[int], list[float], list[list[float]]]:
    """Of the rates that have cases: their positions, their percentages, and the reach of each interval."""
    tops = {place: 100 * rate.value for place, rate in enumerate(rates) if rate.value is not None}
    reaches = [[abs(100 * rates[place].interval[end] - top) for place, top in tops.items()] for end in (0, 1)]
    return list(tops), list(tops.values()), reaches


@contextmanager
def _figure(path: str | Path, width: float, height: float) -> "Iterator[Figure]":
    check_plot_path(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(
        {
            "text.parse_math": False,
            "svg.hashsalt": "guesstwo",
            "axes.spines.top": False,
            "axes.spines.right": False,
        }
    ):
        figure = Figure((width, height), dpi=150, layout="constrained")
        yield figure
        with atomic_path(path) as draft:
            figure.savefig(draft, metadata=_FORMATS[Path(path).suffix.lower()])
