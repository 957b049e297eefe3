"""Derives verbs.txt and nouns.txt in crates/tuples/src/valency/lexicon.

Usage: python3 xtask/lexicons/valency.py NLTK_DATA/corpora FRAMES crates/tuples/src/valency/lexicon
It reads the unpacked folders framenet_v17, verbnet3 and wordnet, and the folder `frames` of the repository
propbank/propbank-frames (c66e0cc). It needs the standard library only.
"""

from __future__ import annotations

import functools
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

PREPOSITIONS = set(
    "about across after against along among around as at between by for from in into like of off on onto out over "
    "through to towards under with without".split()
)
SPELLINGS = {
    "upon": "on",
    "toward": "towards",
    "amongst": "among",
    "round": "around",
    "out_of": "out",
    "out of": "out",
}
PARTICLES = set(
    "about along apart around aside away back down forth forward in off on out over round through together up".split()
)
HELD_OUT = "ewt|google|answers|reviews|email|newsgroup|weblog"
WORD = re.compile(r"[a-z]+(-[a-z]+)?")

# The numbers of WordNet's sentence frames.
WORDNET_FRAMES = {
    5: "NP_PRED", 6: "PRED", 7: "PRED", 14: "NP_NP", 24: "NP_TO", 26: "THAT", 28: "TO", 29: "WH", 33: "ING", 34: "THAT",
}  # fmt: skip
WORDNET_PREPOSITIONS = {
    12: "to",
    13: "on",
    15: "+to",
    16: "+from",
    17: "+with",
    18: "+of",
    19: "+on",
    27: "to",
    30: "+into",
    31: "+with",
}
WORDNET_TRANSITIVE = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
# A noun sense has the class of the first of these that it is a kind of. Each is a word and the rank of its sense.
NOUN_CLASSES = {
    ("person", 1): "animate", ("animal", 1): "animate", ("people", 1): "animate", ("spiritual_being", 1): "animate",
    ("social_group", 1): "group", ("location", 1): "place", ("rate", 1): "other", ("time_period", 1): "time",
    ("time_unit", 1): "time", ("point", 6): "time", ("time", 1): "time", ("time", 5): "time",
    ("clock_time", 1): "time", ("room", 1): "place", ("building", 1): "place", ("facility", 1): "place",
    ("unit_of_measurement", 1): "quantity", ("number", 2): "quantity", ("indefinite_quantity", 1): "quantity",
}  # fmt: skip


@dataclass
class Verb:
    """The evidence on one verb. A preposition that follows an object starts with `+`."""

    frames: set[str] = field(default_factory=set)
    particles: set[str] = field(default_factory=set)
    verbnet: set[str] = field(default_factory=set)
    wordnet: set[str] = field(default_factory=set)
    # Counts of FrameNet's annotated sentences.
    sentences: int = 0
    with_object: int = 0
    seen_frames: Counter[str] = field(default_factory=Counter)
    core: Counter[str] = field(default_factory=Counter)
    peripheral: Counter[str] = field(default_factory=Counter)
    # Counts of PropBank's examples in which a preposition opens a numbered role, or a modifier.
    numbered: Counter[str] = field(default_factory=Counter)
    modifying: Counter[str] = field(default_factory=Counter)
    # Weights of WordNet's senses.
    senses: float = 0
    transitive_senses: float = 0


Verbs = defaultdict[str, Verb]
Synset = tuple[list[str], list[str], list[str]]


def synsets(corpora: Path, part: str) -> dict[str, Synset]:
    """For each offset: the words, the offsets of the hypernyms, and the fields after the pointers."""
    found = {}
    for line in (corpora / "wordnet" / f"data.{part}").read_text().splitlines():
        if not line.startswith(" "):
            cells = line.split(" | ")[0].split()
            pointers = 4 + 2 * int(cells[3], 16)
            rest = cells[pointers + 1 + 4 * int(cells[pointers]) :]
            hypernyms = [
                offset for sign, offset in zip(cells, cells[1:]) if sign in ("@", "@i")
            ]
            found[cells[0]] = (cells[4:pointers:2], hypernyms, rest)
    return found


