"""The network with all that it is given: from lessons to its scores and its loss."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log, log1p
from pathlib import Path

import numpy
import torch
import torch.nn.functional as functional
from torch import Tensor, nn

from network import norm
from roles import reading
from roles.company import Company
from roles.framenet import DEFINITION, EXAMPLE, RUNNING
from roles.labels import Labels
from roles.lessons import Lesson, Lessons, Numbers
from roles.network import TOPIC_SHARE, WIDTH, Batch, Ends, Network, Scores

VERBS_A_BATCH = 96
# This share of the loss is taken with the right frame hidden, so that the right answer is `other`.
HIDDEN = 0.06
# A verb of running text that has no annotation is either `other` or was overlooked, which is so likely.
OVERLOOKED, UNANNOTATED_WEIGHT = 0.3, 0.5


def batches(lessons: list[Lesson]) -> Iterator[list[Lesson]]:
    """Lessons with equally many heads, a few at a time."""
    by_length = defaultdict(list)
    for lesson in lessons:
        by_length[len(lesson.heads)].append(lesson)
    for some in by_length.values():
        count = -(-len(some) // VERBS_A_BATCH)
        yield from (some[start::count] for start in range(count))


def log_sums(scores: Tensor, groups: Tensor, count: int) -> Tensor:
    """`logsumexp` over each group."""
    largest = torch.full([count], -1e4).scatter_reduce(
        0, groups, scores.detach(), "amax"
    )
    sums = torch.zeros(count).index_add(0, groups, (scores - largest[groups]).exp())
    return largest + (sums + 1e-20).log()


def joined(arrays: list[Numbers]) -> Tensor:
    return torch.from_numpy(numpy.concatenate(arrays)).long()


class Counts:
    """How common each unit is. Examples were picked to show variety, so running text says more."""

    def __init__(self, data: Lessons, lessons: list[Lesson]) -> None:
        self.frames = [unit.frame for unit in data.units]
        self.examples = Counter(
            it.verb.unit for it in lessons if it.verb.sentence.part != RUNNING
        )
        # For each unit and each frame, its verbs in each document.
        self.running = defaultdict[int | str, Counter[str]](Counter)
        for verb in (it.verb for it in lessons if it.verb.sentence.part == RUNNING):
            if verb.unit is not None:
                for label in verb.unit, self.frames[verb.unit]:
                    self.running[label][verb.sentence.document] += 1

    def of(self, unit: int, without: str = "") -> list[float]:
        """A document's own verbs must not count for it."""
        found = [log1p(self.examples[unit]), self.examples[unit] > 0]
        for documents in self.running[unit], self.running[self.frames[unit]]:
            found.append(log1p(documents.total() - documents[without]))
            found.append(log1p(len(documents) - (without in documents)))
        return found


