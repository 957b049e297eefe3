"""The passes over the lessons. They are saved as they go, so an interrupted run goes on where it stopped."""

import time
from collections import Counter
from pathlib import Path
from random import Random

import torch

import files
from roles.framenet import RUNNING
from roles.lessons import Lesson
from roles.student import VERBS_A_BATCH, Student, batches

RATE, TABLE_RATE, WARM_UP = 2e-3, 4e-3, 150
DECAY, TABLE_DECAY = 0.1, 0.15
# A pass has running text this often, and about so many examples of a unit at most.
REPEATS, MOST_EXAMPLES = 2, 24
SECONDS_A_SAVE = 120


def steps(lessons: list[Lesson], random: Random) -> list[list[list[Lesson]]]:
    """The batches of each step of a pass."""
    counts = Counter(lesson.verb.unit for lesson in lessons)
    chosen = []
    for lesson in lessons:
        if lesson.verb.sentence.part == RUNNING:
            chosen += [lesson] * (1 if lesson.verb.unit is None else REPEATS)
        elif random.random() * counts[lesson.verb.unit] < MOST_EXAMPLES:
            chosen.append(lesson)
    random.shuffle(chosen)
    order = list(batches(chosen))
    random.shuffle(order)
    found: list[list[list[Lesson]]] = [[]]
    for batch in order:
        if sum(map(len, found[-1])) > VERBS_A_BATCH / 2:
            found.append([])
        found[-1].append(batch)
    return found


class Course:
    def __init__(self, student: Student, path: Path) -> None:
        self.student, self.path, self.passes, self.reached = student, path, 0, (0, 0)
        groups: list[list[torch.Tensor]] = [[], [], []]
        for name, weights in student.named_parameters():
            is_matrix = name.endswith((".weight", "meaning"))
            groups[
                0 if is_matrix else 1 if name.endswith(("clues", "table")) else 2
            ].append(weights)
        self.optimiser = torch.optim.AdamW(
            [
                {"params": group, "weight_decay": decay}
                for group, decay in zip(groups, (DECAY, TABLE_DECAY, 0))
            ],
            betas=(0.9, 0.995),
            eps=1e-6,
            fused=True,
        )
        if path.exists():
            saved = torch.load(path)
            student.load_state_dict(saved["student"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.reached = saved["reached"]

    def save(self, reached: tuple[int, int]) -> None:
        self.reached = reached
        saved = {
            "student": self.student.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "reached": reached,
        }
        with files.whole(self.path) as unfinished:
            torch.save(saved, unfinished)

    def learn(self, lessons: list[Lesson], rates: tuple[float, float]) -> bool:
        """The next pass, between two shares of the full rate. False if an earlier run has finished it."""
        number, self.passes = self.passes, self.passes + 1
        if self.reached[0] > number:
            return False
        order, saved_at = steps(lessons, Random(number)), time.monotonic()
        for step in range(self.reached[1], len(order)):
            share = rates[0] + (rates[1] - rates[0]) * step / len(order)
            share *= 1 if number else min(1, (step + 1) / WARM_UP)
            for group, rate in zip(
                self.optimiser.param_groups, (RATE, TABLE_RATE, RATE)
            ):
                group["lr"] = rate * share
            torch.manual_seed(number * len(lessons) + step)
            for batch in order[step]:
                (self.student.loss(batch) / VERBS_A_BATCH).backward()
            self.optimiser.step()
            self.optimiser.zero_grad()
            if time.monotonic() > saved_at + SECONDS_A_SAVE:
                self.save((number, step + 1))
                saved_at = time.monotonic()
        self.save((number + 1, 0))
        return True
