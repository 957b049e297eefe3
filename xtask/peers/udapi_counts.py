"""Counts tokens, passives and objects per verb with udapi, and prints the total with Voice=Pass.

Usage: udapi_counts.py FOLDER
"""

import sys
from collections import Counter
from pathlib import Path

import udapi  # type: ignore[import-not-found, import-untyped, unused-ignore]

counts: Counter[tuple[str, str]] = Counter()
for path in sorted(Path(sys.argv[1]).rglob("*.conllu")):
    for node in udapi.Document(str(path)).nodes:
        if node.upos == "VERB":
            counts[node.lemma, "n"] += 1
            counts[node.lemma, "passive"] += node.feats["Voice"] == "Pass"
            counts[node.lemma, "object"] += any(
                c.udeprel in ("obj", "iobj") for c in node.children
            )
print(sum(n for (_, kind), n in counts.items() if kind == "passive"))
