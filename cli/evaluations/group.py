"""`eval`: measure the real engine on throwaway storage."""

from itertools import pairwise

import click

from .benchmarks import locomo, longmemeval, prefeval
from .crowd import crowd
from .faults import faults
from .growth import speed, years
from .importing import import_evaluation
from .scenarios import hypotheses_command, scenarios_command
from .servers import servers

_TAKE_A_VALUE = ("--data-dir", "--database-url", "--without", "--data")


class _Evaluations(click.Group):
    """Lets options come before the name, and lets the name be left out."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and (args[0] in ctx.help_option_names or not args[0].startswith("-")):
            return super().parse_args(ctx, args)
        for index, (before, word) in enumerate(pairwise(args), 1):
            if word in self.commands and before not in _TAKE_A_VALUE:
                return super().parse_args(ctx, [word, *args[:index], *args[index + 1 :]])
        return super().parse_args(ctx, ["hypotheses", *args])


@click.group("eval", cls=_Evaluations, subcommand_metavar="[NAME] [ARGS]...")
def evaluate() -> None:
    """Measure memory, with no language model.

    With no NAME, it runs the hypotheses.
    """


evaluate.add_command(hypotheses_command)
evaluate.add_command(scenarios_command)
evaluate.add_command(locomo)
evaluate.add_command(longmemeval)
evaluate.add_command(prefeval)
evaluate.add_command(years)
evaluate.add_command(speed)
evaluate.add_command(servers)
evaluate.add_command(faults)
evaluate.add_command(crowd)
evaluate.add_command(import_evaluation)
