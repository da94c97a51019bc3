"""Record PyTorch's optimiser steps on a small network, for test_network_gradients.py.

PyTorch is not a dependency. In an environment that has it:

    python tests/data/record_pytorch_steps.py
"""

import json
from pathlib import Path

SIZES, ROWS, STEPS, RATE, LAM = [3, 4, 3, 3], 9, [1, 2, 25], 0.05, 0.1


def record():
    import torch  # here, so that collecting this file for doctests needs no PyTorch

    torch.manual_seed(0)
    torch.set_default_dtype(torch.float64)
    X, y = torch.randn(ROWS, SIZES[0]).round(decimals=2), torch.arange(ROWS) % SIZES[-1]
    shapes = [(SIZES[k], SIZES[k + 1]) for k in range(len(SIZES) - 1)]
    start = [
        (torch.randn(a, b).round(decimals=2), torch.rand(b).round(decimals=2)) for a, b in shapes
    ]

    def run(optimiser_class, weight_decay):
        weights = [W.clone().requires_grad_() for W, _ in start]
        biases = [b.clone().requires_grad_() for _, b in start]
        groups = [
            {"params": weights, "weight_decay": weight_decay},
            {"params": biases, "weight_decay": 0.0},
        ]
        optimiser, after = optimiser_class(groups, lr=RATE), {}
        for step in range(1, max(STEPS) + 1):
            h = X
            for W, b in zip(weights[:-1], biases[:-1], strict=True):
                h = torch.relu(h @ W + b)
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(h @ weights[-1] + biases[-1], y).backward()
            optimiser.step()
            if step in STEPS:
                theta = torch.cat([p.detach().flatten() for p in weights + biases])
                after[step] = [round(value, 12) for value in theta.tolist()]
        return after

    return {
        "pytorch": torch.__version__,
        "rate": RATE,
        "lam": LAM,
        "X": X.tolist(),
        "y": y.tolist(),
        "start": [(W.tolist(), b.tolist()) for W, b in start],
        # PyTorch's weight_decay is twice the book's λ.
        "SGD": run(torch.optim.SGD, 0.0),
        "SGD, weight_decay": run(torch.optim.SGD, 2 * LAM),
        "Adam": run(torch.optim.Adam, 0.0),
        "Adam, weight_decay": run(torch.optim.Adam, 2 * LAM),
        "AdamW, weight_decay": run(torch.optim.AdamW, 2 * LAM),
    }


if __name__ == "__main__":
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record().items()]
    Path(__file__).with_name("pytorch_steps.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
