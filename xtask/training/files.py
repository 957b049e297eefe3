"""The sentences of a training folder, which are CoNLL-U."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

UNKNOWN = -1


class Word(NamedTuple):
    form: str
    tag: str
    # A position from 0, or UNKNOWN. A root is its own head.
    head: int
    # With `|` between them where any of several is right.
    relation: str
    # Its row among the teacher's states, or UNKNOWN.
    state: int = UNKNOWN


Sentence = list[Word]


def read(path: Path) -> list[Sentence]:
    def word(cells: list[str]) -> Word:
        head = UNKNOWN if cells[6] == "_" else (int(cells[6]) or int(cells[0])) - 1
        return Word(cells[1], cells[4], head, cells[7])

    blocks = path.read_text(encoding="utf-8").split("\n\n")
    tables = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    sentences = ([word(row) for row in rows if row[0].isdigit()] for rows in tables)
    return [sentence for sentence in sentences if sentence]


def write(path: Path, sentences: Iterable[Sentence]) -> None:
    with whole(path) as unfinished, unfinished.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            for place, (form, tag, head, relation, _) in enumerate(sentence):
                number = {UNKNOWN: "_", place: 0}.get(head, head + 1)
                cells = place + 1, form, "_", "_", tag, "_", number, relation, "_", "_"
                print(*cells, sep="\t", file=file)
            print(file=file)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with whole(path) as unfinished:
        text = "".join(f"{line}\n" for line in lines)
        unfinished.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` once it is complete."""
    unfinished = path.with_name("unfinished")
    yield unfinished
    os.replace(unfinished, path)
