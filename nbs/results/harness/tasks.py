"""The benchmark's tasks: a table, a model to explain, and five folds."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import rule_extraction as rx
from harness.mixed_tables import mixed_table


@dataclass(frozen=True, eq=False)
class Fold:
    """A model, the rows that it was fitted on, and the test rows."""

    model: Any
    X_train: Any
    X_test: Any
    y_train: pd.Series
    y_test: pd.Series
    threshold: float | None = None  # at which the model is explained, if not at its own

    def extract(self, method: Any = "compact", **options: Any) -> Any:
        names = None if self.y_train.dtype.kind == "f" else sorted(set(self.y_train))
        options = {"threshold": self.threshold, "progress": False} | options
        return rx.extract(self.model, self.X_train, method, class_names=names, **options)

    def predict(self, X: Any) -> Any:
        """A scikit-learn model's predictions, or the position of the class that a network gives."""
        if hasattr(self.model, "get_params"):
            return self.model.predict(X)
        outputs = self.model.predict(X, verbose=0)
        return outputs.argmax(axis=1) if outputs.shape[1] > 1 else (outputs[:, 0] > 0.5).astype(int)


def has_folder() -> bool:
    return bool(os.environ.get("RX_BENCHMARK"))


def benchmark_folder() -> Path:
    if not Path(folder := os.environ.get("RX_BENCHMARK", "")).joinpath("peers.csv").is_file():
        raise rx.RuleExtractionError(
            "Set RX_BENCHMARK to the benchmark folder, which has peers.csv."
        )
    return Path(folder)


_PEERS_Y = 0.94  # seconds, where the folder's peers were timed


def stored_peers() -> dict[Any, pd.Series]:
    """The figures of other tools that come with the folder, by task and method."""
    given = pd.read_csv(benchmark_folder() / "peers.csv", index_col=["task", "method"])
    times = {"Y": given.cpu_s / _PEERS_Y, "Y in C": given.cpu_s_in_c / _PEERS_Y}
    figures = given[["rules", "folds"]].assign(fidelity=100 * given.fidelity, **times)
    return dict(figures.iterrows())


def _stored_folds(task: str) -> list[Fold]:
    import keras
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    folder, folds = benchmark_folder() / task, []
    X = pd.read_csv(folder / "data.csv.gz", keep_default_na=False)
    y, numbers = X.pop("label"), pd.read_csv(folder / "folds.csv").fold.to_numpy()
    X = X.text if "text" in X else pd.DataFrame(X.to_numpy(np.float32), columns=X.columns)
    for k in range(numbers.max() + 1):
        test = numbers == k
        if X.ndim == 1:
            model = make_pipeline(CountVectorizer(), LinearSVC(random_state=0)).fit(
                X[~test], y[~test]
            )
        else:
            model = keras.saving.load_model(folder / f"network_{k}.keras", compile=False)
        folds.append(Fold(model, X[~test], X[test], y[~test], y[test]))
    return folds


MIXED_CLASSIFIERS = [
    "credit/boosted",
    "credit/mlp",
    "lending/boosted",
    "churn/boosted",
    "rotterdam/mlp",
]
MIXED_REGRESSORS = ["ames/boosted", "concrete/mlp", "diamonds/boosted"]
NETWORKS = ["metabric_er", "metabric_hist", "metabric_pam50", "xor", "magic", "letter"]
AT_THIRTY_TERMS = [*MIXED_CLASSIFIERS, "magic", "metabric_er", "metabric_hist", *MIXED_REGRESSORS]
WITH_SLOPES = [  # the tasks on which slopes are compared with steps
    "credit/mlp",
    "credit/boosted",
    "churn/boosted",
    "rotterdam/mlp",
    "magic",
    "metabric_er",
    "metabric_hist",
    "concrete/mlp",
]


def _model_for(kind: str, X: pd.DataFrame, regresses: bool) -> Any:
    from sklearn.compose import TransformedTargetRegressor, make_column_transformer
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
    from sklearn.impute import SimpleImputer
    from sklearn.neural_network import MLPClassifier, MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    if kind == "boosted":
        return (HistGradientBoostingRegressor if regresses else HistGradientBoostingClassifier)(
            max_iter=150,
            learning_rate=0.05,
            max_leaf_nodes=12,
            early_stopping=False,
            random_state=0,
        )
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (numbers, list(X.select_dtypes("number"))), (categories, list(X.select_dtypes("category")))
    )
    settings = {"hidden_layer_sizes": (64, 32), "alpha": 1.0, "max_iter": 60, "random_state": 0}
    if not regresses:
        return make_pipeline(columns, MLPClassifier(**settings))
    network = TransformedTargetRegressor(MLPRegressor(**settings), transformer=StandardScaler())
    return make_pipeline(columns, network)


_THRESHOLDS = {"lending": 0.12}  # only 5% of its loans are bad


def _mixed_folds(name: str, kind: str) -> list[Fold]:
    if has_folder():
        X = pd.read_parquet(benchmark_folder() / "tables" / f"{name}.parquet")
    else:
        X = mixed_table(name)
    y, numbers, folds = X.pop("target"), X.pop("fold"), []
    for test in (numbers == k for k in range(numbers.max() + 1)):
        with warnings.catch_warnings(action="ignore"):  # the MLP is stopped early on purpose
            model = _model_for(kind, X, regresses=y.dtype.kind == "f").fit(X[~test], y[~test])
        folds.append(Fold(model, X[~test], X[test], y[~test], y[test], _THRESHOLDS.get(name)))
    return folds


@cache
def folds_of(task: str) -> list[Fold]:
    """The folds of `TABLE/boosted`, `TABLE/mlp`, or a task in the benchmark folder."""
    return _mixed_folds(*task.split("/")) if "/" in task else _stored_folds(task)


def available(tasks: Iterable[str]) -> list[str]:
    """Those of the tasks that can be run here. Prints a line about any others."""
    tasks = list(tasks)
    skipped = [task for task in tasks if "/" not in task and not has_folder()]
    if skipped:
        print(f"Skipped, since there is no benchmark folder: {', '.join(skipped)}.")
    return [task for task in tasks if task not in skipped]
