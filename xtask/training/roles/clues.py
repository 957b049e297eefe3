"""What the parse says about a verb, about the words that may head its roles, and about where their spans may end.

A clue is a line of text, and those that training met often enough have a vector.
`crates/parser/src/english/roles/clues.rs` must find the same.
"""

from collections.abc import Iterator

from roles.reading import Word

# No role's head is further from its verb than this, nor any of its words from the head.
REACH = 60
LEFT, RIGHT = -1, 1
# How the other words of a unit, as in *give up*, are tied to the verb.
ALONE, PARTICLE, NEXT, BELOW, NEAR = range(5)


class Tree:
    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.lower = [word.form.lower().replace("’", "'") for word in words]
        self.below: list[list[int]] = [[] for _ in words]
        for at, word in enumerate(words):
            if word.head != at:
                self.below[word.head].append(at)
        self.edges = {
            LEFT: list(range(len(words))),
            RIGHT: list(range(len(words))),
        }
        # Arcs do not cross, so a phrase ends where its outermost dependent's does.
        for at, below in enumerate(self.below):
            if below and below[0] < at:
                self.edges[LEFT][at] = self.edges[LEFT][below[0]]
        for at, below in reversed(list(enumerate(self.below))):
            if below and below[-1] > at:
                self.edges[RIGHT][at] = self.edges[RIGHT][below[-1]]

    def holds(self, head: int, word: int) -> bool:
        return self.edges[LEFT][head] <= word <= self.edges[RIGHT][head]

    def dependent(self, head: int, *starts: str) -> int | None:
        below = self.below[head]
        return next(
            (at for at in below if self.words[at].relation.startswith(starts)), None
        )

    def marker(self, head: int) -> str:
        found = self.dependent(head, "case", "mark")
        return "" if found is None else self.lower[found]

    def voice(self, verb: int) -> str:
        is_perfect = (
            self.dependent(verb, "aux") is not None
            and self.dependent(verb, "aux:pass") is None
        )
        return (
            "passive" if self.words[verb].tag == "VBN" and not is_perfect else "active"
        )

    def path(self, verb: int, word: int) -> tuple[list[int], list[int]]:
        """The words whose arcs lead up from the verb, and those whose arcs lead up from the word, until they meet."""
        up, down = [], []
        while not self.holds(verb, word):
            up.append(verb)
            verb = self.words[verb].head
        while word != verb:
            down.append(word)
            word = self.words[word].head
        return up, down

    def around(self, verb: int) -> range:
        return range(max(verb - REACH, 0), min(verb + REACH + 1, len(self.words)))

    def place(self, verb: int, word: int) -> str:
        """A word can head a role only if words in its place have done so."""
        up, down = self.path(verb, word)
        relation = self.words[(down or up)[0 if down else -1]].relation
        distance = max(-3, min(word - verb, 3))
        return f"place {min(len(up), 4)} {min(len(down), 4)} {relation} {distance}"

    def of_verb(self, verb: int, lemma: str) -> Iterator[str]:
        word = self.words[verb]
        yield f"verb {word.tag} {self.voice(verb)}"
        yield f"verb as {word.relation}"
        yield f"lemma {lemma}"
        yield f"lemma {lemma} {self.voice(verb)}"
        for at in self.below[verb]:
            relation, marker = self.words[at].relation, self.marker(at)
            yield f"has {relation} {marker}"
            if relation == "compound:prt":
                yield f"lemma {lemma} particle {self.lower[at]}"
            elif relation in ("obj", "iobj", "obl", "ccomp", "xcomp"):
                yield f"lemma {lemma} has {relation} {marker}"

    def of_head(self, verb: int, at: int) -> Iterator[str]:
        word, marker, voice = self.words[at], self.marker(at), self.voice(verb)
        up, down = self.path(verb, at)
        ups, downs = (
            " ".join(self.words[it].relation for it in way) for way in (up, down)
        )
        subjects = sum(self.dependent(it, "nsubj") is not None for it in up)
        yield self.place(verb, at)
        yield f"path {ups} / {downs}"
        yield f"path {ups} / {downs} / {voice} {at < verb:d}"
        yield f"up {ups}"
        yield f"down {downs} / {min(len(up), 2)} {min(subjects, 2)}"
        yield f"marker {marker}"
        yield f"marker {marker} {word.relation} {min(len(up), 1)} {min(len(down), 2)} {voice}"
        yield f"tag {word.tag}"
        yield f"word {self.lower[at]}"
        yield f"distance {abs(at - verb).bit_length()} {at < verb:d}"

    def ends(self, verb: int, head: int, side: int) -> range:
        """Where a role may end on one side, from its head outwards."""
        around = self.around(head)
        stop = around.stop if side == RIGHT else around.start - 1
        is_ahead = (verb - head) * side > 0 and verb in around
        return range(head, verb if is_ahead else stop, side)

    def branch(self, head: int, word: int) -> int | None:
        """The head's dependent that holds a word."""
        return next((at for at in self.below[head] if self.holds(at, word)), None)

    def widest(self, word: int, side: int) -> str:
        """The relation of the widest phrase that ends with a word."""
        edges, at = self.edges[side], word
        if edges[at] != word:
            return "none"
        while self.words[at].head != at and edges[self.words[at].head] == word:
            at = self.words[at].head
        return self.words[at].relation

    def of_end(self, verb: int, head: int, side: int, last: int) -> Iterator[str]:
        beyond = last + side
        is_word = 0 <= beyond < len(self.words)
        inner, outer = self.branch(head, last), self.branch(head, beyond)
        inside = (
            "head"
            if last == head
            else "out"
            if inner is None
            else self.words[inner].relation
        )
        outside = (
            "out"
            if outer is None
            else "same"
            if outer == inner
            else self.words[outer].relation
        )
        to_verb = (
            "next"
            if beyond == verb
            else "in"
            if outer is not None and self.holds(outer, verb)
            else "far"
        )
        rest = max(-2, min((self.edges[side][head] - last) * side, 2))
        tag, lower, opens = (
            (self.words[beyond].tag, self.lower[beyond], self.widest(beyond, -side))
            if is_word
            else ("", "", "")
        )
        yield f"{side} branches {inside} {outside}"
        yield f"{side} head {self.words[head].relation} {self.holds(head, verb):d} {outside} {to_verb}"
        yield f"{side} rest {rest} {to_verb} {tag}"
        yield f"{side} tags {self.words[last].tag} {tag}"
        yield f"{side} phrases {self.widest(last, side)} {opens} {rest}"
        yield f"{side} beyond {lower}"
        yield f"{side} last {self.lower[last]}"

    def tie(self, verb: int, others: tuple[str, ...]) -> int | None:
        """None if a unit's other words are not all near the verb."""
        near = range(max(verb - 2, 0), min(verb + 8, len(self.words)))
        order = sorted(near, key=lambda at: (at <= verb, abs(at - verb)))
        found = [
            next((at for at in order if self.lower[at] == word), -1) for word in others
        ]
        if not found:
            return ALONE
        if -1 in found:
            return None
        word = self.words[found[0]]
        if word.head == verb and word.relation == "compound:prt":
            return PARTICLE
        if found[0] == verb + 1:
            return NEXT
        return BELOW if verb in (word.head, self.words[word.head].head) else NEAR
