"""Generated tasks: more columns, more classes, more documents, and a slow model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

import rule_extraction as rx
from harness.scoring import in_fresh_process, unit
from harness.tasks import Fold


def linear_softmax(n_classes: int) -> Fold:
    """A linear softmax with normal weights, on 20 normal columns."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(6000, 20))).add_prefix("x")
    weights = rng.normal(size=(20, n_classes))

    def model(rows: pd.DataFrame) -> Any:
        return softmax(rows.to_numpy() @ weights, axis=1)

    y = pd.Series(model(X).argmax(axis=1))
    return Fold(model, X[:5000], X[5000:], y[:5000], y[5000:])


def wide_network(n_columns: int) -> Fold:
    """A network with random weights, on ten blocks of correlated columns."""
    rng, blocks = np.random.default_rng(0), np.arange(n_columns) % 10
    values = rng.normal(size=(1500, 10))[:, blocks] + rng.normal(size=(1500, n_columns))
    X = pd.DataFrame(values.astype(np.float32)).add_prefix("x")
    pulls = rng.normal(size=10)[blocks, None] + rng.normal(size=(n_columns, 32))
    weights = (2 * pulls / n_columns).astype(np.float32)

    def model(rows: pd.DataFrame) -> Any:
        return expit(np.tanh(rows.to_numpy() @ weights).sum(axis=1) / 4)

    y = pd.Series(model(X) > 0.5).astype(int)
    return Fold(model, X[:1000], X[1000:], y[:1000], y[1000:])


def widened(fold: Fold) -> Fold:
    """The fold with a noisy copy of each column, and a new network."""
    rng, spread = np.random.default_rng(0), fold.X_train.std().to_numpy()
    train, test = (
        X.join((X + spread * rng.standard_normal(X.shape, np.float32)).add_prefix("generated_"))
        for X in (fold.X_train, fold.X_test)
    )
    network = rx.NetworkClassifier(scaling="minmax").fit(train, fold.y_train)
    return Fold(network, train, test, fold.y_train, fold.y_test)


def tenfold(fold: Fold) -> Fold:
    """With ten copies of the training rows, and noise of a twentieth of a standard deviation."""
    X = pd.concat([fold.X_train] * 10, ignore_index=True)
    X += X.std().to_numpy() / 20 * np.random.default_rng(0).standard_normal(X.shape, np.float32)
    return replace(fold, X_train=X)


def with_kernel_svm(fold: Fold) -> Fold:
    from sklearn.svm import SVC

    return replace(fold, model=SVC().fit(fold.X_train, fold.y_train))


_DOCUMENTS = """
import numpy as np, rule_extraction as rx
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from harness.scoring import timed
rng, n = np.random.default_rng(0), 100_000
shares, effect = 1 / np.arange(10, n + 10), np.zeros(n)
drawn = rng.choice(n, (n + 5000, 50), p=shares / shares.sum())
effect[rng.permutation(300)[:60]] = rng.normal(size=60)
words, y = np.array([f"w{{k}}" for k in range(n)], object), effect[drawn].sum(axis=1) > 0.5
texts = [" ".join(words[row]) for row in drawn]
model = make_pipeline(CountVectorizer(vocabulary=words), LinearSVC(C=0.01)).fit(texts[:n], y[:n])
rules, seconds = timed(lambda: rx.extract(model, texts[:n], progress=False, **{options}))
print(seconds, len(rules), rx.evaluate(rules, model, texts[n:]).fidelity)
"""


def on_many_documents(method: str) -> dict[str, float]:
    """One run on 100,000 generated documents over 100,000 words, in a fresh process."""
    code = _DOCUMENTS.format(options={"method": method})
    (seconds, n_rules, fidelity), peak = in_fresh_process(code)
    return {"fidelity": 100 * fidelity, "rules": n_rules, "Y": seconds / unit(), "GB": peak}
