"""Lets pages that are being written read and push each other's lens words, at every token."""

from collections.abc import Sequence
from functools import cache

import torch
from torch import Tensor

from steerbook.contagion.work import Link
from steerbook.core.lens import TOP, UNSPOKEN, Lens

MEMORY = 0.8
"""The share of a word's chance that lasts to the next token. Most tokens stir no content word."""


class Wires:
    """A `Feedback` for rows with these links. It reads at the lens's last layer, and pushes at its first.

    A row's message is the sum of its top five content words' directions, weighted by their running chances,
    at unit length. Each word is then weakened by (1 - damping) for each time that the row has sent it. A row
    gets the mean message of those peers that are still writing, times its gain in median norms.
    """

    def __init__(self, lens: Lens, links: Sequence[Link | None]) -> None:
        self._lens, self._tokens = lens, torch.tensor(list(lens.content_words))
        self.gains = torch.tensor([float(each.gain if each else 0) for each in links])
        self.dampings = torch.tensor([float(each.damping if each else 0) for each in links])
        """[rows]. Both may be changed while the rows are written."""
        linked = [[bool(one) and one == other for other in links] for one in links]
        self._peers = torch.tensor(linked).float().fill_diagonal_(0)
        self._routes = torch.stack([_route(len(self._tokens), each and each.scramble) for each in links])
        self._running, self._times, self._sent = torch.zeros(3, len(links), len(self._tokens))
        self._scale = lens.lab.median_norm(lens.layers[0])

    def __call__(self, rows: list[int], states: dict[int, Tensor]) -> dict[int, Tensor]:
        lens, own = self._lens, torch.tensor(rows)[:, None]
        chances = lens.chances(lens.layers[-1], states[lens.layers[-1]].cpu()).cpu()[:, self._tokens]
        self._running[rows] = MEMORY * self._running[rows] + chances
        weights, words = self._running[rows].topk(TOP)  # [rows, 5]
        weights = torch.nn.functional.normalize(weights, p=1, dim=1)
        faded = weights * (1 - self.dampings[own]) ** self._times[own, words]
        self._times[own, words] += 1
        arriving = self._routes[own, words]
        self._sent[own, arriving] += faded * (self.gains[own] != 0)
        directions = lens.directions(self._tokens[arriving])  # [rows, 5, width]
        whole, message = ((each[:, :, None] * directions).sum(1) for each in (weights, faded))
        message /= whole.norm(dim=1, keepdim=True).clamp(min=1e-9)
        peers = torch.nn.functional.normalize(self._peers[rows][:, rows], p=1, dim=1)
        return {lens.layers[0]: self._scale * self.gains[own] * (peers @ message)}

    def heard(self, row: int) -> dict[str, float]:
        """The words that have been pushed into a row most, with their shares."""
        shares = torch.nn.functional.normalize(self._peers[row] @ self._sent, p=1, dim=0)
        found: dict[str, float] = {}
        for share, word in zip(*shares.topk(UNSPOKEN), strict=True):
            name = self._lens.content_words[int(self._tokens[word])]
            found[name] = found.get(name, 0) + float(share)
        return {name: share for name, share in found.items() if share}


@cache
def _route(words: int, scramble: int | None) -> Tensor:
    if scramble is None:
        return torch.arange(words)
    return torch.randperm(words, generator=torch.Generator().manual_seed(scramble))
