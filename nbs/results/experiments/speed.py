"""Times, on an idle machine with two cores."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import rule_extraction as rx
from harness.figures import Figures, experiment
from harness.harder_tasks import linear_softmax, tenfold, wide_network, with_kernel_svm
from harness.scoring import (
    in_fresh_process,
    on_five_seeds,
    score,
    summarise,
    timed,
    unit,
    wait_after_interrupt,
)
from harness.tasks import AT_THIRTY_TERMS, NETWORKS, WITH_SLOPES, folds_of, stored_peers


def _time_of(runs: pd.DataFrame) -> dict[str, float]:
    return {"Y": runs.Y.mean(), "slowest Y": runs.Y.max()}


@experiment(idle=True)
def thirty_terms() -> Figures:
    yield ("machine", "idle"), {"seconds in a Y": unit()}
    for task in AT_THIRTY_TERMS:
        figures = _time_of(score(folds_of(task)))
        if task in WITH_SLOPES:
            sloped = score(folds_of(task), slopes=True)
            figures["times as long with slopes"] = sloped.Y.mean() / figures["Y"]
        yield (task, "compact, idle"), figures


@experiment(idle=True)
def budgets() -> Figures:
    letter, magic, genes = (folds_of(task) for task in ["letter", "magic", "metabric_er"])
    few, many = (_time_of(score(magic, max_terms=n)) for n in (15, 150))
    yield ("magic", "compact, 15 terms, idle"), few
    yield ("magic", "compact, 150 terms, idle"), many | {"times as long": many["Y"] / few["Y"]}
    yield ("metabric_er", "compact, 60 terms, idle"), _time_of(score(genes, max_terms=60))
    yield ("metabric_er", "compact, 6 groups, idle"), _time_of(score(genes, groups=6))
    yield ("kernel SVM", "compact, idle"), _time_of(score(list(map(with_kernel_svm, genes))))
    yield ("letter", "compact, idle"), _time_of(score(letter))
    largest = score(letter[:1], max_terms=1200, max_length=5)
    yield ("letter", "compact, 1200 terms, length 5"), summarise(largest)


@experiment(idle=True)
def other_methods() -> Figures:
    for task in NETWORKS:
        runs = score(
            folds_of(task),
            "layerwise",
            also=[lambda _, rules: {"whole product": 100 * rules.report["exact"]}],
        )
        yield (task, "layerwise"), summarise(runs)
    genes = folds_of("metabric_er")
    published = score(genes, "layerwise", exact=True)
    yield ("metabric_er", "layerwise, as published"), summarise(published)
    yield ("metabric_er", "clausewise, idle"), _time_of(score(genes, "clausewise", min_cases=5))
    rx.trace(genes[0].model, genes[0].X_train)
    seconds = [timed(partial(rx.trace, fold.model, fold.X_train))[1] for fold in genes]
    yield ("metabric_er", "trace, idle"), {"Y": np.mean(seconds) / unit()}


@experiment(idle=True)
def more_rows() -> Figures:
    for task in ["magic", "letter"]:
        fold = folds_of(task)[0]
        once, often = (summarise(score([own], "clausewise")) for own in (fold, tenfold(fold)))
        growth = {"Y": often.Y, "times as long": often.Y / once.Y}
        yield (task, "clausewise, 10 times the rows"), growth
    weights = np.random.default_rng(1).normal(size=(20, 10))
    extract = partial(rx.extract, lambda X: (X @ weights).argmax(axis=1), method="pedagogical")
    X = np.random.default_rng(0).normal(size=(200_000, 20))
    extract(X[:500])
    short, long = (timed(partial(extract, rows))[1] for rows in (X[:20_000], X))
    growth = {"Y": long / unit(), "times as long": long / short}
    yield ("linear model", "pedagogical, 10 times the rows"), growth


_ENLARGED = """
import rule_extraction as rx, keras, numpy as np
from harness.tasks import folds_of
from harness.scoring import timed
fold, rng = folds_of("metabric_er")[0], np.random.default_rng(0)
X = np.tile(fold.X_train.to_numpy(), ({times}, 1))
X += 0.01 * rng.standard_normal(X.shape, np.float32)
X = np.hstack([X, rng.random((len(X), {width} - 1000), np.float32)])
layers = [type(layer).from_config(layer.get_config()) for layer in fold.model.layers]
network = keras.Sequential([keras.Input(({width},)), *layers])
first, *rest = fold.model.get_weights()
network.set_weights([np.pad(first, ((0, {width} - 1000), (0, 0))), *rest])
fold.extract()
print(timed(lambda: rx.extract(network, X, progress=False))[1])
"""


@experiment(idle=True)
def growth_of_compact() -> Figures:
    (usual,), peak = in_fresh_process(_ENLARGED.format(times=1, width=1000))
    yield ("compact on metabric_er", "memory"), {"GB": peak}
    for name, times, width in [
        ("10 times the rows", 10, 1000),
        ("20 times the columns", 1, 20_000),
    ]:
        (seconds,), peak = in_fresh_process(_ENLARGED.format(times=times, width=width))
        growth = {"Y": seconds / unit(), "times as long": seconds / usual, "GB": peak}
        yield ("metabric_er", f"compact, {name}"), growth
    for n in (2, 3):
        few, many = (on_five_seeds([linear_softmax(k)]).Y.mean() for k in (n, 10 * n))
        growth = {"Y": many, "times as long": many / few}
        yield ("linear model", f"compact, {10 * n} classes for {n}"), growth
    narrow, wide = (score([wide_network(n)], groups=6).Y.mean() for n in (1000, 20_000))
    growth = {"Y": wide, "times as long": wide / narrow}
    yield ("generated network", "compact, 6 groups, 20 times the columns"), growth


_FIRST_CALLS = """
from harness.scoring import timed
from harness.tasks import folds_of
fold = folds_of("metabric_er")[0]
print(*(timed(lambda: fold.extract(method))[1] for method in ["compact", "layerwise"]))
"""
_IMPORT = "import time; t = time.time(); import rule_extraction; print(time.time() - t)"


@experiment(idle=True)
def starting() -> Figures:
    importing = np.mean([in_fresh_process(_IMPORT)[0][0] for _ in range(3)])
    yield ("import", "waiting"), {"Y": importing / unit()}
    with tempfile.TemporaryDirectory() as cache:
        written = []
        for process in ["after installing", "in a later process"]:
            seconds, _ = in_fresh_process(_FIRST_CALLS, NUMBA_CACHE_DIR=cache)
            yield (
                (f"first compact and layerwise, {process}", "waiting"),
                {"Y": sum(seconds) / unit()},
            )
            written.append({(path, path.stat().st_mtime) for path in Path(cache).rglob("*.nb?")})
    yield ("a later process", "kernels"), {"compiled again": len(written[1] - written[0])}


@experiment(idle=True)
def stopping() -> Figures:
    letter = folds_of("letter")[0]
    methods = ["compact", "layerwise", "deepred", "clausewise", "esvm", "structured"]
    delay = max(wait_after_interrupt(partial(letter.extract, method)) for method in methods)
    yield ("the slowest method to stop when interrupted", "waiting"), {"Y": delay / unit()}


def _random_rules(n_rules: int, length: int, n_features: int) -> rx.RuleSet:
    rng, cuts = np.random.default_rng(0), np.arange(1, 20) / 20
    terms = [
        [rx.Term(f"x{j}", op, cut) for op in ("<=", ">") for cut in cuts] for j in range(n_features)
    ]
    conjunctions = (
        [terms[j][rng.integers(2 * len(cuts))] for j in rng.permutation(n_features)[:length]]
        for _ in range(n_rules)
    )
    return rx.RuleSet((rx.Rule(own, k % 2) for k, own in enumerate(conjunctions)), default=0)


@experiment(idle=True)
def using_rules() -> Figures:
    rng, fold = np.random.default_rng(0), folds_of("credit/boosted")[0]
    few, many, card = _random_rules(50, 4, 10), _random_rules(283_520, 14, 200), fold.extract()
    loans = fold.X_train.sample(100_000, replace=True, random_state=0)
    calls: dict[str, Callable[[], object]] = {
        "predict one row with a card": partial(card.predict, fold.X_test[:1]),
        "predict 1000000 rows with 50 rules": partial(few.predict, rng.random((1_000_000, 10))),
        "predict 400 rows with 283520 rules": partial(many.predict, rng.random((400, 200))),
        "display 283520 rules": many._repr_html_,
        "reasons for 100000 rows": partial(card.reasons, loans),
        "explore, until it shows": partial(rx.explore, card, fold.X_train, model=fold.model),
    }
    for work, call in calls.items():
        call()
        yield (work, "waiting"), {"Y": np.mean([timed(call)[1] for _ in range(3)]) / unit()}


@experiment(idle=True)
def c50() -> Figures:
    for task in NETWORKS:
        runs = []
        for fold in folds_of(task):
            y_model = fold.predict(fold.X_train)
            rx.C50Classifier().fit(fold.X_train[:100], y_model[:100])
            fitted, seconds = timed(partial(rx.C50Classifier().fit, fold.X_train, y_model))
            fidelity = 100 * fitted.score(fold.X_test, fold.predict(fold.X_test))
            runs.append({"fidelity": fidelity, "rules": len(fitted.rules_), "Y": seconds / unit()})
        ours, theirs = pd.DataFrame(runs).mean(), stored_peers().get((task, "r_c50_rules"))
        if theirs is not None:
            ours["fidelity over R"] = ours.fidelity - theirs.fidelity
            ours["percent off R's rules"] = 100 * abs(ours.rules / theirs.rules - 1)
            yield (task, "C5.0"), ours


_LINEAR = """
import numpy as np, rule_extraction as rx
rng = np.random.default_rng(0)
X, weights = rng.normal(size=({n_rows}, 20)), rng.normal(size=(20, {n_classes}))
rx.extract(lambda X: (X @ weights).argmax(axis=1), X, "pedagogical")
"""
_LAYERWISE = """
import contextlib, rule_extraction as rx
from harness.harder_tasks import tenfold
from harness.tasks import folds_of
with contextlib.suppress(*[rx.RuleExtractionError] * {exact}):
    {fold}.extract("layerwise", exact={exact})
"""


@experiment()
def memory() -> Figures:
    letter = 'folds_of("letter")[0]'
    for name, code in {
        "pedagogical, 200000 rows of 10 classes": _LINEAR.format(n_rows=200_000, n_classes=10),
        "pedagogical, 1000000 rows of 2 classes": _LINEAR.format(n_rows=1_000_000, n_classes=2),
        "layerwise on letter": _LAYERWISE.format(fold=letter, exact=False),
        "layerwise on letter, until it explodes": _LAYERWISE.format(fold=letter, exact=True),
        "layerwise on 10 times letter": _LAYERWISE.format(fold=f"tenfold({letter})", exact=False),
    }.items():
        yield (name, "memory"), {"GB": in_fresh_process(code)[1]}