def senses(corpora: Path, part: str) -> Iterator[tuple[str, str, int, int]]:
    """Each sense's lemma, synset, rank and count of tagged uses."""
    for line in (corpora / "wordnet" / "index.sense").read_text().splitlines():
        key, offset, rank, count = line.split()
        lemma, rest = key.split("%")
        if rest[0] == {"noun": "1", "verb": "2"}[part]:
            yield lemma, offset, int(rank), int(count)


def read_wordnet(corpora: Path, verbs: Verbs) -> None:
    """Frames and particles, and a transitivity in which common senses weigh most."""
    sets = synsets(corpora, "verb")
    for lemma, offset, rank, count in senses(corpora, "verb"):
        base, _, particle = lemma.partition("_")
        if particle in PARTICLES:
            verbs[base].particles.add(particle)
        if particle:
            continue
        words, _, cells = sets[offset]
        place = [word.lower() for word in words].index(lemma) + 1
        numbers = {
            int(number)
            for number, word in zip(cells[2::3], cells[3::3])
            if int(word, 16) in (0, place)
        }
        verb, weight = verbs[lemma], count + 1 / rank
        verb.senses += weight
        verb.transitive_senses += (
            weight * len(numbers & WORDNET_TRANSITIVE) / len(numbers)
        )
        verb.frames |= {
            WORDNET_FRAMES[number] for number in numbers & WORDNET_FRAMES.keys()
        }
        verb.wordnet |= {
            WORDNET_PREPOSITIONS[number]
            for number in numbers & WORDNET_PREPOSITIONS.keys()
        }
        if {14, 15} <= numbers:
            verb.frames.add("DATIVE")


def verbnet_frame(frame: ElementTree.Element) -> tuple[set[str], set[str]]:
    """The frames and prepositions that one of VerbNet's frames stands for."""
    primary = next(frame.iter("DESCRIPTION")).attrib["primary"]
    shape = re.sub(r"[.-][\w-]+", "", primary.replace("S-Quote", "QUOTE")).partition(
        " V "
    )[2]
    patterns = {
        "NP_NP": "NP NP", "PRED": "ADJP?", "NP_PRED": "NP (ADJP?|to be .*)", "THAT": "(PP )?(that )?S", "NP_THAT": "NP (that )?S",
        "WH": "(NP |PP )?(wh|how).*", "QUOTE": ".*QUOTE", "TO": "S_INF", "NP_TO": "NP (S_INF|to be .*)",
    }  # fmt: skip
    frames = {
        name for name, pattern in patterns.items() if re.fullmatch(pattern, shape)
    }
    parts = list(next(frame.iter("SYNTAX")))
    after = parts[[part.tag for part in parts].index("VERB") + 1 :]
    if "NP_NP" in frames and after[-1].get("value") in ("Attribute", "Result"):
        frames = {"NP_PRED"}
    elif "NP_NP" in frames and after[0].get("value") in (
        "Beneficiary",
        "Recipient",
        "Destination",
        "Goal",
    ):
        frames.add("FOR" if after[0].get("value") == "Beneficiary" else "DATIVE")
    if shape in ("S_ING", "NP S_ING") and all(part.tag == "NP" for part in after):
        frames.add(shape.replace(" ", "_").replace("S_", ""))
    if not after and parts[0].get("value") == "Patient":
        frames.add("INCHOATIVE")
    sign = "+" if after and after[0].tag == "NP" else ""
    prepositions = set()
    for part in after:
        if part.tag in ("PREP", "LEX"):
            prepositions |= {
                sign + SPELLINGS.get(word, word)
                for word in re.split(r"[ |?]+", part.get("value", ""))
            }
            kinds = {
                restriction.get("type")
                for restriction in part.iter("SELRESTR")
                if restriction.get("Value") == "+"
            }
            frames |= (
                {"PATH"}
                if kinds
                & {"path", "dir", "src", "dest", "dest_dir", "dest_conf", "spatial"}
                else set()
            )
            frames |= {"PLACE"} if kinds & {"loc"} else set()
    return frames, prepositions


