"""Sentences with other words under the same tree, so that rare verbs, long recipients and headlines are met more often."""

from collections import Counter, defaultdict
from random import Random

from files import UNKNOWN, Sentence, Word
from retyping import ARTICLES, only

# This share of verbs gives way to another that was seen in the same form with the same complements.
OTHER_VERB = 0.025
COMPLEMENTS = {"obj", "iobj", "xcomp", "ccomp", "compound:prt", "aux:pass"}
CLAUSES = {"root", "conj", "advcl", "acl", "acl:relcl", "ccomp", "xcomp", "parataxis"}
# The subjects of these could be given things.
SPEAKING = {"said", "says", "say", "told", "asked", "believe", "want", "wanted"}
LONGEST_PHRASE = 7
# This share of plain transitive clauses also comes as a headline.
HEADLINES = 0.12


def uses(sentence: Sentence) -> dict[int, tuple[str, ...]]:
    """For each verb that heads a clause, its tag and its complements."""
    found = {
        place: [word.tag]
        for place, word in enumerate(sentence)
        if word.tag.startswith("VB") and word.relation in CLAUSES
    }
    for word in sentence:
        relation = word.relation.split("|")[0]
        if word.head in found and relation in COMPLEMENTS:
            found[word.head].append(relation)
        elif word.relation == "expl":
            found.pop(word.head, None)
    return {place: tuple(use) for place, use in found.items()}


def noun_phrase(sentence: Sentence, verb: int, relation: str) -> Sentence:
    """The words of a verb's argument with its noun as their root, unless that is a pronoun or they are many."""

    def below(head: int) -> list[int]:
        return [at for at, word in enumerate(sentence) if word.head == head != at]

    places = [at for at in below(verb) if sentence[at].relation.startswith(relation)]
    if len(places) != 1 or not sentence[noun := places[0]].tag.startswith("NN"):
        return []
    for above in places:
        places += below(above)
    start, end = min(places), max(places) + 1
    if not len(places) == end - start <= LONGEST_PHRASE:
        return []
    return [
        word._replace(
            form=word.form if at or word.tag.startswith("NNP") else word.form.lower(),
            head=(at if at == noun else word.head) - start,
            state=UNKNOWN,
        )
        for at, word in enumerate(sentence[start:end], start)
    ]


def grafted(sentence: Sentence, leaf: int, phrase: Sentence) -> Sentence:
    """The phrase takes the place and the relation of a word that has no dependents."""

    def moved(word: Word) -> Word:
        return word._replace(head=word.head + (len(phrase) - 1) * (word.head > leaf))

    old = moved(sentence[leaf])
    new = [
        word._replace(head=old.head, relation=old.relation)
        if word.head == place
        else word._replace(head=word.head + leaf)
        for place, word in enumerate(phrase)
    ]
    return [*map(moved, sentence[:leaf]), *new, *map(moved, sentence[leaf + 1 :])]


class Reworder:
    def __init__(self, sentences: list[Sentence]) -> None:
        verbs, self.recipients = defaultdict[tuple[str, ...], Counter[str]](Counter), []
        for sentence in sentences:
            for place, use in uses(sentence).items():
                form = sentence[place].form.lower()
                verbs[use][form] += form.isalpha()
                if form in SPEAKING and (who := noun_phrase(sentence, place, "nsubj")):
                    self.recipients.append(who)
        # Each is as likely as any other. One token with two objects may be a mistake.
        self.verbs = {
            use: [form for form, count in forms.items() if count > ("iobj" in use)]
            for use, forms in verbs.items()
        }

    def with_other_verbs(
        self, sentence: Sentence, random: Random, certain: int = UNKNOWN
    ) -> Sentence:
        words = list(sentence)
        for place, use in uses(sentence).items():
            others = self.verbs.get(use)
            if others and (place == certain or random.random() < OTHER_VERB):
                form, old = random.choice(others), words[place]
                form = form.title() if old.form.istitle() else form
                words[place] = old._replace(form=form, state=UNKNOWN)
        return words

    def with_recipient(self, sentence: Sentence, verb: int, random: Random) -> Sentence:
        """With a noun phrase for the pronoun that follows the verb."""
        if sentence[verb + 1][1:4] != ("PRP", verb, "iobj") or any(
            word.head == verb + 1 for word in sentence
        ):
            return []
        sentence = grafted(sentence, verb + 1, random.choice(self.recipients))
        return self.with_other_verbs(sentence, random, random.choice([verb, UNKNOWN]))

    def headline(self, sentence: Sentence, verb: int, random: Random) -> Sentence:
        """A verb in the present tense, between this one's subject and object without their articles."""
        subject, theme = (noun_phrase(sentence, verb, it) for it in ("nsubj", "obj"))
        if not (subject and theme):
            return []
        noun = next(word for at, word in enumerate(subject) if word.head == at)
        tag = "VBP" if noun.tag.endswith("S") else "VBZ"
        form = random.choice(self.verbs[tag, "obj"])
        words = [Word("", "", 1, "nsubj"), Word(form, tag, 1, "root")]
        words = grafted(grafted([*words, Word("", "", 1, "obj")], 2, theme), 0, subject)
        words = only(words, lambda word: word.form.lower() not in ARTICLES)
        is_title = random.random() < 0.6
        return [
            word._replace(form=word.form[0].upper() + word.form[1:])
            if at == 0 or is_title and word.relation not in ("case", "cc")
            else word
            for at, word in enumerate(words)
        ]

    def reworded(self, sentences: list[Sentence], random: Random) -> list[Sentence]:
        found = [self.with_other_verbs(sentence, random) for sentence in sentences]
        for sentence in sentences:
            for verb, use in uses(sentence).items():
                if use[1:3] == ("iobj", "obj") and verb + 1 < len(sentence):
                    found.append(self.with_recipient(sentence, verb, random))
                elif use[1:] == ("obj",) and random.random() < HEADLINES:
                    found.append(self.headline(sentence, verb, random))
        return [sentence for sentence in found if sentence]
