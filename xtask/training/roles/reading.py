"""What the built-in parser made of the sentences, and the vectors of words that are among its weights."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy
import torch
from torch import Tensor

from network import WIDTH, norm
from rounding import from_halves
from spelling import Speller

# A state's numbers are stored as multiples of one over this.
STEPS = 1024


class Word(NamedTuple):
    form: str
    tag: str
    # A root is its own head.
    head: int
    relation: str
    # What its lemma is if it is a verb.
    verb: str


def parses(folder: Path) -> Iterator[list[Word]]:
    words: list[Word] = []
    with (folder / "words.tsv").open(encoding="utf-8", newline="\n") as file:
        for line in file:
            if line == "\n":
                yield words
                words = []
            else:
                form, tag, head, relation, verb = line[:-1].split("\t")
                words.append(Word(form, tag, int(head), relation, verb))


def states(folder: Path) -> Tensor:
    """A row for each word of each sentence."""
    rows = numpy.memmap(folder / "states.bin", dtype="<i2", mode="c")
    return torch.from_numpy(rows).view(-1, WIDTH)


class Meanings:
    """The parser's vectors of words."""

    def __init__(self, parser: Path) -> None:
        pieces = (parser / "pieces.txt").read_text(encoding="utf-8").splitlines()
        self.speller = Speller(pieces)
        packed = msgpack.unpackb((parser / "weights.msgpack").read_bytes())
        both = torch.frombuffer(bytearray(packed["pieces"]), dtype=torch.uint8)
        units = torch.frombuffer(bytearray(packed["pieces.units"]), dtype=torch.float)
        groups = both.view(len(pieces), -1, 16)
        self.pieces = from_halves(
            torch.cat([groups % 16, groups // 16], 2).flatten(1), units
        )

    def of(self, words: list[str]) -> Tensor:
        return norm(bags(self.pieces, [self.speller.rows(word)[0] for word in words]))


def bags(table: Tensor, rows: list[list[int]], mode: str = "sum") -> Tensor:
    starts = torch.tensor([0, *map(len, rows[:-1])]).cumsum(0)
    flat = torch.tensor([row for some in rows for row in some], dtype=torch.long)
    return torch.nn.functional.embedding_bag(flat, table, starts, mode=mode)
