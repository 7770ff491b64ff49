"""Edits that push as hard as a given one, at the same layers, positions and moments, but elsewhere."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from steerbook.core.edits import Edit, Part
from steerbook.core.lab import Lab


def matched_noise(edit: Edit, seed: int, draw: int) -> Edit:
    """Random directions in place of each part's own."""
    rng = np.random.default_rng([seed, draw])
    return _turned(edit, lambda part: torch.from_numpy(rng.standard_normal(part.vector.shape)).float())


def matched_features(lab: Lab, edit: Edit, seed: int, draw: int, count: int = 2) -> Edit:
    """Random SAE features with random signs: one for each gated vector, or `count` for a plain one."""
    rng = np.random.default_rng([seed, draw])

    def features(part: Part) -> Tensor:
        directions = lab.dictionary(part.layers[0]).directions
        ids = rng.choice(len(directions), len(part.vector) if part.gate else count, replace=False)
        signed = directions[ids] * torch.from_numpy(rng.choice([-1, 1], (len(ids), 1)))
        return signed if part.gate else signed.sum(0)

    return _turned(edit, features)


def _turned(edit: Edit, towards: Callable[[Part], Tensor]) -> Edit:
    """Rotates each part's vectors into the span of others. A rotation keeps the norm added to each token."""

    def factors(vectors: Tensor) -> tuple[Tensor, Tensor]:
        basis, mixing = torch.linalg.qr(torch.atleast_2d(vectors).T)
        signs = torch.where(mixing.diagonal() < 0, -1.0, 1.0)  # QR is free to flip each axis
        return basis * signs, mixing * signs[:, None]

    return Edit.of(
        replace(
            part, vector=(factors(towards(part))[0] @ factors(part.vector)[1]).T.reshape(part.vector.shape)
        )
        for part in edit.parts
    )
