"""Vectors of frames, units and roles. Each is a sum of parts, so that one with few examples borrows from its kin."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import log

import torch
import torch.nn.functional as functional
from torch import Tensor, nn

from roles.framenet import Frame, Unit
from roles.reading import Meanings, bags

# So many directions of the words' vectors describe a definition.
DIRECTIONS = 96
MOST_PARTS = 8


def described(texts: list[tuple[str, str]], meanings: Meanings) -> Tensor:
    """From the words of each name and definition, where the rarer words count for more."""

    def mean(texts: Sequence[str]) -> Tensor:
        found = [set(re.findall("[a-z]+", text.lower())) for text in texts]
        counts = Counter(word for words in found for word in words)
        numbers = {word: number for number, word in enumerate(sorted(counts))}
        weights = torch.tensor([log(len(texts) / counts[word]) for word in numbers])
        vectors = meanings.of(list(numbers)) * weights[:, None]
        sums = bags(
            vectors, [sorted(numbers[word] for word in words) for words in found]
        )
        return functional.normalize(sums - sums.mean(0))

    vectors = sum(map(mean, zip(*texts)), torch.tensor(0.0))
    directions = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -DIRECTIONS:]
    return functional.normalize(vectors @ directions)


class Sums(nn.Module):
    """For each label, the sum of a vector for each of its parts and one for its description."""

    parts: Tensor
    descriptions: Tensor

    def __init__(
        self, parts: Sequence[Sequence[Hashable]], descriptions: Tensor, width: int
    ) -> None:
        super().__init__()
        numbers: dict[Hashable, int] = defaultdict(lambda: len(numbers) + 1)
        rows = [
            [numbers[part] for part in dict.fromkeys(some)][:MOST_PARTS]
            for some in parts
        ]
        most = max(map(len, rows))
        self.register_buffer(
            "parts", torch.tensor([row + [0] * (most - len(row)) for row in rows])
        )
        self.register_buffer("descriptions", descriptions)
        self.table = nn.Parameter(torch.zeros(1 + len(numbers), width))
        self.meaning = nn.Parameter(torch.randn(DIRECTIONS, width) * 0.03)
        self.scale = 1.5 / width**0.5

    def forward(self, labels: Tensor) -> Tensor:
        parts = self.parts[labels]
        sums = functional.embedding_bag(
            parts, self.table, mode="sum", per_sample_weights=(parts > 0).float()
        )
        return sums * self.scale + self.descriptions[labels] @ self.meaning


class Labels(nn.Module):
    frame_of: Tensor
    roles_of: Tensor

    def __init__(
        self,
        frames: dict[str, Frame],
        units: list[Unit],
        meanings: Meanings,
        width: int,
    ) -> None:
        super().__init__()
        numbers = {name: number for number, name in enumerate(frames)}
        self.register_buffer(
            "frame_of", torch.tensor([numbers[unit.frame] for unit in units])
        )
        verbs = defaultdict(list)
        for unit in units:
            verbs[unit.frame].append(unit.verb)
        texts = [
            (" ".join([name, *verbs[name]]), frame.definition)
            for name, frame in frames.items()
        ]
        self.of_frames = Sums(
            [[name, *frame.parents] for name, frame in frames.items()],
            described(texts, meanings),
            width,
        )
        texts = [(" ".join(unit.others), unit.definition) for unit in units]
        self.of_units = Sums(
            [[number] for number in range(len(units))],
            described(texts, meanings),
            width,
        )

        def ancestors(frame: str, role: str) -> list[tuple[str, str]]:
            parents = (
                frames[frame].role_parents.get(role, []) if frame in frames else []
            )
            return parents + [it for parent in parents for it in ancestors(*parent)]

        roles = [(name, role) for name, frame in frames.items() for role in frame.roles]
        parts = [
            [
                (frame, role.name),
                role.name,
                ("kind", role.kind),
                *ancestors(frame, role.name),
            ]
            for frame, role in roles
        ]
        self.of_roles = Sums(
            parts,
            described([(role.name, role.definition) for _, role in roles], meanings),
            width,
        )
        counts = torch.tensor([len(frame.roles) for frame in frames.values()])
        places = torch.arange(int(counts.max()))
        rows = (counts.cumsum(0) - counts)[:, None] + places
        self.register_buffer(
            "roles_of", rows.masked_fill(places >= counts[:, None], -1)
        )

    def units(self, units: Tensor) -> Tensor:
        return self.of_units(units) + self.of_frames(self.frame_of[units])

    def roles(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        """By frame and role, with where there is one."""
        rows = self.roles_of[frames]
        rows = rows[:, : int((rows >= 0).sum(1).max())]
        distinct, places = rows.clamp(min=0).unique(return_inverse=True)
        return functional.embedding(places, self.of_roles(distinct)), rows >= 0
