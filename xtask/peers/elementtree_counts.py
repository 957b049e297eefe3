"""Counts FrameNet's verb instances with ElementTree, and prints the total that `frames` shows.

That total covers verbs with 5 instances or more, in frames with 2 such verbs.

Usage: elementtree_counts.py FRAMENET_FOLDER
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

NS = "{http://framenet.icsi.berkeley.edu}"


def spans(annotation: ElementTree.Element, name: str) -> list[tuple[int, int]]:
    """The overt labels of the first-rank layer with this name."""
    return [
        (int(label.attrib["start"]), int(label.attrib["end"]))
        for layer in annotation
        if layer.get("name") == name and layer.get("rank", "1") == "1"
        for label in layer
        if "start" in label.attrib and "end" in label.attrib
    ]


def is_instance(annotation: ElementTree.Element, text: str) -> bool:
    """Whether an annotation set has a target and an overt element, all inside the text."""
    if annotation.get("status") == "UNANN":
        return False
    target, elements = spans(annotation, "Target"), spans(annotation, "FE")
    inside = all(0 <= start <= end < len(text) for start, end in target + elements)
    return bool(target) and bool(elements) and inside


frames: defaultdict[str, Counter[str]] = defaultdict(Counter)
for path in Path(sys.argv[1], "lu").glob("*.xml"):
    unit = ElementTree.parse(path).getroot()
    if unit.get("POS") == "V":
        for sentence in unit.iter(f"{NS}sentence"):
            words = sentence.findtext(f"{NS}text", "")
            found = sum(
                is_instance(one, words) for one in sentence.iter(f"{NS}annotationSet")
            )
            frames[unit.attrib["frame"]][unit.attrib["name"]] += found
kept = ([n for n in verbs.values() if n >= 5] for verbs in frames.values())
print(sum(sum(counts) for counts in kept if len(counts) >= 2))