def read_verbnet(
    group: ElementTree.Element, inherited: list[ElementTree.Element], verbs: Verbs
) -> None:
    """A class and its subclasses, which inherit its frames."""
    frames = inherited + group.findall("FRAMES/FRAME")
    facts = [verbnet_frame(frame) for frame in frames]
    for member in group.findall("MEMBERS/MEMBER"):
        base, _, particle = member.attrib["name"].partition("_")
        if particle in PARTICLES:
            verbs[base].particles.add(particle)
        for names, prepositions in [] if particle else facts:
            verbs[base].frames |= names
            verbs[base].verbnet |= prepositions
    for subclass in group.findall("SUBCLASSES/VNSUBCLASS"):
        read_verbnet(subclass, frames, verbs)


def framenet_patterns(
    corpora: Path,
) -> Iterator[tuple[str, int, list[tuple[str, str, bool]]]]:
    """Each lexical unit's valence patterns with their counts. A part is a function, a phrase type and whether it is core."""
    index = (corpora / "framenet_v17" / "luIndex.xml").read_text()
    for attributes in (
        dict(re.findall(r'(\w+)="([^"]*)"', unit))
        for unit in re.findall(r"<lu [^>]*>", index)
    ):
        path = corpora / "framenet_v17" / "lu" / f"lu{attributes['ID']}.xml"
        if (
            attributes["hasAnnotation"] != "true"
            or not attributes["name"].endswith((".v", ".n"))
            or not path.exists()
        ):
            continue
        head = path.read_bytes().partition(b"</valences>")[0].decode()
        core = set(re.findall(r'<FE [^>]*type="Core[^>]*name="([^"]*)"', head))
        for total, body in re.findall(
            r'<pattern total="(\d+)">(.*?)</pattern>',
            head.partition("<FEGroupRealization")[2],
            re.S,
        ):
            units = re.findall(r'GF="([^"]*)" PT="([^"]*)" FE="([^"]*)"', body)
            yield (
                attributes["name"],
                int(total),
                [
                    (function, kind, element in core)
                    for function, kind, element in units
                ],
            )


def preposition_of(kind: str) -> str | None:
    """The preposition in a phrase type such as `PPing[from]`."""
    found = re.fullmatch(r"PP\w*\[(.*)\]", kind)
    word = SPELLINGS.get(found[1], found[1]) if found else None
    return word if word in PREPOSITIONS else None


def read_framenet(
    corpora: Path, verbs: Verbs, nouns: defaultdict[str, Counter[str]]
) -> None:
    """Counts the core and peripheral complements of verbs, and the core ones of nouns."""
    for name, total, parts in framenet_patterns(corpora):
        lemma = name[:-2]
        core = [
            kind for function, kind, is_core in parts if is_core and function == "Dep"
        ]
        if name.endswith(".n"):
            nouns[lemma][""] += total
            for complement in {
                preposition_of(kind) or {"VPto": "TO", "Sfin": "THAT"}.get(kind)
                for kind in core
            }:
                nouns[lemma][complement or "?"] += total
            continue
        verb = verbs[lemma]
        is_passive = any(
            kind == "CNI" or (kind == "PP[by]" and is_core)
            for _, kind, is_core in parts
        )
        has_object = any(function == "Obj" for function, _, _ in parts)
        is_transitive = has_object or (
            is_passive and any(function == "Ext" for function, _, _ in parts)
        )
        verb.sentences += total
        verb.with_object += total * is_transitive
        names = {"Sfin": "THAT", "VPto": "TO", "VPing": "ING", "AJP": "PRED"}
        for kind in set(core):
            if kind in names and (has_object or not is_transitive):
                verb.seen_frames["NP_" * has_object + names[kind]] += total
            elif kind in ("Sinterrog", "Swhether", "QUO"):
                verb.seen_frames["QUOTE" if kind == "QUO" else "WH"] += total
        for _, kind, is_core in parts:
            preposition = preposition_of(kind)
            if preposition and preposition != "by":
                (verb.core if is_core else verb.peripheral)[
                    "+" * is_transitive + preposition
                ] += total


