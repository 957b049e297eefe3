"""Fails unless two folders hold the same files.

Each system rounds logarithms and powers in its own way, so fractions may differ by 1e-12. No other byte may.
"""

import math
import re
import sys
from pathlib import Path

FRACTION = re.compile(rb"(-?\d+\.\d+(?:e-?\d+)?)")


def read(folder: Path) -> dict[Path, bytes]:
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder): file.read_bytes() for file in files}


def agree(one: bytes, other: bytes) -> bool:
    ours, theirs = FRACTION.split(one), FRACTION.split(other)
    return ours[::2] == theirs[::2] and all(
        math.isclose(float(left), float(right), rel_tol=1e-12, abs_tol=1e-12)
        for left, right in zip(ours[1::2], theirs[1::2])
    )


def main() -> None:
    one, other = (read(Path(folder)) for folder in sys.argv[1:])
    if not one or one.keys() != other.keys():
        sys.exit(f"The folders are empty, or only one has {one.keys() ^ other.keys()}")
    for name in one:
        for lines in zip(one[name].split(b"\n"), other[name].split(b"\n"), strict=True):
            if not agree(*lines):
                sys.exit(f"{name} differs:\n{lines[0]!r}\n{lines[1]!r}")
    same = sum(one[name] == other[name] for name in one)
    print(f"{len(one)} files agree, {same} of them byte for byte")


if __name__ == "__main__":
    main()
