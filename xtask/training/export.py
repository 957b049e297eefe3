"""Writes the student as the files that the parser builds in, with its answers for the parser's test."""

from pathlib import Path

import msgpack
import torch

import files
from network import frequencies
from rounding import from_halves, packed_halves, to_bytes, to_halves
from student import Student

TABLES = "pieces", "places", "marks"


@torch.no_grad()
def export(student: Student, folder: Path) -> None:
    """The student is left with the rounded weights."""
    tensors = {"turn": torch.stack([frequencies().cos(), frequencies().sin()])}
    for name, weights in student.network.state_dict().items():
        if name in TABLES:
            integers, units = to_halves(weights)
            weights.copy_(from_halves(integers, units))
            tensors |= packed_halves(name, integers, units)
        elif name.endswith("weight"):
            integers, units = to_bytes(weights)
            weights.copy_(integers * units[:, None])
            tensors |= {name: integers.to(torch.int8), f"{name}.units": units}
        else:
            tensors[name] = weights
    folder.mkdir(parents=True, exist_ok=True)
    packed = {name: tensor.numpy().tobytes() for name, tensor in tensors.items()}
    (folder / "weights.msgpack").write_bytes(msgpack.packb(packed))

    text = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8")
    parses = [student.parse(line.split()) for line in text.splitlines()]
    lists = {
        "pieces.txt": student.pieces,
        "tags.txt": student.tags,
        "relations.txt": student.relations,
        "answers.tsv": [
            "".join("{}\t{}\t{}\t{}\n".format(*word) for word in parse)
            for parse in parses
        ],
    }
    for name, lines in lists.items():
        files.write_lines(folder / name, lines)
