"""Counts tokens with an aux:pass per verb with treesearch-ud, and prints their total.

Usage: treesearch_counts.py FOLDER
"""

import sys
from collections import Counter

import treesearch  # type: ignore[import-not-found, import-untyped, unused-ignore]

query = treesearch.compile_query('MATCH { V [upos="VERB"]; A []; V -[aux:pass]-> A; }')
matches = treesearch.search(f"{sys.argv[1]}/*/*.conllu", query)
counts: Counter[str] = Counter(tree.word(match["V"]).lemma for tree, match in matches)
print(counts.total())
