"""A report, which a notebook shows inline."""

from __future__ import annotations

import html
import os
from pathlib import Path

from . import _diathesis
from ._errors import UsageError
from ._work import perform


class Report:
    """One self-contained page of charts, tables and sentences."""

    def __init__(self, page: str) -> None:
        self._page = page

    @property
    def html(self) -> str:
        """The whole HTML document."""
        return self._page

    def write(self, path: str | os.PathLike[str]) -> None:
        """Saves the page as an .html file. A file of yours is kept as FILE.yours."""
        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"{path}: end the name in .html")
        perform(lambda task: _diathesis.write_text(task, path, self._page))

    def __repr__(self) -> str:
        return f"<diathesis.Report of {len(self._page) // 1000:,} kB>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's. Without
        # a base of its own, its links to "#..." would lead to the notebook.
        page = self._page.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe title="diathesis report" srcdoc="{html.escape(page)}" '
            'sandbox="allow-scripts allow-downloads allow-popups" '
            'style="width: 100%; height: 720px; border: 0; background: white"></iframe>'
        )
