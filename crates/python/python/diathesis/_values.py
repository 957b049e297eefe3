"""Turns the values that people have in Python into those that the library takes."""

from __future__ import annotations

import csv
import json
import numbers
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _options
from ._errors import NotFoundError, UsageError
from ._frames import Rows, is_frame, read_frame, scalar
from ._options import Option
from ._scratch import Scratch

# A file that these name is written, so no data frame can stand for it.
WRITTEN = {"output", "provenance", "report", "figure"}
_VERB_LISTS = {"verbs", "train"}


def convert(
    command: str, given: Mapping[str, object], scratch: Scratch | None = None
) -> dict[str, Any]:
    """A command's keywords as JSON values. Sheets in memory become files of `scratch`."""
    _options.check_names(command, given)
    options = _options.OF_COMMAND[command]
    return {
        name: _convert(options[name], value, scratch)
        for name, value in given.items()
        if value is not None
    }


def as_list(value: object) -> list[Any]:
    """The items of a collection, or a single value as the only item."""
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    is_single = isinstance(value, (str, bytes, Mapping)) or is_frame(value)
    if is_single or not isinstance(value, Iterable):
        return [value]
    return list(value)


def as_path(path: str | bytes | os.PathLike[Any]) -> str:
    """A path or a name as text, with "~" spelt out as a shell would."""
    return os.path.expanduser(os.fsdecode(path))


def _convert(option: Option, value: object, scratch: Scratch | None) -> object:
    if isinstance(option.default, list):
        converted: object = list(_items(option, value, scratch))
    else:
        converted = _single(option, value, scratch)
    # To the library, no verbs would mean all verbs.
    if converted == [] and option.name in {"verb", *_VERB_LISTS}:
        raise UsageError(f"`{option.name}` is empty; leave it out, or name a verb")
    return converted


def _items(option: Option, value: object, scratch: Scratch | None) -> Iterator[object]:
    if isinstance(value, Mapping) and option.name == "set":
        yield from (f"{key}={_toml(item)}" for key, item in value.items())
    elif isinstance(value, Mapping) and option.name == "where":
        for key, wanted in value.items():
            if not (alternatives := as_list(wanted)):
                raise UsageError(f"`where` lists no value for {key!r}")
            yield from (f"{key}={_text(item)}" for item in alternatives)
    elif isinstance(value, str) and "," in option.value_name:
        yield from (_single(option, item, scratch) for item in value.split(","))
    else:
        for item in as_list(value):
            item = _single(option, item, scratch)
            yield _text(item) if isinstance(item, numbers.Number) else item


def _single(option: Option, value: object, scratch: Scratch | None) -> object:
    is_path = option.value_name.startswith(("FILE", "DIR"))
    if isinstance(value, str) and not is_path:
        return value.lower() if option.choices else str(value)
    if isinstance(value, (str, os.PathLike, bytes)):
        path = as_path(value)
        is_word = path.isalpha() and path != "builtin" and not os.path.exists(path)
        if option.name == "verbs" and is_word:
            raise NotFoundError(f"there is no file {path}; write verbs=[{path!r}]")
        return path
    if scratch and option.name in _VERB_LISTS and isinstance(value, Mapping):
        return _save(option, scratch, ["verb", "class"], _classes(option, value))
    if scratch and is_frame(value) and is_path and option.name not in WRITTEN:
        return _save(option, scratch, *read_frame(value))
    if option.name in _VERB_LISTS and isinstance(value, Iterable):
        verbs = as_list(value)
        if not all(isinstance(verb, str) for verb in verbs):
            raise UsageError(f"`{option.name}` holds an item that is no string")
        return verbs
    if option.name == "patterns" and isinstance(value, Mapping):
        return dict(value)
    if option.value_name == "KEY,..." and isinstance(value, (list, tuple)) and value:
        return ",".join(map(str, value))
    if isinstance(value, Iterable):
        raise UsageError(f"`{option.name}` cannot take a {type(value).__name__}")
    return _text(value) if option.name == "text_column" else scalar(value)


def _classes(option: Option, verbs: Mapping[Any, Any]) -> Iterable[tuple[Any, Any]]:
    if any(as_list(label) != [label] for label in verbs.values()):
        raise UsageError(f"`{option.name}` must map each verb to its one class")
    return verbs.items()


def _save(option: Option, scratch: Scratch, names: list[str], rows: Rows) -> str:
    number = f"-{len(scratch.aliases) + 1}" if isinstance(option.default, list) else ""
    path = scratch.add(option.name + number, ".csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(names)
        writer.writerows(map(_text, row) for row in rows)
    # The readers of corpora take a path alone.
    by_path = option.name in ("metadata", "senses")
    return str(path) if by_path else scratch.aliases[-1][0]


def _text(value: object) -> str:
    """A value as the readers of tables spell it."""
    value = scalar(value)
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if value is None else str(value)


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{_toml(str(key))} = {_toml(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "[" + ", ".join(map(_toml, as_list(value))) + "]"
    if value is None:
        raise UsageError("`set` cannot unset a key; leave the key out")
    return json.dumps(scalar(value), ensure_ascii=False)
