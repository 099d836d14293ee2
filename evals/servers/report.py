"""The figures, as Markdown."""

from statistics import median

from ..report import table
from ..speed.timing import percentile
from .run import Figures


def report(figures: Figures) -> str:
    found, messages = figures.audit, figures.timings[-1].messages
    timings = [
        [
            f"{each.people:,}",
            f"{each.messages:,}",
            *(
                f"{ms:.1f}"
                for ms in (median(each.again_ms), percentile(each.again_ms, 95), median(each.first_ms))
            ),
        ]
        for each in figures.timings
    ]
    sizes = figures.bytes | {"All": sum(figures.bytes.values())}
    return "\n\n".join(
        [
            table(["People", "Messages", "Compose (ms)", "95th percentile", "With nothing cached"], timings),
            table(
                ["After the kill", "Lost", "Repeated"],
                [
                    [what.capitalize(), str(lost), str(found.repeated[what])]
                    for what, lost in found.lost.items()
                ],
            ),
            f"Turns sent again: {figures.resent}. Replies marked for Retry: {found.interrupted}.",
            table(
                ["Part", "Bytes per message"],
                [[part, f"{size / messages:,.0f}"] for part, size in sizes.items()],
            ),
        ]
    )
