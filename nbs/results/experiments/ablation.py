"""`compact` with one setting changed, on validation rows."""

from dataclasses import replace

import numpy as np

import rule_extraction as rx
from harness.figures import Figures, experiment
from harness.scoring import on_a_seed_per_fold, summarise
from harness.tasks import Fold, available, folds_of

VARIANTS: dict[str, rx.Settings] = {
    "the method": rx.Settings(),
    "no synthetic rows": rx.Settings(n_synthetic=0),
    "no more rows near the boundary": rx.Settings(close_share=0),
    "no sharpening": rx.Settings(lead=0),
    "no price on an AND": rx.Settings(and_price=0),
    "no relatives extended": rx.Settings(n_parents=0),
    "no fine thresholds": rx.Settings(fine_thresholds=False, aim_at_classes=False),
    "no vetting": rx.Settings(n_switches=0),
}


def _for_validation(fold: Fold) -> Fold:
    """A fifth of the training rows stand in for the test rows."""
    X, y, held_out = fold.X_train, fold.y_train, np.arange(len(fold.X_train)) % 5 == 0
    return replace(
        fold, X_train=X[~held_out], y_train=y[~held_out], X_test=X[held_out], y_test=y[held_out]
    )


def _refuted(fold: Fold, rules: rx.RuleSet) -> dict[str, float]:
    verdicts = rx.audit(rules, fold.model, fold.X_test).verdict
    return {
        "rules with an AND": sum(len(rule) > 1 for rule in rules),
        "rules refuted": verdicts.isin(["wrong way", "no interaction"]).sum(),
    }


@experiment(needs_folder=False)
def settings() -> Figures:
    measures = ["fidelity", "probability error", "rules with an AND", "rules refuted"]
    for task in available(["credit/mlp", "churn/boosted", "metabric_er", "magic"]):
        folds = list(map(_for_validation, folds_of(task)))
        for name, variant in VARIANTS.items():
            runs = on_a_seed_per_fold(folds, settings=variant, also=[_refuted])
            yield (task, f"ablation: {name}"), summarise(runs)[measures]
