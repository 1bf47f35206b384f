"""The published methods and their learner, and the thesis's study."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import StratifiedKFold

import rule_extraction as rx
from harness import against_r
from harness.figures import Figures, experiment
from harness.harder_tasks import widened
from harness.scoring import N_SEEDS, audited, score, summarise, timed, unit
from harness.tasks import NETWORKS, Fold, folds_of, stored_peers

_AUDITED = ["metabric_er", "xor", "magic"]


@experiment()
def on_every_network() -> Figures:
    """`layerwise` is in `speed.other_methods`."""
    methods = {"pedagogical": {}, "clausewise": {"min_cases": 5}, "esvm": {}, "structured": {}}
    for task in NETWORKS:
        for method, options in methods.items():
            also = [audited] * (task in _AUDITED and method in ("pedagogical", "clausewise"))
            yield (task, method), summarise(score(folds_of(task), method, also=also, **options))


@experiment()
def deepred() -> Figures:
    for task in NETWORKS:
        n_classes = folds_of(task)[0].y_train.nunique()
        seconds = 30 * unit() / (1 if n_classes == 2 else n_classes)
        runs = score(folds_of(task), "deepred", time_limit=seconds)
        ends = Counter(each["status"] for report in runs.report for each in report["classes"])
        classes = {"classes": ends.total(), "classes finished": ends["finished"]}
        yield (task, "deepred"), {**summarise(runs), **classes}


@experiment()
def peers_as_given() -> Figures:
    for (task, method), figures in stored_peers().items():
        if task in NETWORKS:
            yield (task, f"peer: {method}"), figures.dropna()


@experiment()
def pruning() -> Figures:
    runs = []
    for fold in folds_of("metabric_er"):
        rules = fold.extract("layerwise", exact=True)
        before = rx.evaluate(rules, fold.model, fold.X_test).fidelity
        for seed in range(N_SEEDS):
            prune = partial(rules.prune, fold.X_train, max_rules=100, random_state=seed)
            pruned, seconds = timed(prune)
            after = rx.evaluate(pruned, fold.model, fold.X_test).fidelity
            runs.append([100 * after, 100 * (before - after), len(pruned), seconds / unit()])
    found = pd.DataFrame(runs, columns=["fidelity", "fidelity lost", "rules", "Y"])
    yield ("metabric_er", "layerwise, pruned"), {**found.mean(), "slowest Y": found.Y.max()}


@experiment(idle=True)
def on_2000_inputs() -> Figures:
    wide = [widened(fold) for fold in folds_of("metabric_pam50")]
    methods = {"compact": {}, "layerwise": {"max_rules": 5000}, "clausewise": {}}
    for method, options in methods.items():
        yield ("2000 inputs", method), summarise(score(wide, method, **options))


def _traced(fold: Fold, max_terms: int | None) -> dict[str, float]:
    trace, seconds = timed(partial(rx.trace, fold.model, fold.X_train, max_terms=max_terms))
    return {
        "fidelity": 100 * rx.evaluate(trace, fold.model, fold.X_test).fidelity,
        "terms": trace.n_terms,
        "in full": 100 * trace.is_full,
        "Y": seconds / unit(),
    }


@experiment(idle=True)
def traces() -> Figures:
    larger = {"xor": 3000, "magic": 10_000, "letter": 40_000}
    _traced(folds_of("xor")[0], max_terms=10)  # to warm up
    for task, max_terms in [*dict.fromkeys(NETWORKS).items(), *larger.items()]:
        runs = pd.DataFrame([_traced(fold, max_terms) for fold in folds_of(task)])
        name = f"trace, {max_terms} terms" if max_terms else "trace"
        yield (task, name), {**runs.mean(), "most terms": runs.terms.max()}


@experiment()
def architectures() -> Figures:
    from harness.architectures import architectures, trained

    for name, (make, X, y) in architectures().items():
        runs = []
        for seed in range(1, 1 + N_SEEDS):
            order = np.random.default_rng(seed).permutation(len(y))
            train, test = np.split(order, [int(0.7 * len(y))])
            network = trained(make, X[train], y[train], seed)
            fidelities = {}
            for method in ["pedagogical", "layerwise"]:
                rules = rx.extract(network, X[train], method, output="logit")
                fidelities[method] = 100 * rx.evaluate(rules, network, X[test]).fidelity
            runs.append(fidelities)
        means = pd.DataFrame(runs).mean()
        lead = means.layerwise - means.pedagogical
        yield (name, "pedagogical"), {"fidelity": means.pedagogical}
        yield (name, "layerwise"), {"fidelity": means.layerwise, "lead over pedagogical": lead}


def _er_table() -> tuple[pd.DataFrame, pd.Series]:
    fold = folds_of("metabric_er")[0]
    X, y = pd.concat([fold.X_train, fold.X_test]), pd.concat([fold.y_train, fold.y_test])
    return X.sort_index(), y.sort_index()


def _finished_classes(rules: rx.RuleSet, X: Any, y: Any, y_model: Any) -> list[dict[str, float]]:
    """The measures of each class that DeepRED finished. It is predicted where a rule applies."""
    found = []
    for outcome in rules.report["classes"]:
        if outcome["status"] == "finished":
            own = [rx.Rule(rule.terms, 1) for rule in rules.filter(label=outcome["label"])]
            applies = rx.RuleSet(own, classes=[0, 1], default=0).predict(X) == 1
            accuracy, fidelity = (np.mean(applies == (z == outcome["label"])) for z in (y, y_model))
            sizes = {"n_rules": len(own), "avg_length": np.mean([len(rule) for rule in own])}
            found.append({"accuracy": accuracy, "fidelity": fidelity, **sizes})
    return found


def _of_study(runs: pd.DataFrame) -> pd.Series:
    means = runs.filter(["accuracy", "fidelity", "n_rules", "avg_length", "seconds"]).mean()
    means[["accuracy", "fidelity"]] *= 100
    sizes = pd.Series({"fewest rules": runs.n_rules.min(), "most rules": runs.n_rules.max()})
    memory = runs.filter(["memory_mb", "peak_mb"]).mean()
    return pd.concat([means.rename({"n_rules": "rules", "avg_length": "length"}), sizes, memory])


@experiment()
def thesis() -> Figures:
    X, y = _er_table()
    network = rx.NetworkClassifier((128, 32), scaling="minmax", epochs=50, batch_size=64)
    splits = list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y))
    networks, training = timed(
        lambda: [clone(network).fit(X.iloc[train], y.iloc[train]) for train, _ in splits]
    )
    methods = {name: name for name in ["pedagogical", "clausewise"]}
    published = methods | {"layerwise": ("layerwise", {"exact": True})}
    study, seconds = timed(lambda: rx.compare(networks, X, y, published, cv=splits))
    yield ("thesis", "network"), {"accuracy": 100 * study.model_accuracy.mean()}
    yield ("thesis", "compare"), {"Y": (training + seconds) / unit()}
    for method, runs in study.groupby("method"):
        yield ("thesis", str(method)), _of_study(runs)

    for min_cases in [30, 8, 3]:
        finished = []
        for fitted, (train, test) in zip(networks, splits):
            options: dict[str, Any] = {"min_cases": min_cases, "time_limit": 30 * unit()}
            rules = rx.extract(fitted, X.iloc[train], "deepred", **options)
            rows = X.iloc[test]
            finished += _finished_classes(rules, rows, y.iloc[test], fitted.predict(rows))
        figures = {**_of_study(pd.DataFrame(finished)), "classes finished": len(finished)}
        yield ("thesis", f"deepred, min_cases={min_cases}"), figures

    bounded = methods | {"layerwise": ("layerwise", {"max_rules": 1_000_000})}
    for method, agreement in rx.consistency_study(network, X, y, bounded).items():
        yield ("thesis", str(method)), {"consistency": 100 * agreement}
    for stage, runs in rx.initialisation_study(network, X, y).groupby("stage"):
        yield ("thesis, initial weights", str(stage)), _of_study(runs)


@experiment()
def grid_search() -> Figures:
    layers = [(128, 64), (128, 32), (64, 16)]
    grid = rx.search_networks(
        *_er_table(), layers=layers, epochs=[50, 100], batch_size=[32, 64], scaling="minmax"
    )
    for row in grid.itertuples():
        name = f"{row.layers}, {row.epochs} epochs, batches of {row.batch_size}"
        yield ("thesis, grid", name), {"accuracy": 100 * row.accuracy}


@experiment(needs_folder=False)
def c50_on_noisy_labels() -> Figures:
    found = pd.DataFrame(
        {name: against_r.both(X) for name, X in against_r.noisy_tables().items()}
    ).T
    found["accuracy over R"] = found.accuracy - found["R's accuracy"]
    found["percent more rules than R"] = 100 * (found.rules / found["R's rules"] - 1)
    for name, figures in found.iterrows():
        yield (str(name), "C5.0, noisy"), figures
    overall = {
        "mean accuracy over R": found["accuracy over R"].mean(),
        "most percent more rules than R": found["percent more rules than R"].max(),
    }
    yield ("noisy tables", "C5.0"), overall


@experiment(needs_folder=False)
def price_of_a_column() -> Figures:
    for n_rows, n_classes in [(1000, 2), (1500, 2), (2000, 2), (4000, 2), (3000, 4)]:
        name = f"{n_rows} rows, {n_classes} classes"
        yield (name, "price of a column"), against_r.prices(n_rows, n_classes)
