"""Saves pipelines of several shapes, with random weights, in the folder that is named. Prints their names."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import numpy
import spacy
from spacy.training import Example

WORDS = "She gave the dog a bone , and it ran".split()
ANNOTATION = {
    "words": WORDS,
    "tags": "PRP VBD DT NN DT NN , CC PRP VBD".split(),
    "pos": "PRON VERB DET NOUN DET NOUN PUNCT CCONJ PRON VERB".split(),
    "morphs": ["Case=Nom", "Tense=Past|VerbForm=Fin", *[""] * 8],
    "lemmas": "she give the dog a bone , and it run".split(),
    "heads": [1, 1, 3, 1, 5, 1, 9, 9, 9, 1],
    "deps": "nsubj ROOT det iobj det obj punct cc nsubj conj".split(),
}


def encoder(
    width: int, depth: int, pieces: int, attributes: str, vectors: bool
) -> dict[str, Any]:
    """Describes an encoder in two parts."""
    return {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2",
            "width": width,
            "attrs": attributes.split(),
            "rows": [300 + len(name) for name in attributes.split()],
            "include_static_vectors": vectors,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": width,
            "depth": depth,
            "window_size": 1,
            "maxout_pieces": pieces,
        },
    }


def save(
    folder: Path, model: dict[str, Any], width: int, hidden: int, pieces: int
) -> None:
    """Builds a pipeline on an encoder."""
    nlp, random = spacy.blank("en"), numpy.random.default_rng(1)
    for word in WORDS:
        nlp.vocab.set_vector(word, random.normal(size=50).astype("f"))
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": width}
    labeller = {"model": {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}}
    scorer = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": hidden,
        "maxout_pieces": pieces,
        "use_upper": True,
        "tok2vec": listener,
    }
    nlp.add_pipe("tok2vec", config={"model": model})
    nlp.add_pipe("tagger", config=labeller)
    nlp.add_pipe("morphologizer", name="forms", config=labeller)
    nlp.add_pipe("parser", config={"model": scorer, "min_action_freq": 1})
    nlp.add_pipe("trainable_lemmatizer", config={**labeller, "min_tree_freq": 1})
    example = Example.from_dict(nlp.make_doc(" ".join(WORDS)), ANNOTATION)
    nlp.initialize(lambda: [example])
    for _, component in nlp.pipeline:
        for node in component.model.walk():
            for name in filter(node.has_param, node.param_names):
                shape = node.get_param(name).shape
                node.set_param(name, random.normal(0, 0.3, shape).astype("f"))
    nlp.to_disk(folder)
    print(folder.name)


def main() -> None:
    """Saves the two shapes that `spacy init config` writes, and two odd ones."""
    folder, usual = Path(sys.argv[1]), "NORM PREFIX SUFFIX SHAPE"
    save(folder / "efficiency", encoder(96, 4, 3, usual, False), 96, 128, 3)
    save(folder / "accuracy", encoder(256, 8, 3, usual, True), 256, 128, 3)
    save(folder / "odd", encoder(40, 1, 2, f"SPACY ORTH {usual}", True), 40, 20, 2)
    whole = {
        "@architectures": "spacy.HashEmbedCNN.v2",
        "width": 100,
        "depth": 2,
        "embed_size": 200,
        "window_size": 1,
        "maxout_pieces": 3,
        "subword_features": True,
        "pretrained_vectors": None,
    }
    save(folder / "whole", whole, 100, 64, 2)


if __name__ == "__main__":
    main()
