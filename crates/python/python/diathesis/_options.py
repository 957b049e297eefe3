"""Makes keywords of the library's options, so that none is defined twice."""

from __future__ import annotations

import difflib
import inspect
import json
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from . import _diathesis


class Option(NamedTuple):
    """One keyword. Its default is a Boolean for a switch, and a list for a list."""

    name: str
    help: str
    default: Any = None
    value_name: str = ""
    choices: Sequence[str] = ()


# The options that only Python has in this form.
_OWN_GROUPS = {
    "work": [
        Option("threads", "Threads to use (by default, one a core)", None, "N"),
        Option(
            "progress",
            "Whether to show a progress bar (by default, in a notebook or terminal)",
            None,
            "BOOL",
        ),
    ],
    "pipeline": [
        Option(
            "set",
            "Keys to override, as in {'model-verbs.folds': 5}",
            [],
            "KEY=VALUE",
        ),
        Option(
            "runs",
            "The folder that holds the store and each pipeline's latest run",
            "runs",
            "DIR",
        ),
    ],
    "executor": [
        Option(
            "executor",
            "Where shards and per-frame models run",
            "local",
            choices=["local", "slurm"],
        ),
        Option("sbatch", "Options for sbatch, after those of the pipeline", [], "TEXT"),
    ],
    "sentences": [
        Option("no_sentences", "Leave sentences out of the report", False),
    ],
}

_CORPUS = ("reading", "parsing", "work")

# The groups of options that each command takes.
_GROUPS: dict[str, Sequence[str]] = {
    "Corpus": _CORPUS,
    **{
        name: (
            name,
            "output",
            *["page"] * has_report,
            *(_CORPUS if reads else ["work"]),
        )
        for name, _, has_report, _, reads in _diathesis.commands()
    },
    "report": ("counting", "sentences", *_CORPUS),
    "check": ("reading", "work"),
    "parse": _CORPUS,
    "frames": ("frames", "output", "work"),
    "run_experiment": ("pipeline", "executor", "work"),
    "run_stage": ("pipeline", "executor", "work"),
    "status": ("pipeline", "work"),
    "inspect": ("inspect", "output", "pipeline", "work"),
    "runs": ("output",),
}


def of_group(group: str) -> list[Option]:
    """The options of a question, or of a group that commands share."""
    if group in _OWN_GROUPS:
        return _OWN_GROUPS[group]
    return [Option(**entry) for entry in json.loads(_diathesis.describe(group))]


# Each command's options by name.
OF_COMMAND = {
    command: {option.name: option for group in groups for option in of_group(group)}
    for command, groups in _GROUPS.items()
}


def check_names(command: str, keywords: Mapping[str, object]) -> None:
    """Refuses a keyword that the command lacks, as any Python function does."""
    known = OF_COMMAND[command]
    for name in keywords.keys() - known.keys():
        nearest = difflib.get_close_matches(name, known, 1)
        hint = f". Did you mean {nearest[0]!r}?" if nearest else ""
        raise TypeError(
            f"{command}() got an unexpected keyword argument {name!r}{hint}"
        )


def in_keywords(message: str) -> str:
    """Rewrites the flags that a message names, but not those of a quoted command."""
    known = {name for options in OF_COMMAND.values() for name in options}

    def rewrite(match: re.Match[str]) -> str:
        name = (match[1] or "").replace("-", "_")
        return f"`{name}`" if name in known else match[0]

    return re.sub(r"`[^`]*`|(?<![\w-])--([a-z]+(?:-[a-z]+)*)", rewrite, message)


def document(function: Callable[..., object], command: str, text: str = "") -> None:
    """Spells out a function's `**options` in its signature and its docstring."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())[:-1]
    lines = [text or inspect.getdoc(function) or "", "", "Keywords", "--------"]
    for name, description, default, _, choices in OF_COMMAND[command].values():
        default = None if default == [] else default
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(name, kind, default=default))
        facts = ["{" + ", ".join(map(repr, choices)) + "}"] if choices else []
        facts += [f"default {default!r}"] if default is not None else []
        lines.append(" : ".join([name, ", ".join(facts)] if facts else [name]))
        description = re.sub(r"; repeat it.*", ", or a list of them", description)
        description = re.sub(r"(?<![\w-])--([a-z-]+)", _keyword, description)
        lines.append(textwrap.indent(textwrap.fill(description + ".", 76), "    "))
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    function.__doc__ = "\n".join(lines)


def _keyword(flag: re.Match[str]) -> str:
    return f"`{flag[1].replace('-', '_')}`"
