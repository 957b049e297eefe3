"""Writes what is needed of FrameNet to `framenet.pickle`, and its verbs and sentences for the parser to read.

The parser may learn from `examples.txt`, and not from `split.txt`.
"""

import argparse
import pickle
from pathlib import Path

import files
from roles import framenet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framenet", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    release, folder = framenet.read(arguments.framenet), arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "framenet.pickle").write_bytes(pickle.dumps(release))
    lists = {
        "verbs.txt": [unit.verb for unit in release.units],
        "split.txt": framenet.split_texts(arguments.framenet),
        "examples.txt": [
            it.text for it in release.sentences if it.part == framenet.EXAMPLE
        ],
        "sentences.txt": [it.text for it in release.sentences],
    }
    for name, lines in lists.items():
        files.write_lines(folder / name, lines)


if __name__ == "__main__":
    main()
