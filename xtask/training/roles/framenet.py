"""Reads FrameNet's frames, verbs and annotated sentences.

No sentence of a document in `split.tsv` is learnt, wherever else in the release it stands.
"""

import csv
import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

SPACE = "{http://framenet.icsi.berkeley.edu}"
# These are no verb tokens in the product.
LEFT_OUT = "can could may might must shall should will would".split() + ["there be"]
# The parts of the data. The examples in definitions mark only some of their roles.
DEFINITION, EXAMPLE, RUNNING = "definition", "example", "running"
# These are never learnt. The sentences to check are those of the test of the Rust code.
DEVELOPMENT, CHECK = "dev", "check"
# One text that stands in another is the same sentence if it has so many letters.
LEAST_LETTERS = 26


class Role(NamedTuple):
    name: str
    kind: str
    definition: str


class Frame(NamedTuple):
    definition: str
    roles: list[Role]
    # The frames that it comes from, and the roles of theirs that each of its own stands for.
    parents: list[str]
    role_parents: dict[str, list[tuple[str, str]]]


class Unit(NamedTuple):
    """A verb in one frame, with the words that must go with it, as in *give up*."""

    frame: str
    verb: str
    others: tuple[str, ...]
    definition: str


class Annotation(NamedTuple):
    """Offsets are in characters."""

    unit: int
    start: int
    roles: list[tuple[int, int, str]]


@dataclass
class Sentence:
    text: str
    part: str
    document: str = ""
    annotations: list[Annotation] = field(default_factory=list)
    # Where the targets of every part of speech start.
    targets: set[int] = field(default_factory=set)


class Release(NamedTuple):
    frames: dict[str, Frame]
    units: list[Unit]
    sentences: list[Sentence]


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def runs(text: str) -> Iterator[str]:
    starts = range(len(text) - LEAST_LETTERS + 1)
    return (text[start : start + LEAST_LETTERS] for start in starts)


class HeldOut:
    """The sentences of the split. The files of lexical units cut some of them shorter or longer."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.whole = set(map(letters, texts))
        self.by_run = defaultdict(list)
        for text in self.whole:
            for run in runs(text):
                self.by_run[run].append(text)

    def __contains__(self, text: str) -> bool:
        text = letters(text)
        alike = (it for run in runs(text) for it in self.by_run.get(run, ()))
        return text in self.whole or any(it in text or text in it for it in alike)


def plain(markup: str) -> str:
    """A definition without its examples."""
    return re.sub("<[^>]*>|^(COD|FN):", " ", markup.split("<ex>")[0])


def spans(annotation: Element, layer: str) -> list[tuple[int, int, str]]:
    path = f"{SPACE}layer[@name='{layer}'][@rank='1']/{SPACE}label[@start]"
    found = (label.attrib for label in annotation.findall(path))
    return sorted((int(it["start"]), int(it["end"]) + 1, it["name"]) for it in found)


def is_verb(name: str) -> bool:
    return name.endswith(".v") and name[:-2] not in LEFT_OUT


def unit_of(frame: str, element: Element) -> Unit:
    lexemes = element.findall(f"{SPACE}lexeme")
    lexemes.sort(key=lambda lexeme: int(lexeme.get("order", 0)))
    words = [lexeme.attrib["name"].lower() for lexeme in lexemes]
    verbs = (at for at, lexeme in enumerate(lexemes) if lexeme.get("POS") == "V")
    verb, *more = words.pop(next(verbs, 0)).split()
    others = tuple(word for some in more + words for word in some.split())
    return Unit(frame, verb, others, plain(element.findtext(f"{SPACE}definition", "")))


def examples_in_definitions(
    frame: Element, units: dict[int, Unit]
) -> Iterator[Sentence]:
    """For many frames these are the only examples. They name no unit, so it is the one spelt most like the target."""
    names: dict[str, str] = {}
    for role in frame.findall(f"{SPACE}FE"):
        names |= {
            role.get(key, "").lower(): role.attrib["name"] for key in ("abbrev", "name")
        }
    markup = " ".join(it.text or "" for it in frame.iter(f"{SPACE}definition"))
    for example in re.findall("<ex>(.*?)</ex>", markup, re.DOTALL):
        text, opened, roles, targets = "", [], [], []
        for piece in re.split("(<[^>]*>)", example):
            if name := re.fullmatch('<fex name="(.*)">', piece):
                opened.append((len(text), names.get(name[1].lower())))
            elif piece == "</fex>" and opened:
                start, role_name = opened.pop()
                roles.append((start, len(text), role_name or ""))
            elif piece == "<t>":
                targets.append(len(text))
            elif not piece.startswith("<"):
                text += re.sub(r"\s", " ", html.unescape(piece))
        # Roles that are left unsaid are written as words of the sentence.
        for unsaid in re.finditer(r"[(\[]?\b[CDI]NI\b[)\]]?", text):
            text = text.replace(unsaid[0], " " * len(unsaid[0]), 1)
        roles = [role for role in roles if text[role[0] : role[1]].strip()]
        if targets and roles and all(role[2] for role in roles):
            rest = text[targets[0] :].lower()
            fits = [
                (len(unit.others), len(unit.verb), number)
                for number, unit in units.items()
                if rest.lstrip().startswith(re.sub("(?<=..)[ey]$", "", unit.verb))
                and set(unit.others) <= set(re.findall(r"\w+", rest))
            ]
            if fits:
                start = len(text) - len(rest.lstrip())
                annotation = Annotation(max(fits)[2], start, sorted(roles))
                yield Sentence(text, DEFINITION, annotations=[annotation])


def read_frames(folder: Path) -> tuple[Release, dict[str, int]]:
    """The frames that have verbs, and each unit's number by its ID."""
    release, numbers = Release({}, [], []), {}
    for path in sorted((folder / "frame").glob("*.xml")):
        root = ElementTree.parse(path).getroot()
        name, units = root.attrib["name"], {}
        for element in root.findall(f"{SPACE}lexUnit"):
            if is_verb(element.attrib["name"]):
                number = numbers[element.attrib["ID"]] = len(release.units)
                units[number] = unit_of(name, element)
                release.units.append(units[number])
        if units:
            roles = [
                Role(
                    role.attrib["name"],
                    role.attrib["coreType"],
                    plain(role.findtext(f"{SPACE}definition", "")),
                )
                for role in root.findall(f"{SPACE}FE")
            ]
            definition = plain(root.findtext(f"{SPACE}definition", ""))
            release.frames[name] = Frame(definition, roles, [], {})
            release.sentences.extend(examples_in_definitions(root, units))
    for kind in ElementTree.parse(folder / "frRelation.xml").getroot():
        if kind.get("name") in ("Inheritance", "Using", "Perspective_on"):
            for relation in kind:
                parent = relation.attrib["superFrameName"]
                if frame := release.frames.get(relation.attrib["subFrameName"]):
                    frame.parents.append(parent)
                    for pair in relation:
                        known = frame.role_parents.setdefault(
                            pair.attrib["subFEName"], []
                        )
                        known.append((parent, pair.attrib["superFEName"]))
    return release, numbers


