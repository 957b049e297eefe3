"""Prints what spaCy makes of some sentences.

Standard input is a JSON list of sentences, each a text or a list of tokens. Standard output is a JSON list
of their words. The first argument is the model. With `tokens` after it, a word is only its form.
"""

from __future__ import annotations

import json
import sys

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token


def document(nlp: Language, sentence: str | list[str]) -> Doc:
    """Makes a document that the parser must treat as one sentence."""
    if isinstance(sentence, str):
        tokens = nlp.tokenizer(sentence)
        words = [token.text for token in tokens]
        spaces = [bool(token.whitespace_) for token in tokens]
    else:
        words, spaces = sentence, [True] * len(sentence)
    return Doc(
        nlp.vocab,
        words=words,
        spaces=spaces,
        sent_starts=[i == 0 for i in range(len(words))],
    )


def columns(token: Token) -> list[str]:
    """Gives a word's form, lemma, tags, features, head and relation."""
    head = 0 if token.head.i == token.i else token.head.i + 1
    return [
        token.text_with_ws,
        token.lemma_,
        token.pos_,
        token.tag_,
        str(token.morph),
        str(head),
        token.dep_,
    ]


def main() -> None:
    """Answers the sentences on standard input."""
    nlp = spacy.load(sys.argv[1], exclude=["ner", "senter"])
    docs = (document(nlp, sentence) for sentence in json.load(sys.stdin.buffer))
    if sys.argv[2:] == ["tokens"]:
        json.dump([[[token.text_with_ws] for token in doc] for doc in docs], sys.stdout)
    else:
        json.dump(
            [
                [columns(token) for token in doc]
                for doc in nlp.pipe(docs, batch_size=64)
            ],
            sys.stdout,
        )


if __name__ == "__main__":
    main()
