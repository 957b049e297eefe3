"""Writes `_keywords.py` and `_questions.py` from the library's own commands and options.

Usage: python -m diathesis._write_keywords
"""

from __future__ import annotations

import json
from pathlib import Path

from . import _diathesis
from ._options import OF_COMMAND, Option, of_group
from ._values import WRITTEN

_MADE = "`python -m diathesis._write_keywords` made this."

_HEAD = f'''\
"""The types of the keywords, and a method for each question.

{_MADE}
"""

# fmt: off
from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ._frames import Frame
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

File: TypeAlias = str | os.PathLike[str]
'''

_METHODS = """

class Questions:
    def _ask(self, command: str, options: Mapping[str, object]) -> Table:
        raise NotImplementedError
"""

_METHOD = '''
    def {name}(self, **options: Unpack[{keywords}]) -> Table:
        """{summary}."""
        return self._ask("{name}", options)
'''

_FUNCTIONS = f'''\
"""A function for each question. {_MADE}"""

# fmt: off
from __future__ import annotations

from typing import TYPE_CHECKING

from ._corpus import Corpus, Source
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords

__all__ = '''

_FUNCTION = '''

def {name}(*sources: Source | Corpus, **options: Unpack[keywords.{keywords}]) -> Table:
    """Short for `Corpus(*sources).{name}(**options)`."""
    return Corpus._of(sources).{name}(**options)
'''

# Groups that several commands have whole.
_SHARED = ("counting", "output", "page", "pipeline", "reading", "parsing", "work")

_BY_NAME = {
    **dict.fromkeys(WRITTEN, "File"),
    "text_column": "str | int",
    "verbs": "File | Iterable[str] | Mapping[str, str] | Frame",
    "train": "File | Mapping[str, str] | Frame",
    "by": "str | Iterable[str]",
    "keys": "str | Iterable[str]",
    "patterns": "File | Mapping[str, str]",
    "bounds": "str | Iterable[float]",
    "values": "str | Iterable[str | int]",
}
_BY_VALUE_NAME = {
    "BOOL": "bool",
    "DIR": "File",
    "FILE": "File | Frame",
    "N": "int",
    "SECONDS": "int",
    "WORDS": "int",
}


def _type(option: Option) -> str:
    if isinstance(option.default, bool):
        return "bool"
    if option.name in _BY_NAME:
        return f"{_BY_NAME[option.name]} | None"
    if option.choices:
        kind = f"Literal{json.dumps(list(option.choices))}"
    elif isinstance(option.default, (int, float)):
        kind = type(option.default).__name__
    else:
        kind = _BY_VALUE_NAME.get(option.value_name, "str")
    if isinstance(option.default, list):
        kind += f" | Iterable[{kind}]"
    if option.name in ("set", "where"):
        kind += " | Mapping[str, Any]"
    return f"{kind} | None"


def _declare(name: str, bases: list[str], fields: list[str]) -> str:
    lines = [f"class {name}({', '.join(bases or ['TypedDict'])}, total=False):"]
    return "\n\n" + "\n    ".join(lines + (fields or ["pass"])) + "\n"


def _keywords_of(command: str) -> str:
    return command.title().replace("_", "") + "Keywords"


def _types() -> str:
    text, shared = _HEAD, {}
    for group in _SHARED:
        fields = [f"{option.name}: {_type(option)}" for option in of_group(group)]
        shared[f"_{group.title()}"] = fields
        text += _declare(f"_{group.title()}", [], fields)
    for command, options in OF_COMMAND.items():
        fields = [f"{name}: {_type(item)}" for name, item in options.items()]
        bases = [base for base in shared if set(shared[base]) <= set(fields)]
        inherited = {field for base in bases for field in shared[base]}
        own = [line for line in fields if line not in inherited]
        text += _declare(_keywords_of(command), bases, own)
    return text


def sources() -> dict[str, str]:
    """What each generated file should hold."""
    # A command that takes two corpora, or none, is written by hand.
    commands = [
        {"name": name, "summary": summary, "keywords": _keywords_of(name)}
        for name, summary, _, compares, reads in _diathesis.commands()
        if reads and not compares
    ]
    names = json.dumps(sorted(command["name"] for command in commands))
    methods = "".join(map(_METHOD.format_map, commands))
    functions = "".join(map(_FUNCTION.format_map, commands))
    return {
        "_keywords.py": _types() + _METHODS + methods,
        "_questions.py": f"{_FUNCTIONS}{names}\n{functions}",
    }


if __name__ == "__main__":
    for _name, _text in sources().items():
        Path(__file__).with_name(_name).write_text(_text)
