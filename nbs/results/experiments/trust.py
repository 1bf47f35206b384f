"""Audits and anchors. The default's audits and certificates come from `fidelity.steps`."""

from collections import Counter
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

import rule_extraction as rx
from harness.figures import Figures, experiment
from harness.scoring import N_SEEDS, audited, score, summarise, timed, unit
from harness.tasks import Fold, folds_of
from rule_extraction.explain.anchors import MAX_LENGTH, PRECISION, Anchorer, for_anchors
from rule_extraction.methods.compact.experiments import VERDICTS
from rule_extraction.methods.problems import prepare


@experiment()
def audit_of_layerwise() -> Figures:
    for task in ["metabric_er", "xor", "magic"]:
        figures = summarise(score(folds_of(task), "layerwise", also=[audited]))
        yield (task, "layerwise"), figures.filter(regex="^rules |^terms: ")


def _by_gradient(fold: Fold) -> rx.RuleSet:
    """A rule for each gene, from the weakest to the strongest."""
    import jax

    def log_odds(X: Any) -> Any:
        logarithms = jax.numpy.log(fold.model(X))
        return (logarithms[:, 1] - logarithms[:, 0]).sum()

    X = fold.X_train
    gradient = np.asarray(jax.grad(log_odds)(X.to_numpy("float32"))).mean(axis=0)
    ranked = (gradient * X.std()).sort_values(key=abs)
    lines = [f'IF "{g}" > {X[g].median():.6f} THEN {int(size > 0)}' for g, size in ranked.items()]
    return rx.RuleSet.from_text("\n".join([*lines, "ELSE 0"]))


@experiment()
def strong_and_weak_genes() -> Figures:
    for genes, chosen in {"10 strongest": slice(-10, None), "200 weakest": slice(200)}.items():
        verdicts = Counter[str]()
        for fold in folds_of("metabric_er"):
            rules = _by_gradient(fold)[chosen]
            for seed in range(N_SEEDS):
                verdicts.update(rx.audit(rules, fold.model, fold.X_test, random_state=seed).verdict)
        yield ("metabric_er", f"{genes} genes"), {name: verdicts[name] for name in VERDICTS}


def _judged(covered: Any, y_model: Any, case: int) -> dict[str, Any]:
    others = covered & (np.arange(len(y_model)) != case)
    n_right = (y_model[others] == y_model[case]).sum()
    return {"covered": others.sum(), "right": n_right, "coverage": others.mean()}


def _cases(y_model: Any, n_each: int) -> dict[str, Any]:
    """The first cases of the common class, and of the rare one."""
    labels = zip(["common", "rare"], pd.Series(y_model).value_counts().index)
    return {kind: np.flatnonzero(y_model == label)[:n_each] for kind, label in labels}


def _our_anchors(fold: Fold, seed: int, n_each: int) -> list[dict[str, Any]]:
    y_model, lines = fold.predict(fold.X_test), []
    with for_anchors(prepare(fold.model, fold.X_train, random_state=seed)) as problem:
        anchorer = Anchorer(problem)
    for kind, cases in _cases(y_model, n_each).items():
        rows = anchorer.problem.read(fold.X_test.iloc[cases])
        rules, seconds = timed(partial(anchorer.of, rows, PRECISION, MAX_LENGTH))
        for case, rule in zip(cases, rules):
            line: dict[str, Any] = {"class": kind, "found": False}
            line["Y"] = seconds / len(cases) / unit()
            if isinstance(rule, rx.Rule):
                alone = rx.RuleSet([rx.Rule(rule.terms, 1)], classes=[0, 1], default=0)
                line |= _judged(alone.predict(fold.X_test) == 1, y_model, case)
                line |= {"found": True, "claimed": line["covered"] * rule.confidence}
            lines.append(line)
    return lines


def _published_anchors(fold: Fold, n_each: int) -> list[dict[str, Any]]:
    dtypes = fold.X_train.select_dtypes("category").dtypes

    def coded(X: pd.DataFrame) -> pd.DataFrame:
        return X.assign(**{name: X[name].cat.codes.where(X[name].notna()) for name in dtypes.index})

    def predict(rows: Any) -> Any:
        X = pd.DataFrame(rows, columns=fold.X_train.columns)
        for name, dtype in dtypes.items():
            X[name] = pd.Categorical.from_codes(X[name].astype(int), dtype=dtype)
        return fold.model.predict(X)

    fill = coded(fold.X_train).quantile(0.5, interpolation="nearest")
    train, test = (coded(X).fillna(fill).astype(float) for X in (fold.X_train, fold.X_test))
    levels = {
        train.columns.get_loc(name): list(map(str, range(len(dtype.categories))))
        for name, dtype in dtypes.items()
    }
    explainer = import_module("anchor.anchor_tabular").AnchorTabularExplainer(
        [0, 1], list(train), train.to_numpy(), levels
    )
    explain = partial(explainer.explain_instance, threshold=PRECISION, max_anchor_size=MAX_LENGTH)
    y_model, lines = predict(test.to_numpy()), []
    np.random.seed(0)
    for kind, cases in _cases(fold.model.predict(fold.X_test), n_each).items():
        for case in cases:
            rule, seconds = timed(partial(explain, test.to_numpy()[case], predict))
            tests = [test.eval(term.replace(" = ", " == ")) for term in rule.names()]
            covered = np.all([np.ones(len(test), bool), *tests], axis=0)
            line = {"class": kind, "found": True, "Y": seconds / unit()}
            lines.append(line | _judged(covered, y_model, case))
    return lines


def _by_class(task: str, name: str, lines: list[dict[str, Any]]) -> Figures:
    for kind, own in pd.DataFrame(lines).groupby("class"):
        pooled = own.filter(["right", "claimed"]).sum() / own.covered.sum()
        figures = {
            **pooled.rename({"right": "precision"}),
            **own[["found", "coverage", "Y"]].mean(),
        }
        yield (task, f"{name}, {kind} class"), figures


_TABLES = ["credit/boosted", "churn/boosted", "rotterdam/mlp"]


@experiment()
def anchors() -> Figures:
    _our_anchors(folds_of(_TABLES[0])[0], 0, 1)  # to warm up
    for task in [*_TABLES, "metabric_er"]:
        runs = (_our_anchors(fold, k, 50) for k, fold in enumerate(folds_of(task)))
        yield from _by_class(task, "anchors", [line for lines in runs for line in lines])


@experiment()
def beside_anchor_exp() -> Figures:
    for task in _TABLES:
        fold = folds_of(task)[0]
        lines = [line for seed in range(N_SEEDS) for line in _our_anchors(fold, seed, 10)]
        ours = dict(_by_class(task, "ten cases: ours", lines))
        theirs = dict(_by_class(task, "ten cases: anchor-exp", _published_anchors(fold, 10)))
        for own, other in zip(ours.values(), theirs.values()):
            own["times the coverage of anchor-exp"] = own["coverage"] / other["coverage"]
        yield from (ours | theirs).items()
