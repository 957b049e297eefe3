"""A function for each question. `python -m diathesis._write_keywords` made this."""

# fmt: off
from __future__ import annotations

from typing import TYPE_CHECKING

from ._corpus import Corpus, Source
from ._table import Table

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords

__all__ = ["alternations", "arguments", "classify", "constructions", "linking", "profile", "review", "roles", "sketch", "trend", "tuples", "valency"]


def profile(*sources: Source | Corpus, **options: Unpack[keywords.ProfileKeywords]) -> Table:
    """Short for `Corpus(*sources).profile(**options)`."""
    return Corpus._of(sources).profile(**options)


def valency(*sources: Source | Corpus, **options: Unpack[keywords.ValencyKeywords]) -> Table:
    """Short for `Corpus(*sources).valency(**options)`."""
    return Corpus._of(sources).valency(**options)


def alternations(*sources: Source | Corpus, **options: Unpack[keywords.AlternationsKeywords]) -> Table:
    """Short for `Corpus(*sources).alternations(**options)`."""
    return Corpus._of(sources).alternations(**options)


def constructions(*sources: Source | Corpus, **options: Unpack[keywords.ConstructionsKeywords]) -> Table:
    """Short for `Corpus(*sources).constructions(**options)`."""
    return Corpus._of(sources).constructions(**options)


def arguments(*sources: Source | Corpus, **options: Unpack[keywords.ArgumentsKeywords]) -> Table:
    """Short for `Corpus(*sources).arguments(**options)`."""
    return Corpus._of(sources).arguments(**options)


def sketch(*sources: Source | Corpus, **options: Unpack[keywords.SketchKeywords]) -> Table:
    """Short for `Corpus(*sources).sketch(**options)`."""
    return Corpus._of(sources).sketch(**options)


def tuples(*sources: Source | Corpus, **options: Unpack[keywords.TuplesKeywords]) -> Table:
    """Short for `Corpus(*sources).tuples(**options)`."""
    return Corpus._of(sources).tuples(**options)


def roles(*sources: Source | Corpus, **options: Unpack[keywords.RolesKeywords]) -> Table:
    """Short for `Corpus(*sources).roles(**options)`."""
    return Corpus._of(sources).roles(**options)


def linking(*sources: Source | Corpus, **options: Unpack[keywords.LinkingKeywords]) -> Table:
    """Short for `Corpus(*sources).linking(**options)`."""
    return Corpus._of(sources).linking(**options)


def review(*sources: Source | Corpus, **options: Unpack[keywords.ReviewKeywords]) -> Table:
    """Short for `Corpus(*sources).review(**options)`."""
    return Corpus._of(sources).review(**options)


def trend(*sources: Source | Corpus, **options: Unpack[keywords.TrendKeywords]) -> Table:
    """Short for `Corpus(*sources).trend(**options)`."""
    return Corpus._of(sources).trend(**options)


def classify(*sources: Source | Corpus, **options: Unpack[keywords.ClassifyKeywords]) -> Table:
    """Short for `Corpus(*sources).classify(**options)`."""
    return Corpus._of(sources).classify(**options)
