"""Measures some frames of FrameNet from the definitions, with none of diathesis's code.

Its output is fixtures/reference/uniformity.csv.

Usage: uniformity.py FRAMENET_FOLDER FRAME...
"""

import math
import sys
import xml.etree.ElementTree as ElementTree
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations
from pathlib import Path

NS = "{http://framenet.icsi.berkeley.edu}"
FUNCTIONS = {"Ext": "SUBJ", "Obj": "COMP", "Dep": "COMP", "-": "-"}

# A role, its function, its phrase type, and whether it lies on the verb.
Element = tuple[str, str, str, bool]


def labels(annotation: ElementTree.Element, name: str) -> list[tuple[int, int, str]]:
    return [
        (int(label.attrib["start"]), int(label.attrib["end"]), label.attrib["name"])
        for layer in annotation.iterfind(f"{NS}layer[@name='{name}'][@rank='1']")
        for label in layer.iterfind(f"{NS}label[@start][@end]")
    ]


def instances(unit: Path) -> Iterator[list[Element]]:
    for sentence in ElementTree.parse(unit).iter(f"{NS}sentence"):
        size = len(sentence.findtext(f"{NS}text", ""))
        for found in sentence.iterfind(f"{NS}annotationSet[@status!='UNANN']"):
            target, roles = labels(found, "Target"), set(labels(found, "FE"))
            functions = {(a, b): name for a, b, name in labels(found, "GF")}
            types = {(a, b): name for a, b, name in labels(found, "PT")}
            if target and roles and all(a <= b < size for a, b, _ in [*target, *roles]):
                yield [
                    (
                        role,
                        functions.get((a, b), "-"),
                        types.get((a, b), "-"),
                        any(a <= d and c <= b for c, d, _ in target),
                    )
                    for a, b, role in roles
                ]


def uniformity(vectors: list[Counter[Hashable]]) -> list[float]:
    cosines, weights = [], []
    for first, second in combinations(vectors, 2):
        weights.append(math.hypot(*first.values()) * math.hypot(*second.values()))
        cosines.append(sum(first[key] * second[key] for key in first) / weights[-1])
    weighted = sum(cosine * weight for cosine, weight in zip(cosines, weights))
    return [sum(cosines) / len(cosines), weighted / sum(weights)]


def measure(release: Path, name: str) -> str:
    frame = ElementTree.parse(release / "frame" / f"{name}.xml").getroot()
    verbs = defaultdict(list)
    for unit in frame.iterfind(f"{NS}lexUnit[@POS='V']"):
        path = release / "lu" / f"lu{unit.get('ID')}.xml"
        for instance in instances(path) if path.exists() else []:
            verbs[unit.get("name")].append(instance)
    every = [instance for verb in verbs.values() for instance in verb]
    having = Counter(role for instance in every for role in {e[0] for e in instance})
    arguments = {
        role.attrib["name"]
        for role in frame.iterfind(f"{NS}FE")
        if role.get("coreType") in ("Core", "Core-Unexpressed")
        and having[role.attrib["name"]] / len(every) >= 0.01
    }

    def core(instance: list[Element]) -> Hashable:
        return frozenset(
            (role, FUNCTIONS.get(function, "MOD"))
            for role, function, _, on_verb in instance
            if role in arguments and not (function == "-" and on_verb)
        )

    def fine(instance: list[Element]) -> Hashable:
        return tuple(sorted(element[:3] for element in instance))

    figures = []
    for pattern in (core, fine):
        figures += uniformity([Counter(map(pattern, verb)) for verb in verbs.values()])
    # A frame's confusability is the entropy of a span's role, given its function.
    joint = Counter(element[:2] for instance in every for element in instance)
    alone = Counter(element[1] for instance in every for element in instance)
    bits = sum(n * math.log2(alone[function] / n) for (_, function), n in joint.items())
    figures.append(bits / joint.total())
    return f"{name},{len(verbs)},{len(every)}," + ",".join(f"{x:.7f}" for x in figures)


if __name__ == "__main__":
    print("frame,verbs,sentences,nu,wu,fine_nu,fine_wu,confusability")
    for frame_name in sys.argv[2:]:
        print(measure(Path(sys.argv[1]), frame_name))
