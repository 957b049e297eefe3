"""From the network's scores to a frame and its roles, with confidences that are fitted to text that was held back.

`crates/parser/src/english/roles/model.rs` must decide the same.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import torch
import torch.nn.functional as functional
from torch import Tensor

from roles.clues import LEFT, RIGHT
from roles.company import KINDS
from roles.framenet import Role
from roles.lessons import Lesson, numbers
from roles.student import HIDDEN, OVERLOOKED, UNANNOTATED_WEIGHT, Student, batches

# A head is looked at if a role is this likely, and the role is given if it is this likely to be right in its frame.
LEAST_CHANCE, LEAST_CONFIDENCE = 0.15, 0.35
RELATIVE_PRONOUNS = "WDT", "WP", "WP$", "WRB"


class Found(NamedTuple):
    start: int
    end: int
    name: str
    # What its confidence is made from, and the chance that it is right if its frame is.
    evidence: list[float]
    confidence: float


class Reading(NamedTuple):
    """All that the network says of a verb. The first four are by choice of unit."""

    lesson: Lesson
    evidence: Tensor
    counts: Tensor
    company: Tensor
    roles: Tensor
    other: Tensor
    # Each head's last words on the left and on the right, with their log probabilities.
    ends: Callable[[int], list[list[tuple[int, float]]]]


@torch.no_grad()
def readings(student: Student, lessons: list[Lesson]) -> Iterator[Reading]:
    """Of the verbs that have a unit."""
    student.eval()
    for some in batches([lesson for lesson in lessons if lesson.units]):
        batch = student.batch(some, [lesson.units for lesson in some])
        scores = student.network(batch)
        for number, lesson in enumerate(some):

            @torch.no_grad()
            def ends(
                head: int,
                lesson: Lesson = lesson,
                states: Tensor = scores.states[number],
            ) -> list[list[tuple[int, float]]]:
                rows = [
                    [head, side, last, 0, *clues]
                    for side in (LEFT, RIGHT)
                    for last, clues in student.data.ends(
                        lesson.verb, int(lesson.heads[head]), side
                    )
                ]
                given, lasts, _ = student.ends([lesson], [numbers(rows)])
                found = student.network.ends(states, given)
                sides = (given.sides == side for side in (0, 1))
                return [
                    list(zip(lasts[side].tolist(), found[side].log_softmax(0).tolist()))
                    for side in sides
                ]

            own = batch.choosers == number
            counts = torch.tensor([student.counts.of(unit) for unit, _ in lesson.units])
            yield Reading(
                lesson,
                scores.evidence[own],
                counts,
                student.company.fits(lesson),
                scores.roles[own],
                scores.other[number],
                ends,
            )


def frames_of(student: Student, lesson: Lesson) -> list[str]:
    return [student.data.units[unit].frame for unit, _ in lesson.units]


def right_choice(student: Student, lesson: Lesson) -> int | None:
    frames = frames_of(student, lesson)
    frame = (
        None if lesson.verb.unit is None else student.data.units[lesson.verb.unit].frame
    )
    return frames.index(frame) if frame in frames else None


def fitted(start: Tensor, loss: Callable[[Tensor], Tensor]) -> Tensor:
    """The numbers near `start` that lose least."""
    weights = start.detach().clone().requires_grad_()
    optimiser = torch.optim.LBFGS(
        [weights], max_iter=100, line_search_fn="strong_wolfe"
    )

    def step() -> Tensor:
        optimiser.zero_grad()
        total = loss(weights) + (weights - start.detach()).square().sum()
        total.backward()
        return total

    optimiser.step(step)
    return weights.detach()


class Judge(NamedTuple):
    """Weighs the evidence for frames and roles. The network is too sure of what it has learnt, so this is fitted apart."""

    student: Student
    of_frames: Tensor
    of_roles: Tensor

    @classmethod
    def fit(cls, student: Student, held_back: list[Lesson]) -> tuple[Tensor, Tensor]:
        """The weights for frames and for roles."""
        found = list(readings(student, held_back))
        evidence = torch.nn.utils.rnn.pad_sequence(
            [cls.evidence(it) for it in found], batch_first=True
        )
        is_choice = evidence.any(-1)
        choices = [right_choice(student, it.lesson) for it in found]
        is_right = torch.tensor([-1 if it is None else 1 + it for it in choices])[
            :, None
        ] == torch.arange(evidence.shape[1])
        annotated, passed_over = (
            is_right.any(1),
            torch.tensor([it.lesson.verb.unit is None for it in found]),
        )

        def frame_loss(weights: Tensor) -> Tensor:
            scores = (evidence @ weights).masked_fill(~is_choice, -1e4)
            shown, hidden = (
                scores.log_softmax(1),
                scores.masked_fill(is_right, -1e4).log_softmax(1),
            )
            other = shown[passed_over, 0].exp()
            unannotated = (other + OVERLOOKED * (1 - other)).log().sum()
            return (
                -(1 - HIDDEN) * shown[is_right].sum()
                - HIDDEN * hidden[annotated, 0].sum()
                - UNANNOTATED_WEIGHT * unannotated
            )

        start = torch.cat(
            [student.weights, student.priors, torch.ones(KINDS + 1), student.others[1:]]
        )
        plain = cls(
            student, fitted(start, frame_loss), torch.tensor([1.0, 1.0, 0.0, 0.0, 0.0])
        )
        rows = [
            [*role.evidence, role[:3] in reading.lesson.verb.roles]
            for reading, choice in zip(found, choices)
            if choice is not None
            for role in plain.roles(reading, choice, least=0)
        ]
        given, right = torch.tensor(rows).split([5, 1], 1)
        return plain.of_frames, fitted(
            plain.of_roles,
            lambda weights: functional.binary_cross_entropy_with_logits(
                given @ weights, right[:, 0], reduction="sum"
            ),
        )

    @staticmethod
    def evidence(reading: Reading) -> Tensor:
        """A row for `other`, and one for each choice."""
        choices = functional.pad(
            torch.cat([reading.evidence, reading.counts, reading.company], 1),
            (0, 2, 1, 0),
        )
        choices[0, -2:] = torch.tensor([float(reading.other), 1])
        return choices

    def frame(
        self, reading: Reading, hidden: int | None = None
    ) -> tuple[int | None, float]:
        """The best choice, or None for `other`, and its chance."""
        scores = self.evidence(reading) @ self.of_frames
        if hidden is not None:
            scores[1 + hidden] = -1e4
        chance, best = scores.softmax(0).max(0)
        return int(best) - 1 if best else None, float(chance)

    def roles(
        self, reading: Reading, choice: int, least: float = LEAST_CONFIDENCE
    ) -> list[Found]:
        """The surest heads go first, and each takes the best span that is still free."""
        lesson, tree = reading.lesson, reading.lesson.verb.tree
        frame: list[Role] = self.student.data.frames[
            frames_of(self.student, lesson)[choice]
        ].roles
        chances, best = reading.roles[choice, :, 1:].exp().max(1)
        taken, filled, found = {lesson.verb.at}, set(), []
        for head in chances.argsort(descending=True, stable=True).tolist():
            at, chance, role = int(lesson.heads[head]), chances[head], frame[best[head]]
            if chance < LEAST_CHANCE or at in taken:
                continue
            ends = []
            for side in reading.ends(head):
                free = next(
                    (number for number, (last, _) in enumerate(side) if last in taken),
                    len(side),
                )
                ends.append(max(side[:free], key=lambda end: end[1]))
            (start, left), (last, right) = ends
            is_core = role.kind.startswith("Core")
            is_relative = any(
                word.tag in RELATIVE_PRONOUNS
                for word in tree.words[start : last + 1][:2]
            )
            filling = role.name, is_relative
            odds = float(chance.logit(1e-3))
            span = float(torch.tensor(left + right).exp().logit(1e-3))
            evidence = [odds, left + right, span, is_core and filling in filled, 1.0]
            confidence = float((torch.tensor(evidence) @ self.of_roles).sigmoid())
            if confidence >= least:
                taken.update(range(start, last + 1))
                filled.add(filling)
                found.append(Found(start, last + 1, role.name, evidence, confidence))
        return sorted(found)
