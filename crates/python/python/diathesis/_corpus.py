"""A corpus, and the questions that it answers."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from . import _diathesis, _inputs, _options, _values
from ._errors import NotFoundError, UsageError
from ._frames import Frame, is_frame
from ._keywords import Questions
from ._report import Report
from ._scratch import Scratch
from ._table import Table, deliver
from ._work import Notes, perform

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords

T = TypeVar("T")
Source: TypeAlias = str | os.PathLike[str] | Iterable[Any] | Frame
_Opened: TypeAlias = tuple[list[str], str]

# What tables and notes call the texts in memory: a corpus's, and those compared with it.
_TEXTS, _OTHER = "(texts)", "(other texts)"


class Corpus(Questions):
    """Text to ask questions of.

    `sources` are files, folders, archives, glob patterns or names such as
    "nltk:brown"; or one list of texts; or one data frame, whose other columns are
    metadata for `by` and `where`. Files are read anew for each question. Texts and
    data frames are copied now.

    The keywords hold for every question, unless that question gives its own.
    """

    def __init__(
        self, *sources: Source, **options: Unpack[keywords.CorpusKeywords]
    ) -> None:
        self._set_up(sources, options)
        self._find()

    @classmethod
    def from_texts(
        cls, texts: str | Iterable[str], **options: Unpack[keywords.CorpusKeywords]
    ) -> Corpus:
        """A corpus in which each string is a document, even one that names a file."""
        return cls({"text": _inputs.texts_of(texts)}, **options)

    def compare(
        self,
        other: Source | Corpus | None = None,
        **options: Unpack[keywords.CompareKeywords],
    ) -> Table:
        """Finds which verbs differ in which rate: between corpora, or values of `by`."""
        if other is None:
            return self._ask("compare", options)
        other = Corpus._of((other,))
        for name, *_ in _options.of_group("parsing"):
            if name not in options and self._options.get(name) != other._options.get(
                name
            ):
                raise UsageError(f"one parser serves both, but they differ in `{name}`")
        return self._ask("compare", options, other)

    def report(self, **options: Unpack[keywords.ReportKeywords]) -> Report:
        """Makes the page about the counted verbs, which a notebook shows inline."""
        return Report(self._call("report", options, _diathesis.report)[0])

    def check(self, **options: Unpack[keywords.CheckKeywords]) -> dict[str, Any]:
        """Says what the corpus holds: format, sentences, words, keys and problems."""
        summary, _ = self._call(
            "check", options, lambda task, corpus, _: _diathesis.check(task, corpus)
        )
        return dict(json.loads(summary))

    def parse(
        self,
        output: str | os.PathLike[str] | None = None,
        *,
        no_parse: bool = False,
        **options: Unpack[keywords.ParseKeywords],
    ) -> str | None:
        """Gives the corpus as CoNLL-U, or writes that to the file `output`.

        With `no_parse`, tagged text stays as it is, without a parse.
        """
        if no_parse and options.get("parse"):
            raise UsageError("`no_parse` cannot be used with `parse`")
        path = None if output is None else _values.as_path(output)
        return self._call(
            "parse",
            {**options, "parse": not no_parse},
            lambda task, corpus, _: _diathesis.parse(task, corpus, path),
        )[0]

    def __repr__(self) -> str:
        if self._rows:
            return f"<diathesis.Corpus of {self._rows:,} texts>"
        return f"diathesis.Corpus({', '.join(map(repr, self._paths))})"

    @classmethod
    def _of(cls, sources: tuple[Source | Corpus, ...]) -> Corpus:
        """The corpus for a single question, which will itself find the files."""
        if len(sources) == 1 and isinstance(sources[0], Corpus):
            return sources[0]
        corpus = cls.__new__(cls)
        corpus._set_up(sources, {})
        return corpus

    def _set_up(self, sources: tuple[Any, ...], options: Mapping[str, object]) -> None:
        match sources:
            case (frame, str(column)) if is_frame(frame):
                sources, options = (frame,), {"text_column": column, **options}
        self._home, self._scratch = os.getcwd(), Scratch()
        self._options = _values.convert("Corpus", options, self._scratch)
        self._paths: list[str] = []
        self._rows = 0
        found = _inputs.sort_out(sources)
        if isinstance(found, list):
            self._paths = found
        else:
            self._rows = _inputs.write(self._scratch.add("texts", ".jsonl"), *found)

    def _find(self) -> None:
        try:
            self._call(
                "Corpus", {}, lambda task, corpus, _: _diathesis.find(task, corpus)
            )
        except NotFoundError as error:
            if any("/" not in path for path in self._paths):
                error.args = (f"{error}. For texts themselves, use Corpus.from_texts",)
            raise

    def _ask(
        self, command: str, options: Mapping[str, object], other: Corpus | None = None
    ) -> Table:
        scratch = Scratch()

        def ask(task: _diathesis.Task, corpus: _Opened, given: str) -> _diathesis.Table:
            second = other._describe(json.loads(given), _OTHER) if other else None
            return _diathesis.ask(task, corpus, second, command, given)

        if other:
            scratch.aliases += [
                (_OTHER if name == _TEXTS else name, path)
                for name, path in other._scratch.aliases
            ]
        table = deliver(*self._call(command, options, ask, scratch), options)
        # Its provenance will hash the copies.
        table._inputs = [self._scratch, scratch, *([other._scratch] if other else [])]
        return table

    def _call(
        self,
        command: str,
        options: Mapping[str, object],
        work: Callable[[_diathesis.Task, _Opened, str], T],
        scratch: Scratch | None = None,
    ) -> tuple[T, Notes]:
        scratch = scratch or Scratch()
        given = _values.convert(command, options, scratch)
        corpus = self._describe(given)
        return perform(
            lambda task: work(task, corpus, json.dumps(given)),
            {**self._options, **given},
            self._scratch.aliases + scratch.aliases,
            warn=command != "Corpus",
        )

    def _describe(self, given: dict[str, Any], alias: str = _TEXTS) -> _Opened:
        """The inputs and the keywords by which the library opens it for a question."""
        options = self._merge(given)
        if not self._rows:
            return list(map(self._from_home, self._paths)), json.dumps(options)
        # These keywords are meant for the texts, and must not act on their copy.
        if "encoding" in options:
            raise UsageError("`encoding` is for files; texts in memory are decoded")
        if "format" in options:
            options.setdefault("text_column", "text")
        return [alias], json.dumps(options)

    def _merge(self, given: dict[str, Any]) -> dict[str, Any]:
        """The corpus's keywords, overridden by a question's."""
        own = dict(self._options)
        if isinstance(own.get("metadata"), str):
            own["metadata"] = self._from_home(own["metadata"])
        keys = [_keys(options.get("where", [])) for options in (own, given)]
        # Values of one key are alternatives, so the question would widen the corpus.
        if shared := keys[0] & keys[1]:
            raise UsageError(f"the corpus already has a `where` on {min(shared)!r}")
        lists = {name for name in own if isinstance(own[name], list) and name in given}
        return {**own, **given, **{name: own[name] + given[name] for name in lists}}

    def _from_home(self, path: str) -> str:
        """The same input, even if the program has changed its folder since."""
        is_same = _inputs.is_name(path) or os.getcwd() == self._home
        return path if is_same else os.path.join(self._home, path)


def _keys(filters: list[object]) -> set[str]:
    keys = {str(test).partition("=")[0].strip().lower() for test in filters}
    # Bounds only ever narrow.
    return {key for key in keys if "<" not in key and ">" not in key}


_options.document(Corpus.__init__, "Corpus", "Finds the files, or copies the texts.")
_options.document(vars(Corpus)["from_texts"].__func__, "Corpus")
for _command in _options.OF_COMMAND.keys() & set(dir(Corpus)):
    _options.document(getattr(Corpus, _command), _command)
