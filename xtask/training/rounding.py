"""Weights as the small integers that the parser works with, and what one unit of each row is worth."""

import torch
from torch import Tensor

# The parser adds up the products of 16 weights with inputs of 0 to 127 in 16 bits. So the positive weights of
# such a group may add up to no more than this, nor may the negative ones. `bytes/kernel.rs` has the groups.
MOST_IN_A_GROUP = 32_767 // 127
# An embedding's integers run from 0 to 15, and this stands for nothing.
MIDDLE = 7.5


def to_bytes(weights: Tensor) -> tuple[Tensor, Tensor]:
    def excess(weights: Tensor) -> Tensor:
        groups = weights.unflatten(1, (-1, 8, 2, 2))
        sums = torch.maximum(groups.relu().sum((2, 4)), (-groups).relu().sum((2, 4)))
        largest = weights.abs().amax(1) / 127
        return torch.maximum(largest, sums.amax((1, 2)) / MOST_IN_A_GROUP)

    units = excess(weights).clamp(min=1e-12)
    while True:
        integers = (weights / units[:, None]).round()
        too_large = excess(integers) > 1
        if not too_large.any():
            return integers, units
        units = torch.where(too_large, units * 1.005, units)


def to_halves(table: Tensor) -> tuple[Tensor, Tensor]:
    """Four bits a number. Each row gets whichever of a few units loses least."""

    def integers(units: Tensor) -> Tensor:
        return (table / units[:, None] + MIDDLE).round().clamp(0, 15)

    widest = table.abs().amax(1).clamp(min=1e-12) / MIDDLE
    tried = widest * torch.linspace(1, 0.5, 6)[:, None]
    losses = [
        (from_halves(integers(units), units) - table).norm(dim=1) for units in tried
    ]
    units = tried.take_along_dim(torch.stack(losses).argmin(0)[None], 0)[0]
    return integers(units), units


def from_halves(integers: Tensor, units: Tensor) -> Tensor:
    return (integers - MIDDLE) * units[:, None]


def packed_halves(name: str, integers: Tensor, units: Tensor) -> dict[str, Tensor]:
    """A byte holds a number of each half of a group of 32."""
    low, high = integers.to(torch.uint8).unflatten(1, (-1, 2, 16)).unbind(2)
    return {name: low + 16 * high, f"{name}.units": units}
