"""Run the benchmark's experiments, and hold their figures against floors.csv."""

import argparse
import os
import sys
import time
import traceback
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

RESULTS = Path(__file__).parents[1] / "nbs/results"
sys.path.insert(0, str(RESULTS))
os.environ["PYTHONPATH"] = str(RESULTS)  # for the experiments that start a fresh process

from experiments import ablation, fidelity, published, speed, trust, wide  # noqa: F401

from harness.figures import EXPERIMENTS, NAME, Figures, read_figures, record
from harness.scoring import audited, on_a_seed_per_fold, score, summarise
from harness.tasks import available, folds_of, has_folder

FLOORS = Path(__file__).with_name("floors.csv")
ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"], "1")


def measure(name: str) -> bool:
    """Run one experiment, record each figure as it comes, and say whether it ran to its end."""
    started = time.perf_counter()
    warnings.simplefilter("ignore")
    try:
        for task_and_method, figures in EXPERIMENTS[name].function():
            record({task_and_method: figures})
    except Exception:  # noqa: BLE001, so that hours of other experiments go on
        print(f"FAIL {name}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok   {name} ({time.perf_counter() - started:.0f} s)", flush=True)
    return True


def run(patterns: list[str]) -> bool:
    """Those that need an idle machine run first, in turn. The others get one core each."""
    names = [name for name in EXPERIMENTS if name.startswith(tuple(patterns) or "")]
    if not names:
        sys.exit(f"The experiments are: {', '.join(EXPERIMENTS)}.")
    if skipped := [name for name in names if EXPERIMENTS[name].needs_folder and not has_folder()]:
        print(f"Skipped, since there is no benchmark folder: {', '.join(skipped)}.")
    names = [name for name in names if name not in skipped]
    outcomes = [measure(name) for name in names if EXPERIMENTS[name].idle]
    os.environ.update(ONE_CORE)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        outcomes += pool.map(measure, [name for name in names if not EXPERIMENTS[name].idle])
    return all(outcomes)


def with_differences(figures: pd.Series) -> pd.Series:
    """The figures, and those that a floor wants of two of them."""
    by_task = figures.unstack(NAME[1:])

    def of(measure: str, method: str = "compact") -> pd.Series:
        return by_task.get((method, measure), pd.Series(dtype=float))

    few = "compact, 5000 queries"
    differences = {
        (few, "fidelity lost"): of("fidelity") - of("fidelity", few),
        ("compact", "fidelity over the certified"): of("fidelity where covered")
        - of("fidelity certified"),
        ("compact", "checked counterfactuals that fail"): of("with model=: found")
        - of("with model=: flips"),
    }
    added = pd.concat(differences, names=[*NAME[1:], NAME[0]]).reorder_levels(NAME).dropna()
    return pd.concat([figures, added])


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


def main_figures() -> Figures:
    """The default at 30 terms on every task, and three other methods on the genes."""
    yield from fidelity.at_thirty_terms("compact")
    for task in available(["metabric_er"]):
        genes = folds_of(task)
        grouped = on_a_seed_per_fold(genes, groups=6, also=[audited])
        yield (task, "compact, 6 groups"), summarise(grouped)
        yield (task, "layerwise"), summarise(score(genes, "layerwise"))
        yield (task, "clausewise"), summarise(score(genes, "clausewise", min_cases=5))


def quick(floors: pd.DataFrame) -> bool:
    """Measure the main figures afresh, and check them. Nothing is recorded."""
    found = {}
    for (task, method), figures in main_figures():
        print(f"Measured {method} on {task}", flush=True)
        found[task, method], found[task, f"{method}, idle"] = figures, figures.filter(["Y"])
    figures = pd.concat(found, names=NAME)
    return check(floors[floors.set_index(NAME).index.isin(figures.index)], figures)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["run", "check", "quick"])
    parser.add_argument("names", nargs="*", help="to run: such as speed or speed.budgets")
    arguments, floors = parser.parse_args(), pd.read_csv(FLOORS)
    if arguments.what == "run":
        return run(arguments.names)
    if arguments.what == "quick":
        return quick(floors)
    return check(floors, with_differences(read_figures()))


if __name__ == "__main__":
    sys.exit(not main())
