"""The figures, as Markdown."""

from statistics import median

from ..report import table
from ..speed.timing import percentile
from .run import Figures


def report(figures: Figures) -> str:
    found, messages = figures.audit, figures.waves[-1].messages
    timings = [
        [
            f"{wave.people:,}",
            f"{wave.messages:,}",
            *(
                f"{ms:.1f}"
                for ms in (median(wave.again_ms), percentile(wave.again_ms, 95), median(wave.first_ms))
            ),
        ]
        for wave in figures.waves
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
