"""Our C5.0 beside R's, which is used as a black box."""

import subprocess
import tempfile
from io import StringIO
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import entropy

import rule_extraction as rx
from harness.mixed_tables import mixed_table
from rule_extraction.learners.c50.trees import column_price


def _in_r(code: str, table: pd.DataFrame | None = None) -> str:
    """What R prints. A `table` is there as `d`."""
    with tempfile.TemporaryDirectory() as folder:
        if table is not None:
            table.to_csv(Path(folder, "d.csv"), index=False)
            code = f"d <- read.csv('d.csv', stringsAsFactors = TRUE, na.strings = ''); {code}"
        return subprocess.check_output(["Rscript", "-e", code], text=True, cwd=folder)


_IN_R = [  # the package, the table, and its column of classes
    ("mlbench", "PimaIndiansDiabetes", "diabetes"),
    ("mlbench", "Vehicle", "Class"),
    ("mlbench", "Satellite", "classes"),
    ("mlbench", "DNA", "Class"),
    ("mlbench", "Vowel", "Class"),
    ("modeldata", "attrition", "Attrition"),
    ("modeldata", "wa_churn", "churn"),
    ("modeldata", "hpc_data", "class"),
    ("modeldata", "cells", "class"),
]


def noisy_tables() -> dict[str, pd.DataFrame]:
    """Tables with their own, true classes as the `target`, and a `fold`."""
    tables = {name: mixed_table(name) for name in ["credit", "churn", "lending", "rotterdam"]}
    for package, name, target in _IN_R:
        code = f"data({name}, package = '{package}'); write.csv({name}, row.names = FALSE)"
        table = pd.read_csv(StringIO(_in_r(code))).rename(columns={target: "target"})
        folds = np.random.default_rng(0).permutation(len(table)) % 5
        tables[name] = table.copy().assign(fold=folds)
    return tables


def _in_codes(column: pd.Series) -> pd.Series:
    """R's C50 cannot read every name."""
    if pd.api.types.is_numeric_dtype(column):
        return column * 1
    column = column.astype("category")
    codes = column.cat.codes if column.cat.ordered else "v" + column.cat.codes.astype(str)
    return codes.where(column.notna())


_FIT = """X <- d[d$test == 0, -(1:2)]; y <- factor(d$y[d$test == 0]); new <- d[d$test == 1, ]
rules <- C50::C5.0(X, y, rules = TRUE)
cat(rules$size, 100 * mean(predict(rules, new[-(1:2)]) == new$y))"""


def both(table: pd.DataFrame) -> pd.Series:
    """The number of rules and the test accuracy of each learner, as means of five folds."""
    X, y = table.drop(columns=["target", "fold"]), pd.factorize(table.target, sort=True)[0]
    coded, runs = X.apply(_in_codes).set_axis([f"x{j}" for j in range(X.shape[1])], axis=1), []
    for test in ((table.fold == k).to_numpy() for k in range(5)):
        ours = rx.C50Classifier().fit(X[~test], y[~test])
        theirs = _in_r(_FIT, pd.concat([pd.DataFrame({"y": y, "test": test * 1}), coded], axis=1))
        accuracy = 100 * ours.score(X[test], y[test])
        runs.append([len(ours.rules_), accuracy, *map(float, theirs.split())])
    return pd.DataFrame(runs, columns=["rules", "accuracy", "R's rules", "R's accuracy"]).mean()


_SPLITS = """control <- C50::C5.0Control(CF = 1, noGlobalPruning = TRUE)
cat(grepl('planted > 0', C50::C5.0(d[-1], factor(d$y), control = control)$output))"""
_QUARTER, _N_COLUMNS = 150, 64  # of the planted node


def prices(n_rows: int, n_classes: int) -> dict[str, float]:
    """The least gain for which each learner splits, as a share of the bits that name a column."""
    for excess in range(6, 30):
        counts = _QUARTER + np.array([excess, -excess, -excess, excess])
        planted, y = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
        weak = np.arange(len(y)) % 2 | (np.arange(len(y)) < 24)
        others = {f"z{j}": weak for j in range(_N_COLUMNS - 1)}
        node = pd.DataFrame({"y": y, "top": 0, "planted": planted} | others)
        rest = node.sample(n_rows - len(node), replace=True, random_state=0).assign(y=0, top=1)
        rest.iloc[: n_classes - 2, 0] = np.arange(2, n_classes)
        if _in_r(_SPLITS, pd.concat([node, rest])) == "TRUE":
            gain = len(y) * (1 - entropy(counts[:2], base=2))
            return {"R": gain / np.log2(_N_COLUMNS), "ours": column_price(n_rows, n_classes)}
    raise AssertionError("R never made the split.")
