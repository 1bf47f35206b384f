"""Runs over folds and seeds, and the figures that summarise them."""

import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

import rule_extraction as rx
from harness.tasks import Fold, folds_of, has_folder
from rule_extraction.methods.compact.experiments import VERDICTS


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """The result of `work`, and the seconds that it took."""
    started = time.perf_counter()
    return work(), time.perf_counter() - started


@cache
def unit() -> float:
    """One Y, in seconds."""
    from sklearn.tree import DecisionTreeClassifier

    tree, times = DecisionTreeClassifier(criterion="entropy", random_state=0), []
    for fold in folds_of("metabric_er"):
        y_model = fold.predict(fold.X_train)
        times.append(timed(partial(tree.fit, fold.X_train.to_numpy(), y_model))[1])
    return float(np.mean(times))


Measure = Callable[[Fold, rx.RuleSet], dict[str, float]]


def _runs(
    folds: Sequence[Fold],
    seeds_and_folds: Iterable[tuple[int, int]],
    method: Any,
    also: Sequence[Measure] = (),
    **options: Any,
) -> pd.DataFrame:
    first, rows = folds[0], {}
    with warnings.catch_warnings(action="ignore"):
        few = first.X_train[:: len(first.X_train) // 60 + 1]  # to warm up on
        small = options | {"max_terms": 30} if method == "compact" else options
        rx.extract(first.model, few, method, threshold=first.threshold, progress=False, **small)
        for seed, k in seeds_and_folds:
            fold = folds[k]
            rules = fold.extract(method, random_state=seed, **options)
            row = {
                **rx.evaluate(rules, fold.model, fold.X_test, fold.y_test),
                "report": rules.report,
            }
            if has_folder():
                row["Y"] = row["seconds"] / unit()
            for measure in also:
                row |= measure(fold, rules)
            rows[seed, k] = row
    return pd.DataFrame(rows.values(), pd.MultiIndex.from_tuples(rows, names=["seed", "fold"]))


def score(folds: Sequence[Fold], method: Any = "compact", **options: Any) -> pd.DataFrame:
    """The test measures of each fold, with the seed 0."""
    return _runs(folds, [(0, k) for k in range(len(folds))], method, **options).droplevel("seed")


N_SEEDS = 5


def on_five_seeds(folds: Sequence[Fold], **options: Any) -> pd.DataFrame:
    """The test measures of `compact`, for each seed and fold."""
    pairs = [(seed, k) for seed in range(N_SEEDS) for k in range(len(folds))]
    return _runs(folds, pairs, "compact", **options)


def on_a_seed_per_fold(folds: Sequence[Fold], **options: Any) -> pd.DataFrame:
    """The test measures of `compact` in each fold, with the fold's number as the seed."""
    return _runs(folds, [(k, k) for k in range(len(folds))], "compact", **options)


_MOST_AUDITED = 200


def audited(fold: Fold, rules: rx.RuleSet) -> dict[str, float]:
    """The percentage of rules that are supported, and of terms with each verdict."""
    if not len(rules):
        return {}
    if len(rules) > _MOST_AUDITED:
        rules = rules.drop(
            np.random.default_rng(0).permutation(len(rules))[_MOST_AUDITED:].tolist()
        )
    terms = rx.audit(rules, fold.model, fold.X_test, per_term=True, progress=False)
    return {
        "rules supported": 100 * terms.supported.groupby("rule").all().mean(),
        "rules the wrong way": terms.index[terms.verdict == "wrong way"].nunique(),
        **{f"terms: {verdict}": 100 * (terms.verdict == verdict).mean() for verdict in VERDICTS},
    }


def as_numbers(fold: Fold, rules: rx.RuleSet) -> dict[str, float]:
    """The form of a regressor's rules, and how they do on small values as well as large ones."""
    y_rules, y_model = rules.predict(fold.X_test), fold.model.predict(fold.X_test)
    return {
        "products": 100 * (rules.vote == "product"),
        "median relative error": 100 * float(np.median(np.abs(y_rules / y_model - 1))),
        "below zero": int((y_rules < 0).sum()),
    }


def certified(fold: Fold, rules: rx.RuleSet) -> dict[str, float]:
    """Certify on half of the test rows, and measure coverage and fidelity on the other half."""
    held_out, fresh = fold.X_test[::2], fold.X_test[1::2]
    certificate = rx.certify(rules, fold.model, held_out)
    covered = certificate.covers(fresh)
    agrees = ~fresh.index.isin(rx.disagreements(rules, fold.model, fresh).index)
    return {
        "held-out rows": len(held_out),
        "certificates given": 100 * covered.any(),
        "fidelity certified": 100 * certificate.fidelity if covered.any() else np.nan,
        "covered": 100 * covered.mean(),
        "least covered": 100 * covered.mean(),
        "fidelity where covered": 100 * agrees[covered].mean() if covered.any() else np.nan,
    }


def counterfactuals(fold: Fold, rules: rx.RuleSet, rng: np.random.Generator) -> dict[str, float]:
    """The percentage of cases that get a counterfactual, and that get one that flips the model."""
    outcomes = []
    for i in rng.permutation(len(fold.X_test))[:4]:
        case, outcome = fold.X_test.iloc[[i]], {}
        for way, model in {"rules alone": None, "with model=": fold.model}.items():
            found = rx.counterfactual(rules, case, fold.X_train, model=model)
            changed = case if found is None else case.assign(**found.columns)
            changed = changed.astype(case.select_dtypes("category").dtypes)
            outcome[f"{way}: found"] = found is not None
            outcome[f"{way}: flips"] = fold.model.predict(changed)[0] != fold.model.predict(case)[0]
        outcomes.append(outcome)
    return dict(100 * pd.DataFrame(outcomes).mean())


_NOT_MEANS = {"rules the wrong way": "sum", "below zero": "sum", "least covered": "min"}


def summarise(runs: pd.DataFrame) -> pd.Series:
    """The named figures of some runs."""
    means = runs.mean(numeric_only=True)
    if "probability_error" in runs:
        closeness = {
            "fidelity": 100 * means.fidelity,
            "accuracy": 100 * means.accuracy,
            "F1": 100 * means.filter(like="f1[").min(),
            "probability error": 100 * means.probability_error,
        }
    else:
        closeness = {
            "R²": means.fidelity,
            "rank correlation": means.rank_correlation,
            "mean absolute error": means.mean_absolute_error,
        }
    size = {"rules": means.n_rules, "terms": means.n_terms, "most terms": runs.n_terms.max()}
    size["columns"] = means.n_columns
    figures = {**closeness, **size, "seconds": means.seconds}
    if "seed" in runs.index.names and len(runs) > runs.index.get_level_values("seed").nunique():
        by_seed = pd.DataFrame(
            [summarise(own.droplevel("seed")) for _, own in runs.groupby("seed")]
        )
        errors = by_seed.filter(["fidelity", "F1", "R²"]).sem()
        figures |= {f"standard error of {name}": error for name, error in errors.items()}
    if "Y" in runs:
        figures |= {"Y": means.Y, "slowest Y": runs.Y.max()}
    for name in runs.columns[runs.columns.get_loc("report") + 1 :]:  # the further measures
        figures[name] = runs[name].agg(_NOT_MEANS[name]) if name in _NOT_MEANS else means[name]
    return pd.Series(figures, dtype=float)


def overlap(model: Any, X: Any, random_state: int = 0, **options: Any) -> float:
    """The Dice coefficient of the rules' feature sets, between the even and the odd rows."""
    halves = (
        rx.extract(model, X[k::2], random_state=2 * random_state + k, progress=False, **options)
        for k in (0, 1)
    )
    a, b = ({frozenset(term.feature for term in rule.terms) for rule in rules} for rules in halves)
    return 2 * len(a & b) / (len(a) + len(b))


def in_fresh_process(code: str, **environment: str) -> tuple[list[float], float]:
    """The numbers that `code` prints, and its peak memory in GB. This needs Linux."""
    code += "\nprint(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    command = [sys.executable, "-W", "ignore", "-c", code]
    *printed, peak = subprocess.check_output(command, env=os.environ | environment).split()
    return list(map(float, printed)), int(peak) * 1024 / 1e9


def wait_after_interrupt(work: Callable[[], Any], after: float = 1.5) -> float:
    """The seconds that `work` takes to stop when it is interrupted."""
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    timer = threading.Timer(after, interrupt)
    try:
        timer.start()
        while True:
            work()
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    finally:
        timer.cancel()
