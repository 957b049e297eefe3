"""Has spaCy's `en_core_web_trf` parse the plain sentences from which the student has most to learn."""

from collections import Counter
from pathlib import Path

import torch

import files
from files import Sentence, Word
from student import Student
from universal import universal

# The student reads this many words, and the teacher, which is twenty times as slow, this many of those.
READ, TAUGHT = 700_000, 160_000
SENTENCES_A_FILE = 500
CORE = "obj iobj xcomp ccomp compound:prt obl:unmarked nsubj nsubj:pass".split()


def indirect_shares(treebanks: list[Sentence]) -> dict[str, float]:
    """For each form of a verb that has been seen with an indirect object, how often it has one."""
    forms = Counter(word.form.lower() for sentence in treebanks for word in sentence)
    having = Counter(
        sentence[word.head].form.lower()
        for sentence in treebanks
        for word in sentence
        if word.relation == "iobj"
    )
    return {form: count / forms[form] for form, count in having.items()}


def first_words(lines: list[str], most: int) -> list[str]:
    ends = torch.tensor([len(line.split()) for line in lines]).cumsum(0)
    return lines[: int((ends <= most).sum())]


def hardest(lines: list[str], student: Student, shares: dict[str, float]) -> list[str]:
    """Verbs of giving and telling are rare in the treebanks, so their sentences get more than their share."""
    giving = {form for form, share in shares.items() if share >= 0.04}
    lines = [
        line
        for number, line in enumerate(lines)
        if number % 4 == 0 or not giving.isdisjoint(line.lower().split())
    ]
    lines = first_words(lines, READ)
    core = [student.relations.index(relation) for relation in CORE]
    verbs = [number for number, tag in enumerate(student.tags) if tag.startswith("VB")]
    doubts = [0.0] * len(lines)
    for number, tags, heads, relations in student.chances(
        [line.split() for line in lines]
    ):
        of_arcs = (1 - heads.amax(1) * relations.amax(1)) * relations[:, core].sum(
            1
        ).sqrt()
        is_verb = tags[:, verbs].sum(1)
        doubt = of_arcs + 2 * is_verb * (1 - is_verb) + 0.5 * relations[:, core[1]]
        doubts[number] = float(doubt.sum()) / (len(doubt) + 5)
    order = sorted(range(len(lines)), key=lambda number: -doubts[number])
    return first_words([lines[number] for number in order], TAUGHT)


class Teacher:
    def __init__(self) -> None:
        import spacy

        self.language = spacy.load(
            "en_core_web_trf", exclude=["ner", "lemmatizer", "attribute_ruler"]
        )

    def parse(self, lines: list[str]) -> list[Sentence]:
        """In a line, a space parts two tokens as in the text, and a tab two that touched."""
        from spacy.tokens import Doc

        def document(line: str) -> Doc:
            words = line.split()
            spaces = [character == " " for character in line if character in " \t"]
            starts = [place == 0 for place in range(len(words))]
            return Doc(self.language.vocab, words, [*spaces, False], sent_starts=starts)

        return [
            [Word(token.text, token.tag_, token.head.i, token.dep_) for token in parsed]
            for parsed in self.language.pipe(map(document, lines), batch_size=16)
        ]


def taught_sentences(
    folder: Path, student: Student, treebanks: list[Sentence]
) -> list[Sentence]:
    shares, chosen = indirect_shares(treebanks), folder / "chosen.txt"
    if not chosen.exists():
        lines = (folder / "text.txt").read_text(encoding="utf-8").splitlines()
        # Sentences of one length need no padding.
        lines = sorted(hardest(lines, student, shares), key=len)
        with files.whole(chosen) as unfinished:
            unfinished.write_text("\n".join(lines), encoding="utf-8")
    lines, teacher, sentences = (
        chosen.read_text(encoding="utf-8").splitlines(),
        None,
        [],
    )
    for start in range(0, len(lines), SENTENCES_A_FILE):
        path = folder / f"taught-{start:06}.conllu"
        if not path.exists():
            print(f"The teacher parses sentence {start} of {len(lines)}", flush=True)
            teacher = teacher or Teacher()
            files.write(path, teacher.parse(lines[start : start + SENTENCES_A_FILE]))
        sentences += files.read(path)
    takes_indirect = set(shares)
    return [universal(sentence, takes_indirect) for sentence in sentences]
