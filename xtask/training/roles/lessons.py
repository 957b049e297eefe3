"""Each verb of the sentences as the numbers that the network is given, with the right answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy
from numpy.typing import NDArray

from roles import reading
from roles.clues import LEFT, RIGHT, Tree
from roles.framenet import (
    CHECK,
    DEFINITION,
    DEVELOPMENT,
    EXAMPLE,
    RUNNING,
    Annotation,
    Release,
    Sentence,
)

# Words of a unit that stand for any of their kind.
FILLERS = {"a", "an", "the", "its", "one's", "someone", "someone's"}
# A place is kept if this share of the words in it head a role.
LEAST_SHARE_OF_ROLES = 0.012
# A clue is kept if it was met so often. Those that name a word are many, and must be met more often.
LEAST_MEETINGS, LEAST_MEETINGS_OF_A_WORD = 5, 60
CLUES_AN_END = 7

Numbers: TypeAlias = NDArray[numpy.int32]
Span = tuple[int, int, str]


class Verb(NamedTuple):
    sentence: Sentence
    tree: Tree
    # The row of the sentence's first word among all words.
    first: int
    at: int
    # None if FrameNet passed it over.
    unit: int | None
    roles: list[Span]

    @property
    def lemma(self) -> str:
        return self.tree.words[self.at].verb


def annotated(sentence: Sentence, tree: Tree, first: int) -> Iterator[Verb]:
    """Spans are in words. Running text also gives the verbs that have no annotation."""
    starts, end = [], 0
    for word in tree.words:
        starts.append(sentence.text.index(word.form, end))
        end = starts[-1] + len(word.form)

    def touched(start: int, end: int) -> list[int]:
        ends = (at + len(word.form) for at, word in zip(starts, tree.words))
        return [at for at, last in enumerate(ends) if last > start and starts[at] < end]

    def verb(annotation: Annotation) -> Iterator[Verb]:
        spans = ((touched(start, end), name) for start, end, name in annotation.roles)
        roles = [(words[0], words[-1] + 1, name) for words, name in spans if words]
        for at in touched(annotation.start, annotation.start + 1):
            if sentence.part != DEFINITION or tree.words[at].tag.startswith("VB"):
                yield Verb(sentence, tree, first, at, annotation.unit, roles)

    for annotation in sentence.annotations:
        yield from verb(annotation)
    if sentence.part in (RUNNING, CHECK):
        for at, word in enumerate(tree.words):
            is_verb = word.tag.startswith("VB") and not word.relation.startswith("aux")
            if is_verb and starts[at] not in sentence.targets:
                yield Verb(sentence, tree, first, at, None, [])


def head_of(verb: Verb, span: Span, among: Iterable[int]) -> int | None:
    """The word of a role that is nearest to the verb in the tree."""
    start, end, _ = span
    tree = verb.tree

    def distance(at: int) -> tuple[bool, int, int]:
        size = min(tree.edges[RIGHT][at] + 1, end) - max(tree.edges[LEFT][at], start)
        return (
            tree.words[at].relation == "punct",
            sum(map(len, tree.path(verb.at, at))),
            -size,
        )

    inside = [at for at in among if start <= at < end and not start <= verb.at < end]
    return min(inside, key=distance, default=None)


@dataclass
class Lesson:
    verb: Verb
    # The verb and the words that may head a role, in order, and the clues of each.
    heads: Numbers
    clues: Numbers
    clue_counts: Numbers
    # The units that it may be, and how each is tied to it.
    units: list[tuple[int, int]]
    # For each head, its role's number in the frame from 1, or 0.
    roles: Numbers
    # A row for each place where a role may end: the head's number, the side, the last word, 1 if right, and the clues.
    ends: Numbers


class Lessons:
    def __init__(self, release: Release, folder: Path) -> None:
        self.frames, self.units = release.frames, release.units
        trees = [Tree(words) for words in reading.parses(folder)]
        firsts = accumulate((len(tree.words) for tree in trees), initial=0)
        verbs = [
            verb
            for three in zip(release.sentences, trees, firsts)
            for verb in annotated(*three)
        ]
        learnt = [
            it
            for it in verbs
            if it.sentence.part not in (DEVELOPMENT, CHECK) and it.unit is not None
        ]
        spellings = (folder / "spellings.txt").read_text(encoding="utf-8").split("\n")
        self.lexicon = self.units_by_lemma(spellings, learnt)
        self.places = places(learnt)
        self.clues, self.end_clues = Vocabulary(), Vocabulary()
        lessons = [self.lesson(verb) for verb in verbs]
        self.lessons = [
            it
            for it in lessons
            if it.verb.unit is not None or it.units or it.verb.sentence.part == CHECK
        ]
        met = [
            it
            for it in self.lessons
            if it.verb.sentence.part not in (DEVELOPMENT, CHECK)
        ]
        numbers = self.clues.close([it.clues for it in met], ("word",), self.places)
        end_numbers = self.end_clues.close(
            [it.ends[:, 4:].ravel() for it in met],
            ("-1 beyond", "1 beyond", "-1 last", "1 last"),
        )
        for lesson in self.lessons:
            lesson.clues = numbers[lesson.clues]
            lesson.ends[:, 4:] = end_numbers[lesson.ends[:, 4:]]
        forms = {word.form for tree in trees for word in tree.words}
        self.words = sorted(forms | {verb.lemma for verb in verbs})
        self.word_numbers = {word: number for number, word in enumerate(self.words)}
        self.word_rows = numpy.array(
            [self.word_numbers[word.form] for tree in trees for word in tree.words]
        )

    def units_by_lemma(
        self, spellings: list[str], verbs: list[Verb]
    ) -> dict[str, list[int]]:
        """A unit is also found under a lemma that a third of its examples have, such as *bear* for *born*."""
        lexicon = defaultdict(list)
        for unit, spelling in enumerate(spellings):
            lexicon[spelling].append(unit)
        totals = Counter(verb.unit for verb in verbs)
        for (lemma, number), count in Counter(
            (verb.lemma, verb.unit) for verb in verbs
        ).items():
            if number is not None and count >= max(2, totals[number] / 3):
                if (
                    number not in lexicon[lemma]
                    and lemma not in self.units[number].others
                ):
                    lexicon[lemma].append(number)
        return {lemma: units for lemma, units in lexicon.items() if units}

    def others(self, unit: int) -> tuple[str, ...]:
        return tuple(word for word in self.units[unit].others if word not in FILLERS)

    def choices(self, verb: Verb) -> list[tuple[int, int]]:
        """Of the units of one frame that fit, the longest."""
        best: dict[str, tuple[int, int]] = {}
        for unit in sorted(
            self.lexicon.get(verb.lemma, []), key=lambda unit: len(self.others(unit))
        ):
            if (tie := verb.tree.tie(verb.at, self.others(unit))) is not None:
                best[self.units[unit].frame] = unit, tie
        return list(best.values())

    def ends(self, verb: Verb, head: int, side: int) -> list[tuple[int, list[int]]]:
        tree = verb.tree
        return [
            (
                last,
                [
                    self.end_clues[clue]
                    for clue in tree.of_end(verb.at, head, side, last)
                ],
            )
            for last in tree.ends(verb.at, head, side)
        ]

    def lesson(self, verb: Verb) -> Lesson:
        tree = verb.tree
        heads = [
            at
            for at in tree.around(verb.at)
            if at == verb.at or tree.place(verb.at, at) in self.places
        ]
        clues = [
            [
                self.clues[clue]
                for clue in (
                    tree.of_verb(at, verb.lemma)
                    if at == verb.at
                    else tree.of_head(verb.at, at)
                )
            ]
            for at in heads
        ]
        roles, ends = [0] * len(heads), []
        names = (
            []
            if verb.unit is None
            else [role.name for role in self.frames[self.units[verb.unit].frame].roles]
        )
        for span in verb.roles:
            head = head_of(verb, span, heads)
            if head is not None and span[2] in names and not roles[heads.index(head)]:
                number = heads.index(head)
                roles[number] = 1 + names.index(span[2])
                for side, right in (LEFT, span[0]), (RIGHT, span[1] - 1):
                    places = tree.ends(verb.at, head, side)
                    if right in places and len(places) > 1:
                        ends += [
                            [number, side, last, last == right, *some]
                            for last, some in self.ends(verb, head, side)
                        ]
        return Lesson(
            verb,
            numbers(heads),
            numbers([clue for some in clues for clue in some]),
            numbers([len(some) for some in clues]),
            self.choices(verb),
            numbers(roles),
            numbers(ends).reshape(-1, 4 + CLUES_AN_END),
        )


def numbers(values: list) -> Numbers:
    return numpy.array(values, dtype=numpy.int32)


def places(verbs: list[Verb]) -> set[str]:
    met, roles = Counter[str](), Counter[str]()
    examples = [verb for verb in verbs if verb.sentence.part == EXAMPLE]
    for verb in examples[::5] + [
        verb for verb in verbs if verb.sentence.part == RUNNING
    ]:
        found = {
            at: verb.tree.place(verb.at, at)
            for at in verb.tree.around(verb.at)
            if at != verb.at
        }
        met.update(found.values())
        heads = (head_of(verb, span, found) for span in verb.roles)
        roles.update(found[head] for head in heads if head is not None)
    return {
        place
        for place, count in roles.items()
        if count >= max(2, LEAST_SHARE_OF_ROLES * met[place])
    }


class Vocabulary(dict[str, int]):
    """Numbers clues from 1 as it meets them. Once it is closed, an unknown clue is 0."""

    is_open = True

    def __missing__(self, clue: str) -> int:
        return self.setdefault(clue, len(self) + 1) if self.is_open else 0

    def close(
        self, met: list[Numbers], of_words: tuple[str, ...], needed: Iterable[str] = ()
    ) -> Numbers:
        """Forgets the rare clues, and gives the new number of each old one."""
        counts, needed = (
            numpy.bincount(numpy.concatenate(met), minlength=len(self) + 1),
            set(needed),
        )
        kept = {
            clue: old
            for clue, old in sorted(self.items())
            if clue in needed
            or counts[old]
            >= (
                LEAST_MEETINGS_OF_A_WORD
                if clue.startswith(of_words)
                else LEAST_MEETINGS
            )
        }
        new = numpy.zeros(len(counts), dtype=numpy.int32)
        new[list(kept.values())] = range(1, len(kept) + 1)
        self.clear()
        self.update(zip(kept, range(1, len(kept) + 1)))
        self.is_open = False
        return new
