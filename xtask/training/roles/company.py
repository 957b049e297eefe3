"""The company that each frame keeps: the mean vectors of the words around its verbs.

The network learns its examples by heart, and so learns little of this. `crates/parser/src/english/roles/company.rs`
must score the same.
"""

import torch
import torch.nn.functional as functional
from torch import Tensor

from network import WIDTH, norm
from roles.framenet import RUNNING
from roles.lessons import Lesson, Lessons

# The subject, the object, the words that may head a role, and the whole sentence.
KINDS = 4
RUNNING_WEIGHT = 3.0
# Directions in which all words vary much say little. This is added to each one's variance before it is divided out.
SHRINKAGE = 2.0


class Company:
    def __init__(
        self, data: Lessons, meanings: Tensor, frame_of: Tensor, lessons: list[Lesson]
    ) -> None:
        self.data, self.meanings, self.frame_of = data, meanings, frame_of
        lessons = [it for it in lessons if it.verb.unit is not None]
        sums = torch.stack([self.sums(it) for it in lessons], 1)
        is_there = sums.any(-1, keepdim=True)
        counts = is_there.sum(1, keepdim=True)
        self.means = sums.sum(1) / counts[:, 0]
        centred = (sums - self.means[:, None]) * is_there
        weights = torch.tensor(
            [
                RUNNING_WEIGHT if it.verb.sentence.part == RUNNING else 1
                for it in lessons
            ]
        )
        frames = frame_of[torch.tensor([it.verb.unit for it in lessons])]
        totals = torch.zeros(KINDS, len(data.frames), WIDTH).index_add(
            1, frames, centred * weights[:, None]
        )
        spread = centred.mT @ centred / counts + SHRINKAGE * torch.eye(WIDTH)
        # By frame and kind.
        self.vectors = (
            functional.normalize(totals, dim=-1) @ spread.inverse()
        ).transpose(0, 1)

    def sums(self, lesson: Lesson) -> Tensor:
        """For each kind, the sum of the verb's words, or zeros if it has none."""
        verb, words = lesson.verb, lesson.verb.tree.words
        below = verb.tree.below[verb.at]
        is_in = torch.zeros(KINDS, len(words))
        is_in[0, [at for at in below if words[at].relation == "nsubj"]] = 1
        is_in[
            1, [at for at in below if words[at].relation in ("obj", "nsubj:pass")]
        ] = 1
        is_in[2, [at for at in lesson.heads.tolist() if at != verb.at]] = 1
        is_in[3] = 1
        return norm(
            is_in
            @ self.meanings[self.data.word_rows[verb.first : verb.first + len(words)]]
        )

    def fits(self, lesson: Lesson) -> Tensor:
        """By choice of unit and kind."""
        sums = self.sums(lesson)
        frames = self.frame_of[[unit for unit, _ in lesson.units]]
        return (
            self.vectors[frames] * (sums - self.means) * sums.any(-1, keepdim=True)
        ).sum(-1)
