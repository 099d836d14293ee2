"""`eval crowd`, `servers`, `faults` and `import`: the whole app, under load or killed."""

import asyncio
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click
from tqdm import tqdm

from ...evals.crowd.gathering import gather
from ...evals.crowd.server import serving
from ...evals.importing.export import write_export
from ...evals.importing.pace import time_import, write_real_export
from ...evals.processes import in_fresh_process
from ...evals.servers.report import report
from ...evals.servers.run import run
from ..common import database_url, run_async, scratch_database_option, unused_data_dir_option

_MAX_MEGABYTES, _MAX_SECONDS = 700, 120


@click.command()
@click.option("--people", type=click.IntRange(2, 200), default=20, show_default=True)
@click.option("--seconds", type=click.IntRange(1), default=300, show_default=True, help="How long they chat.")
@click.option(
    "--pause",
    type=click.FloatRange(0, 3_600),
    default=8,
    show_default=True,
    help="Mean seconds between a reply and that person's next message.",
)
@click.option("--seed", default=1, show_default=True, help="Which words, messages and pauses.")
@unused_data_dir_option
@run_async
async def crowd(people: int, seconds: int, pause: float, seed: int) -> None:
    """Have many people chat at once with a real server. Exits with 1 on any error or leak."""
    click.echo(f"Starting a server, for {people} people to join and chat for {seconds} s.", err=True)
    with tempfile.TemporaryDirectory(prefix="perdure-crowd-") as folder:
        async with serving(Path(folder)) as server:
            findings = await gather(server.url, people, seconds, pause, seed)
        server.judge(findings)
    click.echo(findings.report())
    sys.exit(not findings.clean)


@click.command()
@click.option(
    "--people", type=click.IntRange(10), default=1_000, show_default=True, help="Timed at a tenth too."
)
@click.option("--exchanges", type=click.IntRange(0), default=3, show_default=True, help="In each history.")
@scratch_database_option
@unused_data_dir_option
@run_async
async def servers(people: int, exchanges: int) -> None:
    """Serve many people from two processes, and kill one. Exits with 1 if anything is lost or repeated."""
    if not database_url():
        raise click.UsageError("This runs on PostgreSQL. Give --database-url.")
    with tqdm(total=people + people // 10, unit=" people", disable=None, leave=False) as bar:
        figures = await run(database_url(), (people // 10, people), exchanges, bar.update)
    click.echo(report(figures))
    if figures.audit.lost.total() or figures.audit.repeated.total():
        raise click.exceptions.Exit(1)


@click.command()
@click.option(
    "-n", "--kills", type=click.IntRange(1), default=200, show_default=True, help="How many must land."
)
@click.option("--seed", default=1, show_default=True, help="Which moments.")
@unused_data_dir_option
@run_async
async def faults(kills: int, seed: int) -> None:
    """Kill the server at random moments of its work. Exits with 1 on any loss or other fault."""
    from ...evals.faults.report import report as rounds_report
    from ...evals.faults.rounds import Round, rounds
    from ...evals.faults.stage import Stage

    played: list[Round] = []
    with (
        tempfile.TemporaryDirectory(prefix="perdure-faults-") as folder,
        tqdm(total=kills, unit=" kills") as bar,
    ):
        async for each in rounds(Stage(Path(folder)), kills, seed):
            played.append(each)
            bar.update(each.landed)
    click.echo(rounds_report(played))
    sys.exit(any(each.lost or each.faults for each in played))


@click.command("import")
@click.option(
    "--data",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A BEAM folder or a LongMemEval file, whose messages are imported and learnt from. Repeatable.",
)
@click.option(
    "--beside",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, executable=True, resolve_path=True),
    help="With --data, another release's `perdure` program to time as well.",
)
@click.option("--messages", type=click.IntRange(1, 2_000_000), help="[default: 100000, or 400 with --data]")
@click.option(
    "--megabytes", type=click.IntRange(0, 10_000), default=1_000, show_default=True, help="The zip."
)
@unused_data_dir_option
@run_async
async def large_import(
    data: Sequence[Path], beside: Sequence[str], messages: int | None, megabytes: int
) -> None:
    """Time a whole import of real messages, or of a large generated export until keyword search works."""
    if data:
        await asyncio.to_thread(_import_real, data, beside, messages or 400)
    elif beside:
        raise click.UsageError("--beside needs --data.")
    else:
        await _import_generated(messages or 100_000, megabytes)


def _import_real(data: Sequence[Path], beside: Sequence[str], messages: int) -> None:
    commands = {"This version": [sys.executable, "-m", "perdure.cli"]} | {each: [each] for each in beside}
    with tempfile.TemporaryDirectory(prefix="perdure-import-") as folder:
        write_real_export(export := Path(folder, "conversations.json"), data, messages)
        for name, command in commands.items():
            pace = time_import(command, export)
            click.echo(
                f"{name}: {pace.messages:,} messages in {pace.seconds:.1f} s, "
                f"{pace.messages / pace.seconds:.1f} a second, with {pace.cpu_seconds:.1f} s of CPU"
            )


async def _import_generated(messages: int, megabytes: int) -> None:
    from ...evals.importing.app import measure

    with tempfile.TemporaryDirectory(prefix="perdure-import-") as folder:
        export = Path(folder, "export.zip")
        click.echo("Writing the export, then importing it.", err=True)
        json_bytes = write_export(export, messages, megabytes * 10**6)
        zip_bytes = export.stat().st_size  # noqa: ASYNC240
        figures = await in_fresh_process(measure, export, Path(folder, "data"))
    peak, seconds, replies = figures.peak_megabytes, figures.searchable_seconds, figures.reply_ms
    rows = {
        "Export": f"{zip_bytes / 1e6:,.0f} MB of zip, holding {json_bytes / 1e6:,.0f} MB of JSON",
        "Imported": f"{figures.messages:,} of {messages:,} messages in {figures.read_seconds:.0f} s",
        "Keyword search": f"complete after {seconds:.0f} s (target: under {_MAX_SECONDS})",
        "Peak memory": f"{peak:.0f} MB (target: under {_MAX_MEGABYTES})"
        if peak
        else "measured on Linux only",
        "Chat meanwhile": f"{len(replies)} replies, median {median(replies or [0]):.0f} ms, "
        f"slowest {max(replies, default=0):.0f} ms",
    }
    click.echo("\n".join(f"{name:16}{value}" for name, value in rows.items()))
    if figures.messages != messages or seconds >= _MAX_SECONDS or (peak or 0) >= _MAX_MEGABYTES:
        raise click.ClickException("A target was missed.")
