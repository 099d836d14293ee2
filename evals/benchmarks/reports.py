"""What a run prints, and the files that it leaves."""

import json
from pathlib import Path

from ..report import table
from .curve import curves_svg
from .html_report import html_report
from .results import Results


def text_report(results: Results) -> str:
    sizes = [
        f"- {name}: {' / '.join(f'{point.tokens:,.0f}' for point in curve)}"
        for name, curve in results.curves().items()
    ]
    notes = "\n".join(f"- {note}" for note in results.notes())
    tables = (f"## {each.title}\n\n{table(each.cells[0], each.cells[1:])}" for each in results.tables())
    return "\n\n".join(
        [f"# {results.heading}", notes, *tables, "## Mean tokens in a prompt", "\n".join(sizes)]
    )


def write_reports(results: Results, folder: Path) -> Path:
    """Returns the page."""
    files = {
        "summary.json": json.dumps(results.as_json(), indent=1),
        "curve.svg": curves_svg({results.heading: results.curves()}),
        "report.html": html_report(results),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", "replace", newline="\n")
    return folder / "report.html"