def sentences_in(
    path: Path, part: str, numbers: dict[str, int], unit: str = ""
) -> Iterator[Sentence]:
    for element in ElementTree.parse(path).iter(f"{SPACE}sentence"):
        text = re.sub(r"\s", " ", element.findtext(f"{SPACE}text", ""))
        sentence = Sentence(text, part, "" if unit else path.stem)
        for annotation in element.findall(f"{SPACE}annotationSet"):
            target = spans(annotation, "Target")
            sentence.targets.update(start for start, _, _ in target)
            number = numbers.get(annotation.get("luID", unit))
            if target and number is not None and annotation.get("status") != "UNANN":
                found = Annotation(number, target[0][0], spans(annotation, "FE"))
                sentence.annotations.append(found)
        yield sentence


def split() -> dict[str, str]:
    """The part of each document that is never learnt."""
    with Path(__file__).with_name("split.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return {row["document"]: row["part"] for row in rows}


def split_texts(folder: Path) -> list[str]:
    return [
        sentence.text
        for document, part in split().items()
        for sentence in sentences_in(folder / f"fulltext/{document}.xml", part, {})
    ]


def read(folder: Path) -> Release:
    (release, numbers), parts = read_frames(folder), split()
    running = [
        sentence
        for path in sorted((folder / "fulltext").glob("*.xml"))
        for sentence in sentences_in(path, parts.get(path.stem, RUNNING), numbers)
    ]
    held_out = HeldOut(it.text for it in running if it.part != RUNNING)
    examples = release.sentences + [
        sentence
        for unit in numbers
        if (path := folder / f"lu/lu{unit}.xml").exists()
        for sentence in sentences_in(path, EXAMPLE, numbers, unit)
        if any(annotation.roles for annotation in sentence.annotations)
    ]
    kept = [it for it in running if it.part == DEVELOPMENT and it.annotations]
    kept += [
        it
        for it in running
        if it.part == RUNNING and it.targets and it.text not in held_out
    ]
    seen = {letters(it.text) for it in running}
    kept += [
        it
        for it in examples
        if letters(it.text) not in seen and it.text not in held_out
    ]
    checks = (
        Path(__file__).parent.with_name("sentences.txt").read_text(encoding="utf-8")
    )
    kept += [Sentence(line, CHECK) for line in checks.splitlines()]
    return release._replace(sentences=kept)
