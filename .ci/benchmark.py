"""Hold the benchmark's figures against floors.csv, and fail if one is missed or absent."""

import argparse
import sys
from pathlib import Path

import pandas as pd

RESULTS = Path(__file__).parents[1] / "nbs/results"
sys.path.insert(0, str(RESULTS))

from harness.figures import NAME, read_figures
from harness.scoring import (
    as_numbers,
    audited,
    describe_unit,
    on_five_seeds,
    score,
    summarise,
)
from harness.tasks import (
    MIXED_CLASSIFIERS,
    MIXED_REGRESSORS,
    available,
    folds_of,
    has_folder,
)

FLOORS = Path(__file__).with_name("floors.csv")
RECORDED = RESULTS / "figures.csv"


def measure_quick_tier() -> pd.Series:
    """Fresh figures, from the folds and seeds of the results pages, so the same floors hold."""
    runs = {}
    print(describe_unit())
    for task in available([*MIXED_CLASSIFIERS, *MIXED_REGRESSORS, "metabric_er", "magic"]):
        print(f"Measuring {task}", flush=True)
        also = [audited] if "/" in task else []
        also += [as_numbers] if task in MIXED_REGRESSORS else []
        runs[task, "compact"] = on_five_seeds(folds_of(task), also=also)
    if has_folder():
        folds = folds_of("metabric_er")
        runs["metabric_er", "compact, 6 groups"] = on_five_seeds(folds, groups=6, also=[audited])
        runs["metabric_er", "layerwise, as published"] = score(folds, "layerwise", exact=True)
        runs["metabric_er", "clausewise"] = score(folds, "clausewise", min_cases=5)
    return pd.concat({name: summarise(found) for name, found in runs.items()}, names=NAME)


def quick_floors(floors: pd.DataFrame) -> pd.DataFrame:
    """The floors of the quick tier. Those on a network, or in Y, need the benchmark folder."""
    quick = floors[floors.quick == "yes"]
    if has_folder():
        return quick
    possible = quick.task.str.contains("/") & (quick.measure != "Y")
    print(f"Skipped, since there is no benchmark folder: {sum(~possible)} floors.")
    return quick[possible]


def check(floors: pd.DataFrame, figures: pd.Series) -> bool:
    """Print each floor with its figure, failures last, and say whether all are met."""
    held = floors.join(figures.rename("figure"), on=NAME)
    is_met = {">=": held.figure >= held.floor, "<=": held.figure <= held.floor}
    held["outcome"] = "MISSED"
    for sign, met in is_met.items():
        held.loc[(held.sign == sign) & met, "outcome"] = "met"
    held.loc[held.figure.isna(), "outcome"] = "ABSENT"
    for row in held.sort_values("outcome", ascending=False, kind="stable").itertuples():
        name = f"{row.task} | {row.method} | {row.measure}"
        print(f"{row.outcome:<6} {name}: {row.figure:g} {row.sign} {row.floor:g}")
    print(", ".join(f"{n} {name.lower()}" for name, n in held.outcome.value_counts().items()))
    return bool((held.outcome == "met").all())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="measure the main figures afresh")
    is_quick, floors = parser.parse_args().quick, pd.read_csv(FLOORS)
    if is_quick:
        return 0 if check(quick_floors(floors), measure_quick_tier()) else 1
    return 0 if check(floors, read_figures(RECORDED)) else 1


if __name__ == "__main__":
    sys.exit(main())
