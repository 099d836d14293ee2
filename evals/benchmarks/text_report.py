"""The tables of a run as Markdown."""

from .results import Results, Table


def text_report(results: Results) -> str:
    sizes = [
        f"- {name}: {' / '.join(f'{point.tokens:,.0f}' for point in curve)}"
        for name, curve in results.curves().items()
    ]
    notes = "\n".join(f"- {note}" for note in results.notes())
    tables = map(_table, results.tables())
    return "\n\n".join(
        [f"# {results.heading}", notes, *tables, "## Mean tokens in a prompt", "\n".join(sizes)]
    )


def cells(table: Table) -> list[list[str]]:
    """The heading row first. `n` is the number of questions behind a row's first figure."""
    rows = (
        [name, str(next((each.questions for each in row if each), 0)), *(str(each or "-") for each in row)]
        for name, row in table.rows.items()
    )
    return [["", "n", *table.columns], *rows]


def _table(table: Table) -> str:
    head, *body = cells(table)
    widths = [max(3, *map(len, column)) for column in zip(head, *body, strict=True)]
    rows = [head, ["-" * width for width in widths], *body]
    lines = (" | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return f"## {table.title}\n\n" + "\n".join(f"| {line} |" for line in lines)
