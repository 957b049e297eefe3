"""Makes the built-in norms: runs the pipeline `norms`, and packs its tables.

Usage: python3 xtask/lexicons/norms.py [--runs DIR] [--pipeline FILE] [PROGRAM...]

PROGRAM is the command that starts diathesis, by default `cargo xtask`. The layout of
the packed file is described in crates/analysis/src/norms.rs.
"""

from __future__ import annotations

import argparse
import csv
import gzip
import io
import math
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

PACKED = Path(__file__).resolve().parents[2] / "crates/analysis/src/norms/norms.tsv.gz"

TEXT = (
    "Wikipedia, novels of 1890 to 1920, the Federal Reserve's Beige Book, and "
    "speeches of the European Parliament and of presidents of the United States"
)
ALL = "all"
# A verb with fewer tokens has no row.
FEWEST_TOKENS = 10
VALENCIES = 24
# Any verb with an object is on the first side of these, and in so much text a parser's
# errors put most on the second. A bias needs so many tokens and such a share there.
NEED_SECOND_SIDE = {"clause", "conative"}
SIGN = (3, 0.03)

Row = dict[str, str]


def cell(name: str, count: int, total: int, low: str, high: str) -> str:
    """A rate, with its interval rounded outwards."""
    ends = math.floor(1000 * float(low)), min(1000, math.ceil(1000 * float(high)))
    return f"{name} {count} {total} {ends[0]} {ends[1]}"


def lines(table: Callable[[str], list[Row]]) -> list[str]:
    """All lines of the packed file but the first."""
    frequencies, valencies, biases = (
        [{**row, "kind": ALL} for row in table(name)] + table(f"{name}-by-kind")
        for name in ("frequencies", "valencies", "biases")
    )
    counts: Counter[str] = Counter()
    for row in valencies:
        counts[row["valency"]] += int(row["count"])
    commonest = [name for name, _ in counts.most_common(VALENCIES)]
    cells = defaultdict(list)
    for row in valencies:
        if row["valency"] in commonest:
            numbers = int(row["count"]), int(row["n"])
            cells[row["kind"], row["verb"]].append(
                cell(row["valency"], *numbers, row["share_low"], row["share_high"])
            )
    # The whole text comes first, and decides for every kind.
    unsigned = set()
    for row in biases:
        name, first = row["alternation"], int(row["n_first"])
        total = first + int(row["n_second"])
        is_rare = total - first < max(SIGN[0], SIGN[1] * total)
        if row["kind"] == ALL and name in NEED_SECOND_SIDE and is_rare:
            unsigned.add((row["verb"], name))
        if (row["verb"], name) not in unsigned:
            cells[row["kind"], row["verb"]].append(
                cell(name, first, total, row["bias_low"], row["bias_high"])
            )
    kept = [row for row in frequencies if int(row["n"]) >= FEWEST_TOKENS]
    kept.sort(key=lambda row: (row["kind"], -int(row["n"]), row["verb"]))
    kinds = sorted({row["kind"] for row in kept})
    return ["\t".join(["#kinds", *kinds]), "\t".join(["#valencies", *commonest])] + [
        "\t".join(
            [row[name] for name in ("kind", "verb", "n", "documents")]
            + [f"{float(row['per_million']):.2f}", *cells[row["kind"], row["verb"]]]
        )
        for row in kept
    ]


def main() -> None:
    """Writes the packed file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", default="runs")
    parser.add_argument("--pipeline", default="norms")
    parser.add_argument("program", nargs="*", default=["cargo", "xtask"])
    options = parser.parse_args()

    def run(command: str, stage: str, *flags: str) -> str:
        words = [command, stage, options.pipeline, "--runs", options.runs, *flags]
        return subprocess.check_output([*options.program, *words], encoding="utf-8")

    def table(name: str, stage: str = "tables") -> list[Row]:
        text = run("inspect", stage, "--table", name, "--quiet")
        return list(csv.DictReader(io.StringIO(text)))

    run("run-stage", "tables")
    words = sum(int(row["kept"]) for row in table("corpus-sizes", "select/repeats"))
    found = re.search(r"en_core_web_sm[\w. -]*", run("inspect", "annotate", "--about"))
    if not found:
        raise SystemExit("the run was not parsed by en_core_web_sm")
    source = (
        f"#source\t{words / 1e6:.1f} million words of {TEXT}, parsed with spaCy's model "
        f"{found[0].strip()} (--parser fast) and not corrected"
    )
    text = "\n".join([source, *lines(table), ""])
    PACKED.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
