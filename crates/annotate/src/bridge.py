"""Parses sentences with spaCy and prints them as CoNLL-U.

Arguments: the model, then the versions of spaCy and of the model that the caller expects.
A sentence on standard input is CoNLL-U rows or one line of text, and ends with a blank line.
A second blank line ends a batch, which is answered at once.

The hash of this file is part of the key of every cached parse.
"""

from __future__ import annotations

import importlib
import sys
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any


def batches() -> Iterator[list[list[str]]]:
    """Yields each batch as a list of sentences, and each sentence as its lines."""
    batch: list[list[str]] = []
    lines: list[str] = []
    for raw in sys.stdin.buffer:
        line = raw.decode().rstrip("\n")
        if line:
            lines.append(line)
        elif lines:
            batch.append(lines)
            lines = []
        else:
            yield batch
            batch = []


def document(spacy: Any, nlp: Any, lines: list[str]) -> Any:
    """Makes a document that the parser must treat as one sentence."""
    if "\t" in lines[0]:
        words = [line.split("\t")[1] for line in lines]
        spaces = [True] * len(words)
    else:
        tokens = nlp.tokenizer(lines[0])
        words = [token.text for token in tokens]
        spaces = [bool(token.whitespace_) for token in tokens]
    starts = [index == 0 for index in range(len(words))]
    return spacy.tokens.Doc(nlp.vocab, words=words, spaces=spaces, sent_starts=starts)


def write(doc: Any) -> None:
    """Prints one parsed sentence."""
    if not doc.has_annotation("DEP"):
        sys.exit("this model has no dependency parser")
    rows = []
    for token in doc:
        head = 0 if token.head.i == token.i else token.head.i + 1
        labels = [token.text, token.lemma_, token.pos_, token.tag_, token.morph]
        cells = [token.i + 1, *labels, head, token.dep_, "_", "_"]
        rows.append("\t".join(str(cell) or "_" for cell in cells) + "\n")
    sys.stdout.buffer.write(("".join(rows) + "\n").encode())


def main() -> None:
    """Answers batches until the input ends."""
    model, *expected = sys.argv[1:]
    found = [version("spacy"), version(model)]
    if found != expected:
        sys.exit(f"{sys.executable} loads spaCy and {model} {found}, not {expected}")
    spacy = importlib.import_module("spacy")
    nlp = spacy.load(model, exclude=["ner", "senter"])
    for batch in batches():
        docs = (document(spacy, nlp, lines) for lines in batch)
        try:
            parsed = list(nlp.pipe(docs, batch_size=64))
        except (ValueError, MemoryError):
            # One at a time, so that the first sentence left unanswered is the one at fault.
            for lines in batch:
                write(nlp(document(spacy, nlp, lines)))
                sys.stdout.buffer.flush()
            continue
        for doc in parsed:
            write(doc)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
