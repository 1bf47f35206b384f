"""The file in which the results pages record what they measured."""

from pathlib import Path

import pandas as pd

FIGURES = Path("figures.csv")  # beside the page that is running
NAME = ["task", "method", "measure"]


def read_figures(path: Path = FIGURES) -> pd.Series:
    """Every figure, by its task, method and measure."""
    return pd.read_csv(path, index_col=NAME)["value"]


def recorded(path: Path = FIGURES) -> pd.DataFrame:
    """A row for each task and method, and a column for each measure."""
    return read_figures(path).unstack().rename_axis(columns=None)


def record(
    figures: dict[tuple[str, str], pd.Series | dict[str, float]], path: Path = FIGURES
) -> None:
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
