"""The default method, with steps and with slopes, and other tools of the same size."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from harness import peers
from harness.figures import Figures, experiment
from harness.scoring import (
    Measure,
    as_numbers,
    audited,
    certified,
    counterfactuals,
    on_a_seed_per_fold,
    on_five_seeds,
    overlap,
    score,
    summarise,
)
from harness.tasks import (
    AT_THIRTY_TERMS,
    MIXED_CLASSIFIERS,
    MIXED_REGRESSORS,
    WITH_SLOPES,
    available,
    benchmark_folder,
    folds_of,
)

_WITH_ENOUGH_TEST_ROWS = ["credit/boosted", "credit/mlp", "churn/boosted", "magic"]


def _further_measures(task: str) -> list[Measure]:
    if task in MIXED_REGRESSORS:
        return [audited, as_numbers]
    if task not in _WITH_ENOUGH_TEST_ROWS:
        return [audited]
    flips = partial(counterfactuals, rng=np.random.default_rng(0))
    return [audited, certified, flips] if "/" in task else [audited, certified]


def at_thirty_terms(name: str, tasks: Sequence[str] = AT_THIRTY_TERMS, **options: Any) -> Figures:
    for task in available(tasks):
        also = [audited] if options else _further_measures(task)
        yield (task, name), summarise(on_five_seeds(folds_of(task), also=also, **options))


@experiment(needs_folder=False)
def steps() -> Figures:
    yield from at_thirty_terms("compact")


@experiment(needs_folder=False)
def slopes() -> Figures:
    yield from at_thirty_terms("compact, slopes", WITH_SLOPES, slopes=True)


@experiment(needs_folder=False)
def overlaps() -> Figures:
    for name, tasks, options in [
        ("compact", dict.fromkeys([*MIXED_CLASSIFIERS, *WITH_SLOPES]), {}),
        ("compact, slopes", WITH_SLOPES, {"slopes": True}),
    ]:
        for task in available(tasks):
            found = [
                overlap(fold.model, fold.X_train, k, threshold=fold.threshold, **options)
                for k, fold in enumerate(folds_of(task))
            ]
            yield (task, name), {"overlap": np.mean(found)}


@experiment(needs_folder=False)
def regression_trees() -> Figures:
    for task in MIXED_REGRESSORS:
        yield (task, "pedagogical"), summarise(score(folds_of(task), "pedagogical"))


@experiment(needs_folder=False)
def few_queries() -> Figures:
    for task in MIXED_CLASSIFIERS + MIXED_REGRESSORS:
        runs = on_five_seeds(folds_of(task), max_queries=5000)
        yield (task, "compact, 5000 queries"), summarise(runs).filter(["fidelity", "R²"])


@experiment()
def many_classes() -> Figures:
    for task in ["metabric_pam50", "letter"]:
        yield (task, "compact"), summarise(on_a_seed_per_fold(folds_of(task)))
        yield (task, "compact, slopes"), summarise(on_a_seed_per_fold(folds_of(task), slopes=True))


@experiment()
def other_budgets() -> Figures:
    budgets: list[tuple[str, str, dict[str, Any]]] = [
        ("metabric_er", "60 terms", {"max_terms": 60}),
        ("metabric_er", "150 terms, majority", {"max_terms": 150, "vote": "majority"}),
        ("metabric_hist", "60 terms", {"max_terms": 60}),
        ("metabric_pam50", "150 terms", {"max_terms": 150}),
        ("magic", "150 terms, length 4", {"max_terms": 150, "max_length": 4}),
        ("letter", "260 rules, length 5", {"max_rules": 260, "max_length": 5}),
    ]
    for task, name, options in budgets:
        yield (task, f"compact, {name}"), summarise(on_a_seed_per_fold(folds_of(task), **options))
    xor = folds_of("xor")
    yield ("xor", "compact"), summarise(on_five_seeds(xor, also=[audited]))
    four_rules = on_five_seeds(xor, max_rules=4, max_length=2)
    yield ("xor", "compact, 4 rules, length 2"), summarise(four_rules)


@experiment(needs_folder=False)
def peers_on_classes() -> Figures:
    for task in MIXED_CLASSIFIERS:
        yield from peers.on_classes(task)


@experiment(needs_folder=False)
def peers_on_scores() -> Figures:
    for task in available(WITH_SLOPES):
        yield from peers.on_scores(task)


@experiment()
def peers_as_given() -> Figures:
    given = pd.read_csv(benchmark_folder() / "peers_30_terms.csv", index_col=["task", "method"])
    for name, figures in given.loc[["metabric_er", "magic"]].iterrows():
        yield name, {"fidelity": 100 * figures.fidelity}
