"""The files that a run leaves."""

import json
from pathlib import Path

from .curve import curve_svg
from .html_report import html_report
from .results import Results


def write_reports(results: Results, folder: Path) -> Path:
    """Returns the page."""
    files = {
        "summary.json": json.dumps(results.as_json(), indent=1),
        "curve.svg": curve_svg(results.heading, results.curves()),
        "report.html": html_report(results),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", "replace", newline="\n")
    return folder / "report.html"
