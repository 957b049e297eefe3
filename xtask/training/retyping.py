"""Sentences as people also type them, under the same tree."""

from collections.abc import Callable
from random import Random

from files import UNKNOWN, Sentence, Word

ARTICLES = {"a", "an", "the"}
MINOR_WORDS = ARTICLES | set("and as at but by for from in of on or to with".split())

# Each kind's share, its case, and what it leaves out. Recipes lack articles, and headlines *be* too.
KINDS = [
    (0.74, "", ""),
    (0.05, "", "punctuation"),
    (0.03, "lower", ""),
    (0.08, "lower", "punctuation"),
    (0.03, "title", ""),
    (0.015, "title", "punctuation"),
    (0.025, "title", "punctuation articles be"),
    (0.01, "", "punctuation articles be"),
    (0.015, "", "articles"),
    (0.005, "upper", ""),
]
# This share of sentences runs on into another, as where the end of one was not found.
RUN_ON = 0.03


def only(sentence: Sentence, is_kept: Callable[[Word], bool]) -> Sentence:
    kept = [place for place, word in enumerate(sentence) if is_kept(word)]
    places = {old: new for new, old in enumerate(kept)}
    return [
        word._replace(head=places.get(word.head, UNKNOWN))
        for word in map(sentence.__getitem__, kept)
    ]


def retyped(sentence: Sentence, random: Random) -> Sentence:
    [(_, case, lacks)] = random.choices(KINDS, [kind[0] for kind in KINDS])
    # A careful typist keeps apostrophes, and minor words in lower case.
    is_careful = random.random() < 0.5

    def is_kept(word: Word) -> bool:
        lower = word.form.lower()
        return not (
            ("punctuation" in lacks and word.relation == "punct")
            or ("articles" in lacks and lower in ARTICLES)
            or (
                "be" in lacks
                and lower in ("is", "are", "was", "were")
                and word.relation in ("aux", "aux:pass", "cop")
            )
        )

    def form(text: str) -> str:
        is_clitic = "'" in text or "’" in text
        if "punctuation" in lacks and not is_careful:
            text = text.replace("'", "").replace("’", "") or text
        if (
            case == "title"
            and not is_clitic
            and not (is_careful and text in MINOR_WORDS)
        ):
            return text[0].upper() + text[1:]
        return {"lower": text.lower(), "upper": text.upper()}.get(case, text)

    words = [word._replace(form=form(word.form)) for word in only(sentence, is_kept)]
    if words and case != "lower" and sentence[0].form.istitle():
        words[0] = words[0]._replace(form=words[0].form[0].upper() + words[0].form[1:])
    return words or sentence


def joined(first: Sentence, second: Sentence) -> Sentence:
    roots = (place for place, word in enumerate(first) if word.head == place)
    root = next(roots, UNKNOWN)

    def moved(place: int, word: Word) -> Word:
        if word.head == place:
            return word._replace(head=root, relation="parataxis")
        return (
            word if word.head == UNKNOWN else word._replace(head=word.head + len(first))
        )

    return first + [moved(place, word) for place, word in enumerate(second)]


def varied(sentences: list[Sentence], random: Random) -> list[Sentence]:
    """The sentences in a new order, some of them run together and some retyped."""
    waiting, found = random.sample(sentences, len(sentences)), []
    while waiting:
        sentence = waiting.pop()
        if waiting and random.random() < RUN_ON:
            sentence = joined(sentence, waiting.pop())
        found.append(retyped(sentence, random))
    return found
