"""Tells files from texts, and hands texts in memory to the readers."""

from __future__ import annotations

import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._errors import InputError, UsageError
from ._frames import Rows, is_frame, read_frame, scalar
from ._values import as_list, as_path

# Names that are not paths.
_SCHEMES = ("nltk:", "web:", "sample:", "verbnet:")
# The first word of a sentence in CoNLL-U, or the start of a Penn tree.
_ANNOTATED = re.compile(
    r"^1\t([^\t\n]*\t){8}|\A[\s(]*\((ROOT|TOP|S[A-Z]*)\s*\([A-Z]", re.M
)


def is_name(text: str) -> bool:
    """Whether an input means the same in any folder."""
    return text == "-" or text.startswith(_SCHEMES)


def sort_out(sources: Sequence[Any]) -> list[str] | tuple[list[str], Rows]:
    """The paths that `sources` name, or else the columns and rows that they hold."""
    if len(sources) != 1 or isinstance(sources[0], (str, bytes, os.PathLike)):
        return [_path(item) for source in sources for item in as_list(source)]
    source = sources[0]
    if is_frame(source):
        return read_frame(source)
    if isinstance(source, Mapping):
        return _from_columns(source)
    if not isinstance(source, Iterable) or hasattr(source, "read"):
        raise TypeError(f"cannot read a corpus from a {type(source).__name__}")
    items = _items(source)
    if items and all(isinstance(item, Mapping) for item in items):
        names = list(dict.fromkeys(itertools.chain.from_iterable(items)))
        return list(map(str, names)), ([*map(item.get, names)] for item in items)
    if _are_texts(items):
        return ["text"], zip(texts_of(items))
    return [_path(item) for item in items]


def texts_of(source: Any) -> list[object]:
    """One text or a collection of them, in which a missing value is an empty text."""
    return [_text(text) for text in _items(source)]


def write(path: Path, names: list[str], rows: Rows) -> int:
    """Writes rows as JSON Lines, in which a line's number is a row's. Counts them."""
    count = 0
    with path.open("w", encoding="utf-8") as file:
        for count, row in enumerate(rows, 1):
            record = dict(zip(names, map(_cell, row)))
            try:
                file.write(json.dumps(record, ensure_ascii=False) + "\n")
            except UnicodeEncodeError:
                raise InputError(f"row {count} holds a lone surrogate") from None
    if not count:
        raise InputError("there is no text: the list or data frame is empty")
    return count


def _cell(value: object) -> object:
    if isinstance(value, str):
        if _ANNOTATED.search(value, 0, 2000):
            raise InputError(
                "a text holds CoNLL-U or a bracketed tree, which would be read as "
                "words; save it as a file, and name that"
            )
        return value
    if isinstance(value, Mapping):
        return {str(key): _cell(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(map(_cell, value))
    return scalar(value)


def _items(source: Any) -> list[Any]:
    # pyarrow's own scalars are no strings.
    return list(source.to_pylist()) if hasattr(source, "to_pylist") else as_list(source)


def _path(source: Any) -> str:
    if not isinstance(source, (str, bytes, os.PathLike)):
        kind = type(source).__name__
        raise TypeError(f"expected a path, or one data frame or list; got a {kind}")
    return as_path(source)


def _text(text: object) -> object:
    if not isinstance(text, (str, bytes)) and scalar(text) is not None:
        raise TypeError(f"a text must be a string, not a {type(text).__name__}")
    return text


def _from_columns(columns: Mapping[Any, Any]) -> tuple[list[str], Rows]:
    if all(isinstance(text, str) for text in columns.values()):
        return ["id", "text"], columns.items()
    cells = [_items(column) for column in columns.values()]
    if len({len(column) for column in cells}) > 1:
        raise InputError("the columns differ in length")
    return list(map(str, columns)), zip(*cells)


def _are_texts(items: list[Any]) -> bool:
    """Whether a list holds texts. A mistyped path must not pass for a text."""
    if any(isinstance(item, os.PathLike) for item in items):
        return False
    strings = [item for item in items if isinstance(item, str)]
    prose = next(filter(_is_prose, strings), None)
    if prose is None:
        return not strings
    for item in strings:
        has_word = len(item) < 4096 and re.search(r"\w", item)
        if has_word and (item.startswith(_SCHEMES) or os.path.exists(item)):
            raise UsageError(
                f"{item!r} names an input, but {prose[:60]!r} does not; use "
                "Corpus.from_texts for texts, or pathlib.Path for files"
            )
    return True


def _is_prose(text: str) -> bool:
    if "\n" in text or len(text) >= 4096:
        return True
    ends_as_path = (
        re.search(r"(\.[A-Za-z]\w{0,7}|[/\\*])\Z", text) and "://" not in text
    )
    return bool(re.search(r"\S\s+\S", text)) and not (
        ends_as_path or os.path.exists(text)
    )
