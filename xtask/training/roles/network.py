"""A small transformer over a verb and the words that may head its roles, with scorers of frames, roles and spans.

`crates/parser/src/english/roles` runs the same network. The verbs of a batch have equally many heads.
"""

from typing import NamedTuple

import torch
import torch.nn.functional as functional
from torch import Tensor, nn

from network import WIDTH as WORD
from network import Attention, Block, norm
from roles.labels import Labels

LAYERS, WIDTH, HIDDEN, END = 2, 160, 320, 64
INPUT_DROPOUT, CLUE_DROPOUT = 0.33, 0.25
# These inputs are scaled down, so that they are learnt from more slowly.
TOPIC_SHARE, END_SHARE = 0.5, 0.5


class Batch(NamedTuple):
    # By verb and head: the encoder's state, and the pretrained vector of the word.
    heads: Tensor
    # By verb: which head it is, and the same two vectors with the mean of the sentence's words.
    verbs: Tensor
    contexts: Tensor
    clues: Tensor
    clue_starts: Tensor
    # By choice of a unit for a verb.
    choosers: Tensor
    units: Tensor
    ties: Tensor


class Ends(NamedTuple):
    """By place where a role may end."""

    heads: Tensor
    # 0 for the left and 1 for the right.
    sides: Tensor
    # The states of the last word and of the one beyond it.
    states: Tensor
    clues: Tensor


class Scores(NamedTuple):
    states: Tensor
    # By choice: what its score is made from, and each head's log probability of no role and of each of the frame's.
    evidence: Tensor
    roles: Tensor
    # By verb: the score of `other`.
    other: Tensor


class Network(nn.Module):
    def __init__(self, labels: Labels, clues: int, end_clues: int) -> None:
        super().__init__()
        self.labels = labels
        self.heads, self.context = (
            nn.Linear(2 * WORD, WIDTH),
            nn.Linear(3 * WORD, WIDTH),
        )
        self.clues = nn.Parameter(torch.randn(1 + clues, WIDTH) * 0.02)
        pairs = (
            (Attention(3 * WIDTH, WIDTH, WIDTH), Block(HIDDEN, HIDDEN, WIDTH))
            for _ in range(LAYERS)
        )
        self.blocks = nn.Sequential(*(block for pair in pairs for block in pair))
        self.other = nn.Parameter(torch.zeros(WIDTH))
        self.queries = nn.Linear(WIDTH, 2 * END)
        self.left, self.right = nn.Linear(2 * WORD, END), nn.Linear(2 * WORD, END)
        self.end_clues = nn.Parameter(torch.randn(1 + end_clues, END) * 0.05)
        self.end = nn.Parameter(torch.randn(END) * 0.2)

    def known(self, clues: Tensor) -> Tensor:
        return (clues > 0) & (torch.rand(clues.shape) >= CLUE_DROPOUT * self.training)

    def dropped(self, inputs: Tensor) -> Tensor:
        """In training, each verb loses the same numbers of all its words."""
        if not self.training:
            return inputs
        shape = len(inputs), *[1] * (inputs.dim() - 2), inputs.shape[-1]
        return inputs * ((torch.rand(shape) >= INPUT_DROPOUT) / (1 - INPUT_DROPOUT))

    def forward(self, batch: Batch) -> Scores:
        clues = functional.embedding_bag(
            batch.clues,
            self.clues,
            batch.clue_starts,
            mode="sum",
            per_sample_weights=self.known(batch.clues).float(),
        )
        states = (
            self.heads(self.dropped(batch.heads))
            + self.context(self.dropped(batch.contexts))[:, None]
        )
        states = self.blocks(norm(states + clues.view_as(states)))
        verbs = states[torch.arange(len(states)), batch.verbs]

        fit = (self.labels.units(batch.units) * verbs[batch.choosers]).sum(-1)
        vectors, is_role = self.labels.roles(self.labels.frame_of[batch.units])
        roles = (states.index_select(0, batch.choosers) @ vectors.mT).masked_fill(
            ~is_role[:, None], -1e4
        )
        roles = functional.pad(roles, (1, 0)).log_softmax(-1)
        # How sure the frame is that the heads have roles, which is little if none of its roles fits them.
        is_head = torch.arange(states.shape[1]) != batch.verbs[batch.choosers, None]
        filled = -(roles[..., 0] * is_head).sum(-1)
        evidence = torch.cat(
            [torch.stack([fit, filled], 1), functional.one_hot(batch.ties, 5)], 1
        )
        return Scores(states, evidence, roles, verbs @ self.other)

    def ends(self, states: Tensor, ends: Ends) -> Tensor:
        """The left ends come first."""
        queries = (
            self.queries(states)
            .view(-1, END)
            .index_select(0, 2 * ends.heads + ends.sides)
        )
        left, right = ends.states.tensor_split([int((ends.sides == 0).sum())])
        clues = functional.embedding_bag(
            ends.clues,
            self.end_clues,
            mode="sum",
            per_sample_weights=self.known(ends.clues).float(),
        )
        return (
            queries
            + clues
            + END_SHARE * torch.cat([self.left(left), self.right(right)])
        ).relu() @ self.end
