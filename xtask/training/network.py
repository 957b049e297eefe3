"""A transformer over whole words, with a tagger, a scorer of heads and a labeller of arcs.

`crates/parser/src/english` runs the same network. The sentences of a batch are equally long.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as functional
from torch import Tensor, nn

from spelling import ENDINGS, PLACES, SHAPES

LAYERS, WIDTH, HIDDEN = 4, 384, 768
# The width of one head of attention, and of each of the four vectors that score and label arcs.
HEAD, ARC = 32, 192
# There is room for this many tags, and as many relations.
LABELS = 64
# A word sees, and can depend on, no word further away than this.
REACH = 80
DROPOUT = 0.1


class Words(NamedTuple):
    """By sentence and word. A word's pieces are weighted, and the places that it does not fill weigh nothing."""

    pieces: Tensor
    piece_weights: Tensor
    marks: Tensor
    places: Tensor


def norm(state: Tensor) -> Tensor:
    return functional.layer_norm(state, state.shape[-1:], eps=1e-6)


def frequencies() -> Tensor:
    """By how many radians each pair of a head's numbers is turned from one word to the next."""
    return 500.0 ** -(torch.arange(HEAD // 2) / (HEAD // 2))


def turned(vectors: Tensor) -> Tensor:
    """Rotary positions, which tell the scorer of heads how far apart two words are."""
    first, second = vectors.unflatten(-1, (-1, HEAD)).chunk(2, -1)
    angles = torch.arange(vectors.shape[1])[:, None, None] * frequencies()
    cosine, sine = angles.cos(), angles.sin()
    pairs = [first * cosine - second * sine, first * sine + second * cosine]
    return torch.cat(pairs, -1).flatten(2)


def within_reach(length: int) -> Tensor:
    return (torch.arange(length)[:, None] - torch.arange(length)).abs() <= REACH


class Block(nn.Module):
    """Half a layer: widens each word's state, works on that, and adds the result to what it keeps of the state."""

    def __init__(self, wide: int, narrow: int, width: int = WIDTH) -> None:
        super().__init__()
        self.blend = nn.Parameter(torch.tensor([[0.0], [1.0], [0.0]]).repeat(1, width))
        self.kept = nn.Parameter(torch.ones(width))
        self.first, self.second = nn.Linear(width, wide), nn.Linear(narrow, width)

    def work(self, wide: Tensor) -> Tensor:
        return functional.hardswish(wide)

    def forward(self, state: Tensor) -> Tensor:
        # Each number is first mixed with the same number of the two neighbouring words.
        padded = functional.pad(state, (0, 0, 1, 1))
        blended = (state * self.blend[1]).addcmul(padded[:, :-2], self.blend[0])
        blended = blended.addcmul(padded[:, 2:], self.blend[2])
        added = self.second(self.work(self.first(blended)))
        added = functional.dropout(added, DROPOUT, self.training)
        return norm(added.addcmul(state, self.kept))


class Attention(Block):
    def work(self, wide: Tensor) -> Tensor:
        queries, keys, values = wide.unflatten(-1, (3, -1, HEAD)).permute(2, 0, 3, 1, 4)
        seen = within_reach(wide.shape[1])
        mixed = functional.scaled_dot_product_attention(queries, keys, values, seen)
        return mixed.transpose(1, 2).flatten(2)


class Network(nn.Module):
    places: Tensor

    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.pieces = nn.Parameter(torch.zeros(pieces, WIDTH))
        self.register_buffer("places", torch.zeros(PLACES, WIDTH))
        self.marks = nn.Parameter(torch.zeros(SHAPES + ENDINGS, WIDTH))
        self.offset = nn.Parameter(torch.zeros(WIDTH))
        pairs = (
            (Attention(3 * WIDTH, WIDTH), Block(HIDDEN, HIDDEN)) for _ in range(LAYERS)
        )
        self.blocks = nn.Sequential(*(block for pair in pairs for block in pair))
        self.outputs = nn.Linear(WIDTH, 4 * ARC + LABELS)
        self.relations = nn.Linear(ARC, LABELS)

    def embed(self, words: Words) -> Tensor:
        pieces = functional.embedding(words.pieces, self.pieces, sparse=True)
        pieces = (pieces * words.piece_weights[..., None]).sum(2)
        marks = functional.embedding(words.marks, self.marks).sum(2)
        return norm(pieces + self.places[words.places] + marks + self.offset)

    def forward(self, words: Words) -> Tensor:
        state = self.blocks(self.embed(words))
        return functional.dropout(state, DROPOUT, self.training)

    def scores(
        self, state: Tensor, heads: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Of each word's tags, its heads, and its relations to the given head or else to the best one."""
        queries, keys, as_dependent, as_head, tags = self.outputs(state).split(ARC, -1)
        arcs = turned(queries) @ turned(keys).mT * ARC**-0.5
        arcs = arcs.masked_fill(~within_reach(state.shape[1]), -1e4)
        best = arcs.argmax(-1)
        chosen = best if heads is None else heads.where(heads >= 0, best)
        of_head = as_head.take_along_dim(chosen[..., None], 1)
        return tags, arcs, self.relations((as_dependent + of_head).relu())
