"""Writes the student as the files that the parser builds in, with its answers for the parser's test."""

from pathlib import Path

import msgpack
import torch
import torch.nn.functional as functional
from torch import Tensor

from roles.answers import Judge, frames_of, readings
from roles.company import KINDS
from roles.framenet import CHECK
from roles.network import END_SHARE, TOPIC_SHARE
from network import WIDTH as WORD
from rounding import from_halves, packed_halves, to_bytes, to_halves


def in_two_rows(vectors: Tensor) -> Tensor:
    """After each vector comes what four bits a number leave of it."""
    rest = vectors - from_halves(*to_halves(vectors))
    return torch.stack([vectors, rest], 1).flatten(0, 1)


def answers(judge: Judge) -> list[str]:
    """A line for each verb that has a unit."""
    lessons = [
        it for it in judge.student.data.lessons if it.verb.sentence.part == CHECK
    ]
    lines = []
    for reading in readings(judge.student, lessons):
        verb, (choice, chance) = reading.lesson.verb, judge.frame(reading)
        frame = (
            "other"
            if choice is None
            else frames_of(judge.student, reading.lesson)[choice]
        )
        cells = [
            " ".join(word.form for word in verb.tree.words),
            str(verb.at),
            verb.lemma,
            f"{frame} {chance:.3f}",
        ]
        for role in [] if choice is None else judge.roles(reading, choice):
            cells.append(
                f"{role.name} {role.start} {role.end} {chance * role.confidence:.3f}"
            )
        lines.append("\t".join(cells))
    return sorted(lines)


@torch.no_grad()
def export(judge: Judge, folder: Path) -> None:
    """The student is left with the rounded weights of its layers, its clues and the frames' company."""
    student, data = judge.student, judge.student.data
    network, labels = student.network, student.network.labels
    fit, filled, ties, priors, company, other, other_bias = judge.of_frames.split(
        [1, 1, 5, len(student.priors), KINDS, 1, 1]
    )
    units = [
        (lemma, unit)
        for lemma, some in sorted(data.lexicon.items())
        for unit in sorted(some, key=lambda unit: len(data.others(unit)))
    ]
    numbers = [unit for _, unit in units]
    weights = torch.cat([filled, other_bias, ties, judge.of_roles])
    tensors = {
        "priors": torch.tensor([student.counts.of(unit) for unit in numbers]) @ priors,
        "company.means": student.company.means,
        "judge": functional.pad(weights, (0, 32 - len(weights))),
    }
    vectors = {
        "units": fit * labels.units(torch.tensor(numbers)),
        "roles": labels.of_roles(torch.arange(len(labels.of_roles.parts))),
        "other": other * network.other[None],
    }
    for name, some in vectors.items():
        tensors |= packed_halves(name, *to_halves(in_two_rows(some)))
    usual = student.company.vectors * company[:, None]
    integers, sizes = to_halves(usual.flatten(0, 1))
    student.company.vectors = (
        from_halves(integers, sizes).view_as(usual) / company[:, None]
    )
    tensors |= packed_halves("company", integers, sizes)

    # The Rust code is given its inputs at full size.
    shares = {
        "left.weight": END_SHARE,
        "right.weight": END_SHARE,
        "left.bias": END_SHARE,
        "right.bias": END_SHARE,
    }
    topic = torch.cat([torch.ones(2 * WORD), torch.full([WORD], TOPIC_SHARE)])
    for name, weights in network.state_dict().items():
        share = topic if name == "context.weight" else shares.get(name, 1)
        if name.endswith("clues"):
            integers, sizes = to_halves(weights[1:])
            weights[1:] = from_halves(integers, sizes)
            tensors |= packed_halves(name, integers, sizes)
        elif name.endswith("weight"):
            integers, sizes = to_bytes(weights * share)
            weights.copy_(integers * sizes[:, None] / share)
            tensors |= {name: integers.to(torch.int8), f"{name}.units": sizes}
        elif not name.startswith(("labels", "other")):
            tensors[name] = weights * share
    folder.mkdir(parents=True, exist_ok=True)
    packed = {name: tensor.numpy().tobytes() for name, tensor in tensors.items()}
    (folder / "weights.msgpack").write_bytes(msgpack.packb(packed))

    lists = {
        "frames.tsv": [
            "\t".join(
                [
                    name,
                    *(
                        "*" * role.kind.startswith("Core") + role.name
                        for role in frame.roles
                    ),
                ]
            )
            for name, frame in data.frames.items()
        ],
        "units.tsv": [
            f"{lemma}\t{data.units[unit].frame}\t{' '.join(data.others(unit))}".rstrip()
            for lemma, unit in units
        ],
        "clues.txt": list(data.clues),
        "end-clues.txt": list(data.end_clues),
        "answers.tsv": answers(judge),
    }
    for name, lines in lists.items():
        text = "".join(f"{line}\n" for line in lines)
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
