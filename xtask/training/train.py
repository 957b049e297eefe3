"""Trains the English model in a folder that `cargo xtask train` has filled.

The student first learns from the treebanks. In each round it then picks the plain sentences that it is least sure
of, the teacher parses those, and it learns from both. Whatever is finished is kept, so an interrupted run goes on where it stopped.
"""

import argparse
import gc
import time
from itertools import pairwise
from pathlib import Path
from random import Random

import torch

import files
import pretrained
from choosing import Amounts, taught_sentences
from export import export
from files import Sentence
from retyping import varied
from rewording import Reworder
from rounding import from_halves, to_halves
from student import WORDS_A_BATCH, Student, batches

# The share of the full rate before, between and after the passes over the treebanks.
TREEBANK_RATES = [1.0, 1.0, 1.0, 0.85, 0.5]
# The text and the rates of each round.
ROUNDS = [
    (Amounts(700_000, 160_000), [0.8, 0.64, 0.48, 0.32, 0.16, 0.0]),
    (Amounts(3_000_000, 950_000), [1.0, 0.9, 0.65, 0.32, 0.2, 0.0]),
]
# The weight of the teacher's states falls with the rate, from the second of these to the first.
IMITATION = 1.0, 4.0
ENCODER_RATE, OTHER_RATE, WARM_UP = 4e-4, 1.5e-3, 100
BATCHES_A_STEP = 3
# One sentence in so many of the treebanks is never learnt, and shows how the student is doing.
KEPT_BACK = 100
SECONDS_A_SAVE = 120


def agreement(student: Student, sentences: list[Sentence]) -> str:
    found = [student.parse([word.form for word in some]) for some in sentences]
    pairs = [pair for both in zip(found, sentences) for pair in zip(*both)]
    tags = sum(word.tag == right.tag for word, right in pairs) / len(pairs)
    arcs = sum(word[2:4] == right[2:4] for word, right in pairs) / len(pairs)
    return f"{tags:.1%} of tags and {arcs:.1%} of labelled arcs are right"


class Course:
    """The student's passes over its sentences, and how far it has come."""

    def __init__(self, student: Student, path: Path, sample: list[Sentence]) -> None:
        self.student, self.path, self.passes = student, path, 0
        self.learner = torch.nn.ModuleList([student.network, student.imitation])
        groups: dict[bool, list[torch.Tensor]] = {True: [], False: []}
        for name, weights in self.learner.named_parameters():
            if weights is not student.network.pieces:
                groups[".blocks." in name and name.endswith("weight")].append(weights)
        self.dense = [*groups[True], *groups[False]]
        self.of_pieces = torch.optim.SparseAdam([student.network.pieces], ENCODER_RATE)
        self.optimiser = torch.optim.AdamW(
            [{"params": group} for group in groups.values()],
            betas=(0.9, 0.99),
            fused=True,
        )
        self.reached = (0, 0)
        if path.exists():
            saved = torch.load(path)
            self.learner.load_state_dict(saved["learner"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.of_pieces.load_state_dict(saved["of_pieces"])
            self.reached = saved["reached"]
        else:
            forms = [[word.form for word in sentence] for sentence in sample]
            words = [
                student.words([forms[at] for at in some]) for some in batches(forms)
            ]
            pretrained.start(student.network, words)

    def save(self, reached: tuple[int, int]) -> None:
        self.reached = reached
        saved = {
            "learner": self.learner.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "of_pieces": self.of_pieces.state_dict(),
            "reached": reached,
        }
        with files.whole(self.path) as unfinished:
            torch.save(saved, unfinished)

    def learn(
        self, sentences: list[Sentence], rates: tuple[float, float], is_first: bool
    ) -> bool:
        """The next pass. The first of a round warms up. False if an earlier run has finished it."""
        number, self.passes = self.passes, self.passes + 1
        if self.reached[0] > number:
            return False
        random, is_taught = Random(number), len(self.student.states) > 1
        sentences = varied(Reworder(sentences).reworded(sentences, random), random)
        # The tables lose most by rounding, so a pass that ends at rest starts by rounding them, and leaves them alone.
        for table in self.student.network.pieces, self.student.network.marks:
            table.requires_grad_(rates[1] > 0)
            if not table.requires_grad:
                table.copy_(from_halves(*to_halves(table)))
        order = list(batches(sentences))
        random.shuffle(order)
        steps, saved_at = len(order) // BATCHES_A_STEP, time.monotonic()
        for step in range(self.reached[1], steps):
            share = rates[0] + (rates[1] - rates[0]) * step / steps
            imitation = is_taught * (IMITATION[0] * (1 - share) + IMITATION[1] * share)
            share *= min(1, (step + 1) / WARM_UP) if is_first else 1
            groups = self.optimiser.param_groups + self.of_pieces.param_groups
            for group, rate in zip(groups, (ENCODER_RATE, OTHER_RATE, ENCODER_RATE)):
                group["lr"] = rate * share
            random.seed(torch.manual_seed(number * steps + step).initial_seed())
            for batch in order[step::steps]:
                some = [sentences[at] for at in batch]
                loss = self.student.loss(some, random, imitation)
                (loss / (WORDS_A_BATCH * BATCHES_A_STEP)).backward()
            torch.nn.utils.clip_grad_norm_(self.dense, 2.0)
            for optimiser in self.optimiser, self.of_pieces:
                optimiser.step()
                optimiser.zero_grad()
            if time.monotonic() > saved_at + SECONDS_A_SAVE:
                self.save((number, step + 1))
                print(f"Pass {number + 1}: step {step + 1} of {steps}", flush=True)
                saved_at = time.monotonic()
        self.save((number + 1, 0))
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("model", type=Path, help="the folder to write the model to")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    treebanks = files.read(arguments.folder / "treebanks.conllu")
    kept_back = treebanks[::KEPT_BACK]
    student = Student(list(pretrained.vocabulary()), treebanks)
    del treebanks[::KEPT_BACK]
    course = Course(student, arguments.folder / "student.pt", treebanks[::16])

    def learn(passes: list[list[Sentence]], shares: list[float]) -> None:
        # The sentences are millions of objects, among which there is no garbage to look for.
        gc.freeze()
        for number, (sentences, rates) in enumerate(zip(passes, pairwise(shares))):
            if course.learn(sentences, rates, is_first=number == 0):
                figures = agreement(student, kept_back)
                print(f"Pass {course.passes}: {figures}", flush=True)

    learn([treebanks for _ in pairwise(TREEBANK_RATES)], TREEBANK_RATES)
    for number, (amounts, shares) in enumerate(ROUNDS, 1):
        text, folder = (
            arguments.folder / "text.txt",
            arguments.folder / f"round-{number}",
        )
        taught, student.states = taught_sentences(
            text, folder, student, treebanks, amounts
        )
        # The treebanks are well known by now, so their halves take turns. The last pass has both.
        parts = [treebanks[half % 2 :: 2] for half in range(len(shares) - 2)]
        learn([part + taught for part in [*parts, treebanks]], shares)
    export(student, arguments.model)
    print(f"With rounded weights, {agreement(student, kept_back)}")


if __name__ == "__main__":
    main()
