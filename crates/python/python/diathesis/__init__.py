"""Measures how verbs use their arguments in corpora.

Open a `Corpus` and ask it questions, or call a command as a function. A command's
flags are its keywords, and its result is a `Table`:

>>> import diathesis
>>> corpus = diathesis.Corpus("nltk:brown")
>>> corpus.valency(verbs=["melt", "give"]).to_pandas()
>>> diathesis.profile("sample:verbs")
>>> diathesis.run_experiment("study.toml").table("accuracy")
"""

from . import _questions
from ._commands import check, compare, frames, parse, report
from ._corpus import Corpus
from ._diathesis import VERSION as __version__
from ._errors import (
    CountWarning,
    Error,
    FetchError,
    FileError,
    InputError,
    Note,
    NotFoundError,
    ParserError,
    RunError,
    UsageError,
)
from ._pipelines import (
    Run,
    diff,
    fetch,
    gc,
    init,
    inspect,
    run_experiment,
    run_stage,
    runs,
    status,
)
from ._questions import *  # noqa: F403
from ._report import Report
from ._table import Table

__all__ = [
    "Corpus",
    "CountWarning",
    "Error",
    "FetchError",
    "FileError",
    "InputError",
    "NotFoundError",
    "Note",
    "ParserError",
    "Report",
    "Run",
    "RunError",
    "Table",
    "UsageError",
    "__version__",
    "check",
    "compare",
    "diff",
    "fetch",
    "frames",
    "gc",
    "init",
    "inspect",
    "parse",
    "report",
    "run_experiment",
    "run_stage",
    "runs",
    "status",
]
__all__ += _questions.__all__

# Tracebacks and help then show the names that users write.
for _name in set(__all__) - {"__version__"}:
    globals()[_name].__module__ = __name__
