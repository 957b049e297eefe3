"""Measures how verbs use their arguments in corpora.

Open a `Corpus` and ask it questions, or call a command as a function. A command's
flags are its keywords, and its result is a `Table`:

>>> import diathesis
>>> corpus = diathesis.Corpus("nltk:brown")
>>> corpus.valency(verbs=["melt", "give"]).to_pandas()
>>> diathesis.profile("sample:verbs")
>>> diathesis.run_experiment("study.toml").table("accuracy")
"""

from ._commands import check as check
from ._commands import compare as compare
from ._commands import frames as frames
from ._commands import lookup as lookup
from ._commands import match as match
from ._commands import parse as parse
from ._commands import report as report
from ._corpus import Corpus as Corpus
from ._diathesis import VERSION as _VERSION
from ._errors import CountWarning as CountWarning
from ._errors import Error as Error
from ._errors import FetchError as FetchError
from ._errors import FileError as FileError
from ._errors import InputError as InputError
from ._errors import Note as Note
from ._errors import NotFoundError as NotFoundError
from ._errors import ParserError as ParserError
from ._errors import RunError as RunError
from ._errors import UsageError as UsageError
from ._pipelines import Run as Run
from ._pipelines import diff as diff
from ._pipelines import fetch as fetch
from ._pipelines import gc as gc
from ._pipelines import init as init
from ._pipelines import inspect as inspect
from ._pipelines import run_experiment as run_experiment
from ._pipelines import run_stage as run_stage
from ._pipelines import runs as runs
from ._pipelines import status as status
from ._questions import *  # noqa: F403
from ._report import Report as Report
from ._table import Table as Table

__version__ = _VERSION

# Tracebacks and help then show the names that users write.
for _name in dir():
    if not _name.startswith("_"):
        globals()[_name].__module__ = __name__