def read_propbank(frames: Path, verbs: Verbs) -> None:
    """Counts the prepositions that follow each verb in the examples of its role sets."""
    known = {lemma for lemma, verb in verbs.items() if verb.senses}
    for path in sorted(frames.glob("*.xml")):
        try:
            root = ElementTree.parse(path).getroot()
        except ElementTree.ParseError as error:
            print(f"{path.name} is left out: {error}", file=sys.stderr)
            continue
        for predicate in root.iter("predicate"):
            lemma = predicate.attrib["lemma"].partition("_")[0]
            for example in predicate.iter("example"):
                # The product is measured on the English Web Treebank.
                if re.search(HELD_OUT, example.get("src", ""), re.I):
                    continue
                verb = example.find("propbank/rel")
                places = re.findall(
                    r"\d+", "" if verb is None else verb.get("relloc", "")
                )
                if verb is None or not places or not is_form_of(verb.text or "", lemma):
                    continue
                words = (example.findtext("text") or "").lower().split()
                count_phrases(example, words[: int(places[0])], verbs[lemma], known)


def is_form_of(text: str, lemma: str) -> bool:
    """Whether a predicate is no derived noun or adjective, which share their verb's role sets."""
    form = text.lower().partition(" ")[0]
    return (
        len(form) <= len(lemma)
        or re.fullmatch(rf"{lemma[:-1]}.{{0,2}}(s|ed|ing|en|n|t)", form) is not None
    )


def count_phrases(
    example: ElementTree.Element, before: list[str], verb: Verb, known: set[str]
) -> None:
    """`before` are the words before the verb, and `known` the verbs that would make an infinitive of *to*."""
    if before[-1:] and before[-1] in ("a", "an", "the"):
        return
    numbered, following = set(), []
    for role in example.iter("arg"):
        first = (role.text or "").lower().partition(" ")[0]
        first = SPELLINGS.get(first, first)
        is_numbered = role.attrib["type"][3:].isdigit()
        if is_numbered and first not in PREPOSITIONS:
            numbered.add(role.attrib["type"])
        start = role.get("start", "")
        if start.isdigit() and int(start) > len(before):
            following.append((first, is_numbered, (role.text or "").lower().split()))
    has_object = any(
        is_numbered and first not in PREPOSITIONS for first, is_numbered, _ in following
    )
    is_passive = "ARG0" not in numbered and bool(
        {"be", "been", "being", "was", "were", "is", "are"} & set(before[-2:])
    )
    for first, is_numbered, words in following:
        if (
            first in PREPOSITIONS
            and first != "by"
            and not (first == "to" and words[1:2] and words[1] in known)
        ):
            counts = verb.numbered if is_numbered else verb.modifying
            counts["+" * (has_object or is_passive) + first] += 1


def evidence(verb: Verb, preposition: str) -> int:
    """From 0 to 9: VerbNet's word counts 3, WordNet's 2, and FrameNet's sentences from -2 to 6.

    PropBank's few examples fill gaps: they raise a preposition to 6 at most, which is too little for a repair.
    """
    core, peripheral = verb.core[preposition], verb.peripheral[preposition]
    alike = (
        verb.with_object
        if preposition.startswith("+")
        else verb.sentences - verb.with_object
    )
    share = core / (alike + 10)
    points = 3 * (preposition in verb.verbnet) + 2 * (preposition in verb.wordnet)
    if core > peripheral:
        points += (
            6
            if share >= 0.15
            else 4
            if share >= 0.05 and core >= 2
            else 2
            if core >= 2
            else 1
        )
    elif peripheral >= 2 * core + 2:
        points -= 2
    numbered, modifying = verb.numbered[preposition], verb.modifying[preposition]
    if numbered > modifying:
        points = max(points, min(points + (3 if numbered == 1 else 5), 6))
    elif modifying > numbered + 1:
        points -= 2
    return max(0, min(points, 9))