class Student(nn.Module):
    def __init__(self, data: Lessons, folder: Path, parser: Path) -> None:
        super().__init__()
        meanings = reading.Meanings(parser)
        self.data, self.states, self.meanings = (
            data,
            reading.states(folder),
            meanings.of(data.words),
        )
        self.word_rows = torch.from_numpy(data.word_rows)
        self.network = Network(
            Labels(data.frames, data.units, meanings, WIDTH),
            len(data.clues),
            len(data.end_clues),
        )
        # For a frame's evidence, for its unit's counts in running text, and for `other` in examples and running text.
        self.weights = nn.Parameter(torch.tensor([1.0, 0.2, 0.0, 4.0, 3.0, 1.0, -2.0]))
        self.priors = nn.Parameter(torch.tensor([0.2, -0.3, 0.4, 0.5, 0.0, 0.5]))
        self.others = nn.Parameter(torch.zeros(2))

    def count(self, lessons: list[Lesson]) -> None:
        """Takes from the lessons what needs no training."""
        self.counts = Counts(self.data, lessons)
        self.company = Company(
            self.data, self.meanings, self.network.labels.frame_of, lessons
        )

    def state(self, rows: Tensor) -> Tensor:
        return self.states.index_select(0, rows) * (1 / reading.STEPS)

    def batch(
        self, lessons: list[Lesson], choices: list[list[tuple[int, int]]]
    ) -> Batch:
        verbs = [lesson.verb for lesson in lessons]
        rows = joined([lesson.heads + lesson.verb.first for lesson in lessons])
        heads = torch.cat(
            [self.state(rows), self.meanings.index_select(0, self.word_rows[rows])], 1
        )
        lengths = torch.tensor([len(verb.tree.words) for verb in verbs])
        words = joined(
            [
                self.data.word_rows[verb.first : verb.first + len(verb.tree.words)]
                for verb in verbs
            ]
        )
        contexts = [
            self.state(torch.tensor([verb.first + verb.at for verb in verbs])),
            self.meanings[[self.data.word_numbers[verb.lemma] for verb in verbs]],
            TOPIC_SHARE
            * norm(
                functional.embedding_bag(
                    words, self.meanings, lengths.cumsum(0) - lengths, mode="sum"
                )
            ),
        ]
        counts = joined([lesson.clue_counts for lesson in lessons])
        return Batch(
            heads.view(len(lessons), -1, heads.shape[1]),
            torch.tensor(
                [int(lesson.heads.searchsorted(lesson.verb.at)) for lesson in lessons]
            ),
            torch.cat(contexts, 1),
            joined([lesson.clues for lesson in lessons]),
            counts.cumsum(0) - counts,
            *torch.tensor(
                [
                    (number, *choice)
                    for number, some in enumerate(choices)
                    for choice in some
                ]
            ).T,
        )

    def ends(
        self, lessons: list[Lesson], tables: list[Numbers]
    ) -> tuple[Ends, Tensor, Tensor]:
        """From rows like those of a lesson's `ends`. Also gives each one's last word, and whether that is right."""
        owners = torch.repeat_interleave(torch.tensor([len(table) for table in tables]))
        rows = joined(tables)
        order = rows[:, 1].argsort(stable=True)
        rows, owners = rows[order], owners[order]
        head, side, last, is_right = rows[:, :4].T
        first, length = torch.tensor(
            [(it.verb.first, len(it.verb.tree.words)) for it in lessons]
        )[owners].T
        beyond = last + side
        is_word = (beyond >= 0) & (beyond < length)
        pairs = (
            torch.stack([last, torch.where(is_word, beyond, last)], 1) + first[:, None]
        )
        states = self.state(pairs.flatten()).unflatten(0, (-1, 2))
        states[~is_word, 1] = 0
        ends = Ends(
            owners * len(lessons[0].heads) + head,
            (side > 0).long(),
            states.flatten(1),
            rows[:, 4:],
        )
        return ends, last, is_right.bool()

    def frame_scores(
        self, lessons: list[Lesson], batch: Batch, scores: Scores
    ) -> tuple[Tensor, Tensor]:
        """Of each choice, and of `other` for each verb."""
        sentences = [lesson.verb.sentence for lesson in lessons]
        is_running = torch.tensor(
            [it.part not in (EXAMPLE, DEFINITION) for it in sentences]
        )
        pairs = list(zip(batch.units.tolist(), batch.choosers.tolist()))
        running = torch.tensor(
            [self.counts.of(unit, sentences[at].document) for unit, at in pairs]
        )
        examples = torch.tensor(
            [log(self.counts.examples[unit] + 0.3) for unit, _ in pairs]
        )
        priors = torch.where(
            is_running[batch.choosers], running @ self.priors, examples
        )
        return scores.evidence @ self.weights + priors, scores.other + self.others[
            is_running.long()
        ]

    def loss(self, lessons: list[Lesson]) -> Tensor:
        """Summed over verbs."""
        self.train()
        choices, rights = [], []
        for lesson in lessons:
            unit, some = lesson.verb.unit, lesson.units
            frames = [self.data.units[it].frame for it, _ in some]
            if unit is not None and self.data.units[unit].frame not in frames:
                some, frames = [(unit, 0)], [self.data.units[unit].frame]
            choices.append(some)
            rights += [
                unit is not None and frame == self.data.units[unit].frame
                for frame in frames
            ]
        batch, is_right = self.batch(lessons, choices), torch.tensor(rights)
        scores = self.network(batch)
        frames, other = self.frame_scores(lessons, batch, scores)
        annotated = batch.choosers[is_right]
        wrong = log_sums(
            frames[~is_right], batch.choosers[~is_right], len(lessons)
        ).logaddexp(other)
        shown = functional.softplus(wrong[annotated] - frames[is_right])
        loss = ((1 - HIDDEN) * shown + HIDDEN * (wrong - other)[annotated]).sum()
        passed_over = torch.tensor([lesson.verb.unit is None for lesson in lessons])
        chances = (other - wrong)[passed_over].exp()
        loss -= UNANNOTATED_WEIGHT * (chances + OVERLOOKED * (1 - chances)).log().sum()

        roles = joined([lesson.roles for lesson in lessons]).view(len(lessons), -1)
        is_whole = torch.tensor(
            [lesson.verb.sentence.part != DEFINITION for lesson in lessons]
        )
        counts = (torch.arange(roles.shape[1]) != batch.verbs[:, None]) & (
            is_whole[:, None] | (roles > 0)
        )
        loss -= (
            scores.roles[is_right].take_along_dim(roles[annotated, :, None], 2)[..., 0]
            * counts[annotated]
        ).sum()

        ends, _, is_end = self.ends(lessons, [lesson.ends for lesson in lessons])
        if len(is_end):
            found, groups = (
                self.network.ends(scores.states, ends),
                2 * ends.heads + ends.sides,
            )
            loss += (log_sums(found, groups, 2 * roles.numel())[groups] - found)[
                is_end
            ].sum()
        return loss
