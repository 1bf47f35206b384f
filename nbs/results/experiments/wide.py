"""Groups of genes, support vector machines, and models of text."""

from dataclasses import replace
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, normalize
from sklearn.svm import LinearSVC

import rule_extraction as rx
from harness.figures import Figures, experiment
from harness.harder_tasks import on_many_documents, with_kernel_svm
from harness.scoring import N_SEEDS, audited, on_a_seed_per_fold, on_five_seeds, score, summarise
from harness.tasks import Fold, folds_of
from rule_extraction.data.group_scores import with_scores
from rule_extraction.methods.groups.grouping import in_groups
from rule_extraction.methods.problems import prepare


def _stability(fold: Fold, n_groups: int, seed: int) -> float:
    """How well each group's score correlates with its best match from the other rows."""
    scores = []
    for half in (0, 1):
        problem, rng = (
            prepare(fold.model, fold.X_train[half::2]),
            np.random.default_rng([seed, half]),
        )
        found = in_groups(problem.model, problem.table, n_groups, rng).schema.groups
        scores.append(with_scores(problem.model.read(fold.X_test), found, alone=[]).values.T)
    even, odd = scores
    correlations = np.abs(np.corrcoef(even, odd)[: len(even), len(even) :])
    return float(np.mean([*correlations.max(axis=1), *correlations.max(axis=0)]))


@experiment()
def groups() -> Figures:
    for task, n_groups in {"metabric_er": 6, "metabric_hist": 6, "metabric_pam50": 12}.items():
        folds = folds_of(task)
        figures = summarise(on_five_seeds(folds, groups=n_groups, also=[audited]))
        figures["stability"] = np.mean(
            [_stability(fold, n_groups, seed) for fold in folds for seed in range(N_SEEDS)]
        )
        yield (task, f"compact, {n_groups} groups"), figures
    single = summarise(on_a_seed_per_fold(folds_of("metabric_pam50"), also=[audited]))
    yield ("metabric_pam50", "compact"), single[["rules supported"]]


@experiment()
def hidden_layer() -> Figures:
    halves = []
    for fold in folds_of("metabric_er"):
        first = next(iter(rx.hidden_layers(fold.model, fold.X_train)))
        below, above = rx.split(fold.model, fold.X_train, first)
        units = {"X_train": below(fold.X_train), "X_test": below(fold.X_test)}
        halves.append(replace(fold, model=above, **units))
    runs = on_five_seeds(halves, max_terms=10, also=[audited])
    yield ("metabric_er", "compact, first hidden layer"), summarise(runs)


@experiment()
def svms() -> Figures:
    kernel = [with_kernel_svm(fold) for fold in folds_of("metabric_er")]
    for task, folds in {"sms_spam": folds_of("sms_spam"), "kernel SVM": kernel}.items():
        baseline = summarise(score(folds, "pedagogical"))
        yield (task, "pedagogical"), baseline
        yield (task, "structured"), summarise(score(folds, "structured", max_rules=30))
        yield (task, "esvm, own ranges"), summarise(score(folds, "esvm", own_ranges=True))
        runs = score(folds, "esvm")
        refined = pd.DataFrame(list(runs.report))
        removed = 100 * (1 - refined.terms_after / refined.terms_before)
        sizes = {"most rules": runs.n_rules.max(), "least percent of terms removed": removed.min()}
        yield (task, "esvm"), {**summarise(runs), **sizes}
        card = summarise(on_a_seed_per_fold(folds, max_terms=60))
        card["fidelity over pedagogical"] = card.fidelity - baseline.fidelity
        yield (task, "compact, 60 terms"), card
    yield ("kernel SVM", "compact, 6 groups"), summarise(on_a_seed_per_fold(kernel, groups=6))


@experiment()
def many_documents() -> Figures:
    for method in ["compact", "esvm", "pedagogical"]:
        yield ("100000 documents", method), on_many_documents(method)


def _refitted(front: Any) -> list[Fold]:
    """The folds of `sms_spam`, with a linear SVM on what `front()` makes of the texts."""
    folds = folds_of("sms_spam")
    models = (make_pipeline(front(), LinearSVC(random_state=0)) for _ in folds)
    return [replace(f, model=model.fit(f.X_train, f.y_train)) for f, model in zip(folds, models)]


@experiment()
def characters() -> Figures:
    folds = _refitted(lambda: TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4)))
    yield ("sms_spam/chars", "compact"), summarise(on_five_seeds(folds, also=[audited]))


@experiment()
def transformer() -> Figures:
    transformers, name = import_module("transformers"), "sentence-transformers/all-MiniLM-L6-v2"
    tokeniser = transformers.AutoTokenizer.from_pretrained(name)
    encoder = transformers.AutoModel.from_pretrained(name).requires_grad_(False)
    embeddings: dict[str, Any] = {}

    def embedded(texts: Any) -> Any:
        new = sorted(set(texts) - embeddings.keys(), key=lambda text: (len(text), text))
        for batch in (new[start : start + 16] for start in range(0, len(new), 16)):
            tokens = tokeniser(batch, padding=True, truncation=True, return_tensors="pt")
            states = encoder(**tokens).last_hidden_state * tokens["attention_mask"][..., None]
            embeddings.update(zip(batch, normalize(states.sum(dim=1).numpy())))
        return np.array([embeddings[text] for text in texts])

    runs = on_a_seed_per_fold(_refitted(lambda: FunctionTransformer(embedded)), also=[audited])
    yield ("sms_spam/minilm", "compact"), summarise(runs).drop(["seconds", "Y", "slowest Y"])
