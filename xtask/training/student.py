"""The network with its vocabulary and labels: from sentences to its scores and its loss."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor, nn

from files import UNKNOWN, Sentence, Word
from network import LABELS, REACH, WIDTH, Network, Words
from spelling import PLACES, UNKNOWN_PIECE, Speller
from tree import best_heads

WORDS_A_BATCH = 384
TEACHER_WIDTH = 768
# In training, this share of words loses its pieces, and this share of sentences starts at a later place.
HIDDEN_WORDS, SHIFTED = 0.03, 0.15


def batches(sentences: Sequence[Sequence]) -> Iterator[list[int]]:
    """The numbers of sentences that are equally long, a few at a time."""
    by_length = defaultdict(list)
    for number, sentence in enumerate(sentences):
        by_length[len(sentence)].append(number)
    for length, numbers in by_length.items():
        count = min(len(numbers), -(-len(numbers) * length // WORDS_A_BATCH))
        yield from (numbers[start::count] for start in range(count))


def weight(sentence: Sentence, word: Word) -> float:
    """Verbs and their dependents matter most."""
    if word.relation == "punct":
        return 0.2
    return 1.5 if "VB" in (word.tag[:2], sentence[word.head].tag[:2]) else 0.7


class Student:
    def __init__(self, pieces: list[str], treebanks: list[Sentence]) -> None:
        words = [word for sentence in treebanks for word in sentence]
        self.pieces, self.speller = pieces, Speller(pieces)
        self.tags = sorted({word.tag for word in words})
        self.relations = ["root", *sorted({word.relation for word in words} - {"root"})]
        self.network = Network(len(pieces))
        # Only training uses these: the teacher's states, and the student's guess at them from its own.
        self.states = torch.zeros(1, TEACHER_WIDTH)
        self.imitation = nn.Linear(WIDTH, TEACHER_WIDTH)
        nn.init.zeros_(self.imitation.weight)

    def words(self, sentences: list[list[str]], random: Random | None = None) -> Words:
        def spelled(form: str) -> tuple[list[int], list[int]]:
            pieces, marks = self.speller.rows(form)
            is_hidden = random and random.random() < HIDDEN_WORDS
            return [UNKNOWN_PIECE] if is_hidden else pieces, marks

        def start() -> int:
            is_shifted = random and random.random() < SHIFTED
            return random.randrange(PLACES) if random and is_shifted else 0

        pieces, marks = zip(*(spelled(form) for forms in sentences for form in forms))
        most, shape = max(map(len, pieces)), (len(sentences), len(sentences[0]), -1)
        padded = torch.tensor([some + [-1] * (most - len(some)) for some in pieces])
        used = padded >= 0
        starts = torch.tensor([[start()] for _ in sentences])
        return Words(
            padded.clamp(min=0).view(shape),
            (used / used.sum(1, keepdim=True).sqrt()).view(shape),
            torch.tensor(marks).view(shape),
            (starts + torch.arange(shape[1])) % PLACES,
        )

    @torch.no_grad()
    def chances(
        self, sentences: list[list[str]]
    ) -> Iterator[tuple[int, Tensor, Tensor, Tensor]]:
        """Each sentence's number, with the probabilities of its words' tags, heads and relations."""
        self.network.eval()
        for numbers in batches(sentences):
            state = self.network(self.words([sentences[at] for at in numbers]))
            tags, arcs, relations = self.network.scores(state)
            tags, relations = (
                tags[..., : len(self.tags)],
                relations[..., : len(self.relations)],
            )
            yield from zip(
                numbers, tags.softmax(-1), arcs.softmax(-1), relations.softmax(-1)
            )

    @torch.no_grad()
    def parse(self, forms: list[str]) -> Sentence:
        self.network.eval()
        state = self.network(self.words([forms]))
        heads = best_heads(self.network.scores(state)[1][0].tolist())
        tags, _, relations = self.network.scores(state, torch.tensor([heads]))
        best_tags = tags[0, :, : len(self.tags)].argmax(-1).tolist()
        labels = relations[0, :, 1 : len(self.relations)].argmax(-1).tolist()
        roots = [place for place, head in enumerate(heads) if head == place]

        def word(place: int) -> Word:
            form, tag = forms[place], self.tags[best_tags[place]]
            if place in roots:
                relation = "root" if place == roots[0] else "parataxis"
                return Word(form, tag, roots[0], relation)
            return Word(form, tag, heads[place], self.relations[1 + labels[place]])

        return [word(place) for place in range(len(forms))]

    def loss(
        self, sentences: list[Sentence], random: Random, imitation: float
    ) -> Tensor:
        """Summed over words. What a sentence leaves open costs nothing.

        `imitation` is the weight of the distance from the teacher's states, which takes the place of dropout.
        """
        self.network.train(not imitation)
        words = [word for sentence in sentences for word in sentence]
        heads = torch.tensor([[word.head for word in some] for some in sentences])
        is_known = (heads != UNKNOWN) & (
            (heads - torch.arange(heads.shape[1])).abs() <= REACH
        )
        forms = [[word.form for word in sentence] for sentence in sentences]
        state = self.network(self.words(forms, random))
        tags, arcs, relations = self.network.scores(state, heads)

        def surprise(scores: Tensor, labels: list[str], right: list[str]) -> Tensor:
            rows = {
                names: [label in names.split("|") for label in labels]
                + [False] * (LABELS - len(labels))
                for names in set(right)
            }
            is_right = torch.tensor([rows[names] for names in right]).view_as(scores)
            is_right |= ~is_right.any(-1, keepdim=True)
            return scores.logsumexp(-1) - scores.masked_fill(~is_right, -1e4).logsumexp(
                -1
            )

        right = heads.clamp(min=0)[..., None]
        losses = -arcs.log_softmax(-1).take_along_dim(right, -1)[..., 0] * is_known
        losses += surprise(relations, self.relations, [word.relation for word in words])
        losses += surprise(tags, self.tags, [word.tag for word in words])
        weights = torch.tensor(
            [weight(some, word) for some in sentences for word in some]
        )
        rows = torch.tensor([word.state for word in words])
        is_taught = rows != UNKNOWN
        guesses = self.imitation(state.flatten(0, 1)[is_taught])
        distances = (guesses - self.states[rows[is_taught]]).square().mean(1)
        return losses.flatten() @ weights + imitation * distances @ weights[is_taught]