def verb_lines(verbs: Verbs) -> Iterator[str]:
    """A verb, its transitivity in tenths, its frames, its prepositions with their evidence, and its particles."""
    for lemma, verb in sorted(verbs.items()):
        if not WORD.fullmatch(lemma) or not verb.senses:
            continue
        # WordNet's senses weigh as much as twenty sentences.
        share = (verb.with_object + 20 * verb.transitive_senses / verb.senses) / (
            verb.sentences + 20
        )
        tenths = 0 if share < 0.03 else max(1, round(10 * share))
        # Both sources list more transitive senses of a verb like "reopen" than its use bears out.
        tenths = min(tenths, 6) if "INCHOATIVE" in verb.frames else tenths
        frames = verb.frames - {"INCHOATIVE"} | {
            name
            for name, count in verb.seen_frames.items()
            if count >= max(2, verb.sentences / 50)
        }
        known = verb.verbnet | verb.wordnet | set(verb.core) | set(verb.numbered)
        points = {
            word: evidence(verb, word)
            for word in sorted(known)
            if word.lstrip("+") in PREPOSITIONS
        }
        facts = (
            sorted(frames)
            + [f"{word}={value}" for word, value in points.items() if value]
            + sorted(verb.particles)
        )
        yield " ".join([lemma, f"objects={tenths}", *facts])


def noun_classes(corpora: Path) -> dict[str, str]:
    """The class of each noun's first sense, and of each name's, where the rules cannot assume it."""
    sets = synsets(corpora, "noun")
    tops = {(lemma, rank): offset for lemma, offset, rank, _ in senses(corpora, "noun")}

    @functools.cache
    def kinds(offset: str) -> frozenset[str]:
        return frozenset({offset}).union(*map(kinds, sets[offset][1]))

    first: dict[str, tuple[int, str]] = {}
    for lemma, offset, rank, _ in senses(corpora, "noun"):
        name = next(
            (name for top, name in NOUN_CLASSES.items() if tops[top] in kinds(offset)),
            "other",
        )
        written = next(word for word in sets[offset][0] if word.lower() == lemma)
        key = lemma if written == lemma else lemma.capitalize()
        is_place_name = (
            name == "place" and key != lemma and re.fullmatch("[a-z]+_[a-z]+", lemma)
        )
        if is_place_name or (WORD.fullmatch(lemma) and len(lemma) > 1):
            first[key] = min(first.get(key, (rank, name)), (rank, name))
    tagged = {lemma for lemma, _, _, count in senses(corpora, "noun") if count}
    classes = {}
    for key, (_, name) in first.items():
        # An unlisted noun is a thing and an unlisted name a person, unless it is also a noun.
        is_needed = name != "other" or key.lower() in tagged
        if key[0].isupper():
            is_needed = (
                key.lower() in first
                if name == "animate"
                else is_needed and not key.endswith(("ae", "formes", "ales"))
            )
        if is_needed:
            classes[key] = name
    return classes


def noun_lines(corpora: Path, nouns: dict[str, Counter[str]]) -> Iterator[str]:
    """A class or a complement, and nouns that have it."""
    groups = defaultdict(list)
    for lemma, name in noun_classes(corpora).items():
        groups[name].append(lemma)
    for lemma, counts in nouns.items():
        for complement, count in counts.items():
            if (
                WORD.fullmatch(lemma)
                and complement not in ("", "?", "of", "by")
                and count >= max(2, counts[""] / 20)
            ):
                groups[complement].append(lemma)
    for name, lemmas in sorted(groups.items()):
        for letter in (
            sorted({lemma[0] for lemma in lemmas}) if len(lemmas) > 500 else [""]
        ):
            yield f"{name}: " + " ".join(
                sorted(lemma for lemma in lemmas if lemma.startswith(letter))
            )


def main() -> None:
    """Writes both files."""
    corpora, frames, output = map(Path, sys.argv[1:])
    verbs: Verbs = defaultdict(Verb)
    nouns: defaultdict[str, Counter[str]] = defaultdict(Counter)
    read_wordnet(corpora, verbs)
    for path in sorted((corpora / "verbnet3").glob("*.xml")):
        read_verbnet(ElementTree.parse(path).getroot(), [], verbs)
    read_framenet(corpora, verbs, nouns)
    read_propbank(frames, verbs)
    header = "# Derived by xtask/lexicons/valency.py from WordNet 3.0, VerbNet 3.3, FrameNet 1.7 and PropBank 3.4. Their terms are in NOTICE."
    for name, lines in (
        ("verbs.txt", verb_lines(verbs)),
        ("nouns.txt", noun_lines(corpora, nouns)),
    ):
        (output / name).write_text("\n".join([header, *lines]) + "\n")


if __name__ == "__main__":
    main()
