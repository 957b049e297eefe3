"""Trains the English model in a folder that `cargo xtask train` has filled.

The student first learns from the treebanks. It then picks the plain sentences that it is least sure of, the teacher
parses those, and it learns from both. Whatever is finished is kept, so an interrupted run goes on where it stopped.
"""

import argparse
import time
from pathlib import Path
from random import Random

import torch

import files
import pretrained
from export import export
from files import Sentence
from retyping import varied
from student import WORDS_A_BATCH, Student, batches
from teacher import taught_sentences

# For each pass over the sentences, the share of the full rate at which it starts and ends.
TREEBANK_PASSES = [(1.0, 1.0), (1.0, 1.0), (1.0, 0.85), (0.85, 0.5)]
MIXED_PASSES = [(0.8, 0.64), (0.64, 0.48), (0.48, 0.32), (0.32, 0.16), (0.16, 0.0)]
ENCODER_RATE, OTHER_RATE, WARM_UP = 4e-4, 1.5e-3, 100
BATCHES_A_STEP = 3
# One sentence in so many of the treebanks is never learnt, and shows how the student is doing.
KEPT_BACK = 100
SECONDS_A_SAVE = 120


def agreement(student: Student, sentences: list[Sentence]) -> str:
    found = [student.parse([word.form for word in some]) for some in sentences]
    pairs = [pair for both in zip(found, sentences) for pair in zip(*both)]
    tags = sum(word.tag == right.tag for word, right in pairs) / len(pairs)
    arcs = sum(word[2:] == right[2:] for word, right in pairs) / len(pairs)
    return f"{tags:.1%} of tags and {arcs:.1%} of labelled arcs are right"


class Course:
    """The student's passes over its sentences, and how far it has come."""

    def __init__(self, student: Student, path: Path, sample: list[Sentence]) -> None:
        self.student, self.path, self.passes = student, path, 0
        groups: dict[bool, list[torch.Tensor]] = {True: [], False: []}
        for name, weights in student.network.named_parameters():
            groups[name.startswith("blocks") and name.endswith("weight")].append(
                weights
            )
        self.optimiser = torch.optim.AdamW(
            [{"params": group} for group in groups.values()],
            betas=(0.9, 0.99),
            fused=True,
        )
        self.reached = (0, 0)
        if path.exists():
            saved = torch.load(path)
            student.network.load_state_dict(saved["network"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.reached = saved["reached"]
        else:
            forms = [[word.form for word in sentence] for sentence in sample]
            words = [
                student.words([forms[at] for at in some]) for some in batches(forms)
            ]
            pretrained.start(student.network, words)

    def save(self, reached: tuple[int, int]) -> None:
        self.reached = reached
        network, optimiser = (
            self.student.network.state_dict(),
            self.optimiser.state_dict(),
        )
        with files.whole(self.path) as unfinished:
            torch.save(
                {"network": network, "optimiser": optimiser, "reached": reached},
                unfinished,
            )

    def learn(self, sentences: list[Sentence], rates: tuple[float, float]) -> bool:
        """The next pass. False if an earlier run has finished it."""
        number, self.passes = self.passes, self.passes + 1
        if self.reached[0] > number:
            return False
        random = Random(number)
        sentences = varied(sentences, random)
        order = list(batches(sentences))
        random.shuffle(order)
        steps, saved_at = len(order) // BATCHES_A_STEP, time.monotonic()
        for step in range(self.reached[1], steps):
            share = rates[0] + (rates[1] - rates[0]) * step / steps
            share *= 1 if number else min(1, (step + 1) / WARM_UP)
            for group, rate in zip(
                self.optimiser.param_groups, (ENCODER_RATE, OTHER_RATE)
            ):
                group["lr"] = rate * share
            random.seed(torch.manual_seed(number * steps + step).initial_seed())
            for batch in order[step::steps]:
                loss = self.student.loss([sentences[at] for at in batch], random)
                (loss / (WORDS_A_BATCH * BATCHES_A_STEP)).backward()
            torch.nn.utils.clip_grad_norm_(self.student.network.parameters(), 2.0)
            self.optimiser.step()
            self.optimiser.zero_grad()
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

    def learn(sentences: list[Sentence], rates: tuple[float, float]) -> None:
        if course.learn(sentences, rates):
            print(f"Pass {course.passes}: {agreement(student, kept_back)}", flush=True)

    for rates in TREEBANK_PASSES:
        learn(treebanks, rates)
    taught = taught_sentences(arguments.folder, student, treebanks)
    # The treebanks are well known by now, so their halves take turns.
    for number, rates in enumerate(MIXED_PASSES):
        learn(treebanks[number % 2 :: 2] + taught, rates)
    export(student, arguments.model)
    print(f"With rounded weights, {agreement(student, kept_back)}")


if __name__ == "__main__":
    main()
