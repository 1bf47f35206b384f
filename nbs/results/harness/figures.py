"""The experiments, and the file in which their figures are recorded."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

FIGURES = Path(__file__).parents[1] / "figures.csv"
NAME = ["task", "method", "measure"]
Figures = Iterator[tuple[tuple[str, str], Any]]  # a task and a method, with their measures by name


class Experiment(NamedTuple):
    function: Callable[[], Figures]
    idle: bool  # whether it must have the machine to itself
    needs_folder: bool


EXPERIMENTS: dict[str, Experiment] = {}


def experiment(idle: bool = False, needs_folder: bool = True) -> Callable[[Any], Any]:
    """List a function in `EXPERIMENTS`, as `module.function`."""

    def listed(function: Any) -> Any:
        name = f"{function.__module__.removeprefix('experiments.')}.{function.__name__}"
        EXPERIMENTS[name] = Experiment(function, idle, needs_folder)
        return function

    return listed


def read_figures(path: Path = FIGURES) -> pd.Series:
    """Every figure, by its task, method and measure."""
    return pd.read_csv(path, index_col=NAME)["value"]


Choice = str | Sequence[str] | Mapping[str, str]  # a pattern, names, or names with new ones


def _chosen(choice: Choice, names: pd.Series) -> Mapping[str, str]:
    if isinstance(choice, str):
        choice = [name for name in names.unique() if re.fullmatch(choice, name)]
    return choice if isinstance(choice, Mapping) else {name: name for name in choice}


def figures_of(tasks: Choice, methods: Choice, measures: Choice, path: Path = FIGURES) -> Any:
    """A column for each measure, or for each method if `measures` is one name."""
    found = read_figures(path).dropna().reset_index()
    for level, choice in zip(NAME, (tasks, methods, measures)):
        names = _chosen(choice, found[level])
        found[level] = pd.Categorical(found[level].map(names), list(names.values()))
    across = "method" if isinstance(measures, str) else "measure"
    down = [level for level in NAME[:2] if level != across]
    wide = found.dropna().pivot_table("value", down, across, observed=True)
    if wide.empty:
        raise LookupError(f"Nothing is recorded for {tasks}, {methods} and {measures}.")
    is_constant = len(down) > 1 and len(wide.index.unique("method")) == 1
    wide = wide.droplevel("method") if is_constant else wide
    return wide.set_axis(list(wide.columns), axis="columns")


def _written(value: float, measure: str) -> str:
    if pd.isna(value):
        return ""
    if value >= 1000 or re.search(
        r"^(rules the wrong|classes|below zero|held-out|most|fewest)", measure
    ):
        return f"{value:,.0f}"
    if 0 < value < 1:
        return f"{value:.3f}" if measure == "R²" else f"{value:#.2g}"
    return f"{value:.1f}"


def table(tasks: Choice, methods: Choice, measures: Choice) -> pd.DataFrame:
    """`figures_of`, rounded for a page."""
    found = figures_of(tasks, methods, measures)
    one = measures if isinstance(measures, str) else None
    for name in found:
        found[name] = found[name].apply(_written, measure=one or name)
    return found.rename_axis([None] * found.index.nlevels)


def record(figures: Mapping[tuple[str, str], Any], path: Path = FIGURES) -> None:
    """Store the measures of each `(task, method)`."""
    import fcntl

    new = {
        (task, method, measure): float(value)
        for (task, method), measures in figures.items()
        for measure, value in measures.items()
    }
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        old = read_figures(path).to_dict() if path.exists() else {}
        merged = pd.Series(old | new, name="value").rename_axis(NAME).sort_index()
        draft = path.with_suffix(".draft")  # a reader never sees half a file
        merged.to_csv(draft, float_format="%.6g")
        draft.replace(path)
