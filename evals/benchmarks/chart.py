"""`python -m perdure.evals.benchmarks.chart`: the curves of finished runs, side by side."""

import json
from pathlib import Path

import click

from .curve import Curves, curves_svg
from .results import Point
from .scoring import Estimate


@click.command()
@click.argument(
    "runs", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The SVG to write."
)
def chart(runs: tuple[Path, ...], out: Path) -> None:
    """Draw a panel for each benchmark among RUNS, which are the folders of finished runs.

    Runs on the same questions share a panel. Where two have the same system, the later one is drawn.
    """
    panels: dict[str, Curves] = {}
    for run in runs:
        heading, curves = _saved(run / "summary.json")
        panels[heading] = {**panels.get(heading, {}), **curves}
    try:
        out.write_text(curves_svg(panels), "utf-8", newline="\n")
    except OSError as error:
        raise click.FileError(str(out), error.strerror) from None


def _saved(file: Path) -> tuple[str, Curves]:
    try:
        summary = json.loads(file.read_bytes())
        return summary["benchmark"], {
            name: [Point(each["budget"], each["tokens"], Estimate(**each["recall"])) for each in curve]
            for name, curve in summary["curves"].items()
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise click.ClickException(f"{file} is not the summary of a finished run.") from None


if __name__ == "__main__":
    chart()
