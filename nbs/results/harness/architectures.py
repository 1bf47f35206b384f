"""Four networks that are no chain of dense layers, in PyTorch, each with its rows."""

from typing import Any

import numpy as np
import pandas as pd
import torch
from sklearn.datasets import load_digits
from torch import nn

from harness.tasks import folds_of


class _Block(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        super().__init__()
        steps = [nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)]
        self.branch = nn.Sequential(*steps)

    def forward(self, h: Any) -> Any:
        return h + self.branch(h)


def _residual_mlp() -> Any:
    return nn.Sequential(nn.Linear(10, 32), *(_Block(32) for _ in range(4)), nn.Linear(32, 2))


class _Recurrent(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.gru, self.head = nn.GRU(3, 16, batch_first=True), nn.Linear(16, 2)

    def forward(self, x: Any) -> Any:
        return self.head(self.gru(x)[0][:, -1])


class _Transformer(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.tokens = nn.Parameter(torch.randn(2, 10, 16) / 2)
        block = nn.TransformerEncoderLayer(16, 2, 32, dropout=0, batch_first=True)
        self.encoder, self.head = nn.TransformerEncoder(block, 2), nn.Linear(16, 2)

    def forward(self, x: Any) -> Any:
        return self.head(self.encoder(x[..., None] * self.tokens[0] + self.tokens[1]).mean(1))


def _cnn() -> Any:
    maps = [nn.Conv2d(1, 8, 3, padding=1), nn.ReLU(), nn.Conv2d(8, 16, 3, padding=1), nn.ReLU()]
    head = [nn.Flatten(), nn.Linear(256, 32), nn.ReLU(), nn.Linear(32, 10)]
    return nn.Sequential(*maps, nn.MaxPool2d(2), *head)


def architectures() -> dict[str, tuple[Any, Any, Any]]:
    """For each: a function that makes the network, the rows, and their classes."""
    magic = folds_of("magic")[0]
    rows = magic.X_train.sample(4000, random_state=1)
    table = ((rows - rows.mean()) / rows.std()).to_numpy(np.float32)
    kinds = pd.factorize(magic.y_train[rows.index])[0]
    series = np.random.default_rng(1).normal(size=(4000, 12, 3)).astype(np.float32)
    is_high = series[:, -4:, 0].mean(axis=1) + series[:, :, 1].max(axis=1) / 2 > 0.8
    digits = load_digits()
    return {
        "residual MLP": (_residual_mlp, table, kinds),
        "GRU": (_Recurrent, series, 1 * is_high),
        "transformer": (_Transformer, table, kinds),
        "CNN": (_cnn, (digits.images[:, None] / 16).astype(np.float32), digits.target),
    }


def trained(make: Any, X: Any, y: Any, seed: int) -> Any:
    torch.manual_seed(seed)
    network, X, y = make(), torch.tensor(X), torch.tensor(y)
    optimiser = torch.optim.Adam(network.parameters(), 0.003)
    for rows in torch.cat([torch.randperm(len(y)) for _ in range(15)]).split(64):
        optimiser.zero_grad()
        nn.functional.cross_entropy(network(X[rows]), y[rows]).backward()
        optimiser.step()
    return network.eval()
