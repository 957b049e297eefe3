"""Counts VBD and VBN tokens per word form with NLTK, and prints their total.

Usage: nltk_counts.py FOLDER
"""

import sys
from collections import Counter

import nltk  # type: ignore[import-not-found, import-untyped, unused-ignore]

nltk.data.path.append(sys.argv[1])
counts: Counter[tuple[str, str]] = Counter()
for word, tag in nltk.corpus.reader.TaggedCorpusReader(
    sys.argv[1], r".*\.txt"
).tagged_words():
    if tag and tag[:3] in ("VBD", "VBN"):
        counts[word.lower(), tag[:3]] += 1
print(counts.total())
