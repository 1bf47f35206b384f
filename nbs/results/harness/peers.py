"""Other tools at thirty terms, on the footing that `compact` has."""

import subprocess
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeClassifier

import rule_extraction as rx
from harness.figures import Figures
from harness.tasks import Fold, folds_of
from rule_extraction.data.sampling import with_synthetic_rows
from rule_extraction.data.tables import as_table
from rule_extraction.methods.compact.labelling import label_rows
from rule_extraction.methods.problems import prepare


def _in_numbers(train: pd.DataFrame, test: pd.DataFrame, scores: Any) -> tuple[Any, Any]:
    """A category becomes its mean score. A missing value becomes the median, and is flagged."""
    train, test = train.reset_index(drop=True), test[train.columns].copy()
    for name in train.columns.difference(train.select_dtypes("number").columns):
        means = pd.Series(scores).groupby(train[name], observed=True).mean()
        train[name], test[name] = (X[name].map(means).astype(float) for X in (train, test))
    filler = SimpleImputer(strategy="median", add_indicator=True).fit(train)
    return filler.transform(train), filler.transform(test)


_BOOMER = """
from mlrl.boosting import BoomerClassifier
learner = BoomerClassifier(
    max_rules={n_rules} + 1,
    rule_induction="top-down-greedy{{max_conditions={length}}}",
    shrinkage=1.0,
    sequential_post_optimization="true{{num_iterations=2}}",
    feature_sampling="none",
)
predicted = learner.fit(X, y).predict(X_test).ravel()
"""
_FASTERRISK = """
from fasterrisk.fasterrisk import RiskScoreOptimizer
rows = np.random.default_rng(0).permutation(len(X))[:10_000]
X, y, quantiles = X[rows], y[rows], np.arange(1, 12) / 12
cuts = [(j, cut) for j, x in enumerate(X.T) for cut in np.unique(np.quantile(x, quantiles))]
cuts = [(j, cut if cut < X[:, j].max() else np.nextafter(cut, -np.inf)) for j, cut in cuts]
cuts = [(j, cut) for j, cut in cuts if cut >= X[:, j].min()]
terms, test_terms = (np.column_stack([1.0 * (Z[:, j] > c) for j, c in cuts]) for Z in (X, X_test))
narrow = {"parent_size": 1, "child_size": 2, "select_top_m": 1, "maxAttempts": 0}
search = RiskScoreOptimizer(terms, 2 * y - 1, k=30, **narrow)
search.optimize()
_, intercept, points = search.get_models(0)
predicted = intercept + test_terms @ points > 0
"""
_ENVIRONMENTS = Path(__file__).parents[3] / ".venv/peers"  # which `make bench` installs


def _in_own_environment(package: str, code: str, X: Any, y: Any, X_test: Any) -> Any:
    load = "import numpy as np; X, y, X_test = np.load('rows.npz').values()"
    script = f"{load}\n{code}\nnp.save('predicted.npy', predicted)"
    with tempfile.TemporaryDirectory() as folder:
        np.savez(Path(folder, "rows.npz"), X, y, X_test)
        python = _ENVIRONMENTS / package / "bin/python"
        subprocess.run([python, "-c", script], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return np.load(Path(folder, "predicted.npy"))


def _tree(X: Any, y: Any, X_test: Any) -> Any:
    return DecisionTreeClassifier(max_leaf_nodes=31, random_state=0).fit(X, y).predict(X_test)


_boomer = partial(_in_own_environment, "mlrl-boomer")
_ON_CLASSES: dict[str, Any] = {
    "cart_31": _tree,
    "boomer_30x1": partial(_boomer, _BOOMER.format(n_rules=30, length=1)),
    "boomer_15x2": partial(_boomer, _BOOMER.format(n_rules=15, length=2)),
    "fasterrisk_30": partial(_in_own_environment, "fasterrisk", _FASTERRISK),
}


def on_classes(task: str) -> Figures:
    """The tools that learn the model's classes, on the training rows and 30,000 synthetic ones."""
    runs = []
    for seed, fold in enumerate(folds_of(task)):
        table, rng = as_table(fold.X_train), np.random.default_rng(seed)
        train = with_synthetic_rows(table, 30_000, len(table), rng).original()
        scores, test_scores = (fold.model.predict_proba(X)[:, 1] for X in (train, fold.X_test))
        y, y_test = (1 * (own > (fold.threshold or 0.5)) for own in (scores, test_scores))
        X, X_test = _in_numbers(train, fold.X_test, scores)
        runs.append({name: np.mean(f(X, y, X_test) == y_test) for name, f in _ON_CLASSES.items()})
    for name, fidelity in pd.DataFrame(runs).mean().items():
        yield (task, str(name)), {"fidelity": 100 * fidelity}


_EARTH = """
library(earth)
read <- function(name) as.matrix(read.table(name))
full <- earth(read("X"), read("y"), degree = 2, nk = 61, thresh = 0, penalty = -1)
hinges <- apply(full$prune.terms, 1, function(terms) sum(full$dirs[terms[terms > 0], ] != 0))
pruned <- update(full, nprune = max(which(hinges <= 30)))
write(predict(pruned, read("X_test")), "predicted", ncolumns = 1)
"""


def _mars(X: Any, y: Any, X_test: Any) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        for name, values in {"X": X, "y": y, "X_test": X_test}.items():
            np.savetxt(Path(folder, name), values, fmt="%.7g")
        subprocess.run(
            ["Rscript", "-"], input=_EARTH, cwd=folder, check=True, capture_output=True, text=True
        )
        return np.loadtxt(Path(folder, "predicted"))


def _figs(X: Any, y: Any, X_test: Any) -> Any:
    learner = import_module("imodels").FIGSRegressor(max_rules=30, random_state=0)
    return learner.fit(X, y).predict(X_test).ravel()


def _distilled(fold: Fold, seed: int) -> tuple[Any, Any, Any, Any]:
    """14,000 of the rows that `compact` labels, the test rows, and the model's scores on each."""
    problem = prepare(fold.model, fold.X_train, random_state=seed)
    distilled, model = label_rows(problem, rx.Settings()), problem.model
    kept = np.random.default_rng(seed).permutation(len(distilled.rows))[:14_000]
    both = distilled.scores[kept], model.scores(model.read(fold.X_test))
    y, y_test = (np.diff(own)[:, 0] if model.classes else own[:, 0] for own in both)
    if model.classes:
        limit = 2 * np.median(np.abs(np.diff(distilled.scores[: len(distilled.real)])))
        y = y.clip(-limit, limit)
    X, X_test = _in_numbers(distilled.rows.take(kept).frame(), fold.X_test, y)
    return X, y, X_test, y_test


def on_scores(task: str) -> Figures:
    """The tools that learn the model's number, or its log-odds."""
    prepared = [_distilled(fold, seed) for seed, fold in enumerate(folds_of(task))]
    for name, tool in {"mars_30": _mars, "figs_30": _figs}.items():
        pairs = [(y_test, tool(X, y, X_test)) for X, y, X_test, y_test in prepared]
        if folds_of(task)[0].y_train.dtype.kind == "f":
            yield (task, name), {"R²": np.mean([r2_score(*pair) for pair in pairs])}
        else:
            agreements = [np.mean((y_test > 0) == (y_tool > 0)) for y_test, y_tool in pairs]
            yield (task, name), {"fidelity": 100 * np.mean(agreements)}
