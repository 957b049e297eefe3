"""Writes what is needed of FrameNet to `framenet.pickle`, and its verbs and sentences for the parser to read."""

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
    verbs = "\n".join(unit.verb for unit in release.units)
    (folder / "verbs.txt").write_text(verbs, encoding="utf-8", newline="\n")
    with files.whole(folder / "sentences.txt") as unfinished:
        text = "".join(f"{sentence.text}\n" for sentence in release.sentences)
        unfinished.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
