"""A group of commands that imports only the one that is run, so that listing them is quick."""

from importlib import import_module
from itertools import pairwise

import click

_TAKE_A_VALUE = ("--data-dir", "--database-url", "--person", "--without", "--data")


class Listed(click.Command):
    """Stands in a group for the command at `place`, which is `module:name` within this package."""

    def __init__(self, name: str, place: str, summary: str) -> None:
        super().__init__(name, short_help=summary)
        self._place = place

    def load(self) -> click.Command:
        module, _, name = self._place.partition(":")
        return getattr(import_module(f".{module}", __package__), name)


class DefaultingGroup(click.Group):
    """Lets options come before a command's name, and lets the name of the first command be left out."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = [name for each in self.get_params(ctx) for name in each.opts]
        if ctx.resilient_parsing or (args and (args[0] in own or not args[0].startswith("-"))):
            return super().parse_args(ctx, args)
        for index, (before, word) in enumerate(pairwise(args), 1):
            if word in self.commands and before not in _TAKE_A_VALUE:
                return super().parse_args(ctx, [word, *args[:index], *args[index + 1 :]])
        return super().parse_args(ctx, [next(iter(self.commands)), *args])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        return name, command.load() if isinstance(command, Listed) else command, rest
