"""`eval import`: a very large export, imported while someone chats."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from ...evals import importing
from ...evals.importing.export import write_export
from ..common import unused_data_dir_option

_MAX_MEGABYTES, _MAX_SECONDS = 700, 120


@click.command("import")
@click.option("--messages", type=click.IntRange(1, 2_000_000), default=100_000, show_default=True)
@click.option(
    "--megabytes", type=click.IntRange(0, 10_000), default=1_000, show_default=True, help="The zip."
)
@unused_data_dir_option
def import_evaluation(messages: int, megabytes: int) -> None:
    """Time and memory to import a generated export, until keyword search works."""
    with tempfile.TemporaryDirectory(prefix="perdure-import-") as folder:
        export = Path(folder, "export.zip")
        click.echo("Writing the export, then importing it.", err=True)
        json_bytes = write_export(export, messages, megabytes * 10**6)
        zip_bytes = export.stat().st_size
        command = [sys.executable, "-m", f"{importing.__name__}.app_process", export, Path(folder, "data")]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode:
        raise click.ClickException(f"The import could not be measured:\n{ran.stderr.strip()[-1500:]}")
    figures = json.loads(ran.stdout)
    peak, seconds = figures["peak_megabytes"], figures["searchable_seconds"]
    rows = {
        "Export": f"{zip_bytes / 1e6:,.0f} MB of zip, holding {json_bytes / 1e6:,.0f} MB of JSON",
        "Imported": f"{figures['messages']:,} of {messages:,} messages in {figures['read_seconds']:.0f} s",
        "Keyword search": f"complete after {seconds:.0f} s (target: under {_MAX_SECONDS})",
        "Peak memory": f"{peak:.0f} MB (target: under {_MAX_MEGABYTES})"
        if peak
        else "measured on Linux only",
        "Chat meanwhile": f"{figures['replies']} replies, median {figures['reply_ms']:.0f} ms, "
        f"slowest {figures['slowest_reply_ms']:.0f} ms",
    }
    click.echo("\n".join(f"{name:16}{value}" for name, value in rows.items()))
    if figures["messages"] != messages or seconds >= _MAX_SECONDS or (peak or 0) >= _MAX_MEGABYTES:
        raise click.ClickException("A target was missed.")
