"""The exceptions and the warnings."""


class Error(Exception):
    """The base of every exception that diathesis raises."""


class UsageError(Error, ValueError):
    """A keyword's value or a pipeline file is wrong, or they contradict each other."""


class InputError(Error, ValueError):
    """A corpus, list or sheet is damaged, ambiguous, or holds too little to count."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class NotFoundError(FileError, FileNotFoundError):
    """A file or folder does not exist."""


class FetchError(Error):
    """A named corpus or a spaCy model is not here, and could not be fetched."""


class ParserError(Error):
    """The parser could not be started, or failed."""


class RunError(Error):
    """A pipeline's step failed, or has not run yet."""


class Note(UserWarning):
    """What a reader of a table could not tell from it, such as what was left out."""


class CountWarning(UserWarning):
    """A reason to doubt the counts, such as damaged sentences."""
