"""Has the teacher parse the plain sentences from which the student has most to learn."""

from collections import Counter
from itertools import count
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

import files
from files import Sentence
from student import Student
from teacher import Teacher
from universal import universal

SENTENCES_A_FILE, SENTENCES_TO_WATCH = 2_000, 100
CORE = "obj iobj xcomp ccomp compound:prt obl:unmarked nsubj nsubj:pass".split()


class Amounts(NamedTuple):
    """The student reads so many words, and the teacher, which is ten times as slow, so many of those."""

    read: int
    taught: int


def indirect_shares(treebanks: list[Sentence]) -> dict[str, float]:
    """For each form of a verb that has been seen with an indirect object, how often it has one."""
    forms = Counter(word.form.lower() for sentence in treebanks for word in sentence)
    having = Counter(
        sentence[word.head].form.lower()
        for sentence in treebanks
        for word in sentence
        if word.relation == "iobj"
    )
    return {form: count / forms[form] for form, count in having.items()}


def first_words(lines: list[str], most: int) -> list[str]:
    ends = torch.tensor([len(line.split()) for line in lines]).cumsum(0)
    return lines[: int((ends <= most).sum())]


def hardest(
    lines: list[str], student: Student, shares: dict[str, float], amounts: Amounts
) -> list[str]:
    """Verbs of giving and telling are rare in the treebanks, so their sentences get more than their share."""
    giving = {form for form, share in shares.items() if share >= 0.04}
    lines = [
        line
        for number, line in enumerate(lines)
        if number % 2 == 0 or not giving.isdisjoint(line.lower().split())
    ]
    lines = first_words(lines, amounts.read)
    core = [student.relations.index(relation) for relation in CORE]
    verbs = [number for number, tag in enumerate(student.tags) if tag.startswith("VB")]
    doubts = [0.0] * len(lines)
    for number, tags, heads, relations in student.chances(
        [line.split() for line in lines]
    ):
        of_arcs = 1 - heads.amax(1) * relations.amax(1)
        of_arcs *= relations[:, core].sum(1).sqrt()
        is_verb = tags[:, verbs].sum(1)
        doubt = of_arcs + 2 * is_verb * (1 - is_verb) + 0.5 * relations[:, core[1]]
        doubts[number] = float(doubt.sum()) / (len(doubt) + 5)
    order = sorted(range(len(lines)), key=lambda number: -doubts[number])
    return first_words([lines[number] for number in order], amounts.taught)


def taught_sentences(
    text: Path,
    folder: Path,
    student: Student,
    treebanks: list[Sentence],
    amounts: Amounts,
) -> tuple[list[Sentence], Tensor]:
    """The teacher's trees, and its states in standard units. They are kept in the folder."""
    shares, chosen = indirect_shares(treebanks), folder / "chosen.txt"
    if not chosen.exists():
        folder.mkdir(exist_ok=True)
        lines = text.read_text(encoding="utf-8").splitlines()
        files.write_lines(chosen, hardest(lines, student, shares, amounts))
    lines = chosen.read_text(encoding="utf-8").splitlines()
    teacher, sentences, parts = None, [], []
    for start in range(0, len(lines), SENTENCES_A_FILE):
        path = folder / f"{start:06}.conllu"
        if not path.exists():
            print(f"The teacher parses sentence {start} of {len(lines)}", flush=True)
            teacher = teacher or Teacher(lines[:SENTENCES_TO_WATCH])
            trees, states = teacher.parse(lines[start : start + SENTENCES_A_FILE])
            torch.save(states, path.with_suffix(".pt"))
            files.write(path, trees)
        sentences += files.read(path)
        parts.append(torch.load(path.with_suffix(".pt")))
    deviation, mean = torch.std_mean(parts[0].float(), 0)
    takes_indirect, rows = set(shares), count()
    return [
        [word._replace(state=next(rows)) for word in universal(some, takes_indirect)]
        for some in sentences
    ], torch.cat([((part - mean) / deviation).half() for part in parts])
