"""The rounds, as a table."""

from collections.abc import Sequence

from .rounds import Round

_ROW = "{:<12}{:>6}{:>11}{:>13}{:>14}{:>6}{:>8}"


def report(rounds: Sequence[Round]) -> str:
    groups = {r.activity: [each for each in rounds if each.activity == r.activity] for r in rounds}
    lines = [_ROW.format("During", "Kills", "Half done", "Kills after", "Acknowledged", "Lost", "Faults")]
    for name, group in (*groups.items(), ("all", rounds)):
        landed = sum(each.landed for each in group)
        figures = (
            sum(r.acknowledged for r in group),
            sum(r.lost for r in group),
            sum(len(r.faults) for r in group),
        )
        lines.append(_ROW.format(name, landed, sum(r.midway for r in group), len(group) - landed, *figures))
    return "\n".join(
        [*lines, *(f"{r.activity}, at {r.seconds:.3f} s: {fault}" for r in rounds for fault in r.faults)]
    )
