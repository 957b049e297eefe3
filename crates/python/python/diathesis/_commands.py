"""The functions for commands that `_questions.py` cannot make in its usual way."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _diathesis, _options, _questions, _values
from ._corpus import Corpus, Source
from ._errors import UsageError
from ._frames import Frame
from ._report import Report
from ._scratch import Scratch
from ._table import Table, deliver
from ._work import perform

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords


def compare(
    *sources: Source | Corpus, **options: Unpack[keywords.CompareKeywords]
) -> Table:
    """`compare(a, b)` is short for `Corpus(a).compare(b)`."""
    if options.get("by") is not None:
        return Corpus._of(sources).compare(**options)
    if len(sources) != 2:
        raise UsageError("give two corpora, or one with a key for `by`")
    return Corpus._of(sources[:1]).compare(sources[1], **options)


def report(
    *sources: Source | Corpus, **options: Unpack[keywords.ReportKeywords]
) -> Report:
    """Short for `Corpus(*sources).report(**options)`."""
    return Corpus._of(sources).report(**options)


def check(
    *sources: Source | Corpus, **options: Unpack[keywords.CheckKeywords]
) -> dict[str, Any]:
    """Short for `Corpus(*sources).check(**options)`."""
    return Corpus._of(sources).check(**options)


def parse(
    *sources: Source | Corpus,
    output: str | os.PathLike[str] | None = None,
    no_parse: bool = False,
    **options: Unpack[keywords.ParseKeywords],
) -> str | None:
    """Short for `Corpus(*sources).parse(**options)`."""
    return Corpus._of(sources).parse(output, no_parse=no_parse, **options)


def frames(
    framenet: str | os.PathLike[str], **options: Unpack[keywords.FramesKeywords]
) -> Table:
    """Measures how alike the verbs of each FrameNet frame are in argument structure.

    `framenet` is a release 1.5 or 1.7: a folder, a zip or "nltk:framenet_v17".
    """
    given = _values.convert("frames", options)
    name, text = _values.as_path(framenet), json.dumps(given)
    return deliver(
        *perform(lambda task: _diathesis.frames(task, name, text), given), given
    )


def lookup(
    *lemmas: str | Iterable[str], **options: Unpack[keywords.LookupKeywords]
) -> Table:
    """Gives the built-in norms of these English verbs, or of all."""
    if not lemmas:
        return _ask_of_no_corpus("lookup", options)
    given = [*lemmas, options.get("verb") or []]
    verbs = [verb for some in given for verb in _values.as_list(some)]
    return _ask_of_no_corpus("lookup", {**options, "verb": verbs})


def match(
    source: str | os.PathLike[str] | Frame | None = None,
    /,
    **options: Unpack[keywords.MatchKeywords],
) -> Table:
    """Picks matched stimuli from a file or a data frame, or from the built-in norms."""
    return _ask_of_no_corpus("match", {"table": source, **options})


def _ask_of_no_corpus(command: str, options: Mapping[str, object]) -> Table:
    scratch = Scratch()
    given = _values.convert(command, options, scratch)
    answer = perform(
        lambda task: _diathesis.ask(task, None, None, command, json.dumps(given)),
        given,
        scratch.aliases,
    )
    table = deliver(*answer, given)
    # Its provenance will hash the copies.
    table._inputs = [scratch]
    return table


_options.document(frames, "frames")
_options.document(lookup, "lookup")
_options.document(match, "match")
for _command in _options.OF_COMMAND.keys() & set(dir(Corpus)):
    _summary = (getattr(Corpus, _command).__doc__ or "").partition("\n\nKeywords")[0]
    _function = globals().get(_command) or getattr(_questions, _command)
    _options.document(_function, _command, f"{_summary}\n\n{_function.__doc__}")
