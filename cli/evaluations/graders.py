"""Choosing a benchmark's reader and judge on the command line."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

import click

from ...adapters.providers.presets import PRESETS
from ...engine.model.connection import Connection, ProviderKind
from ...engine.ports.providers import Providers
from ...evals.benchmarks.grading import Grader, Model

_KINDS: tuple[ProviderKind, ...] = get_args(ProviderKind)
_KEY_VARIABLES = {"openrouter": "OPENROUTER_API_KEY"} | {
    kind: each.key_variables[0] for kind, each in PRESETS.items()
}
_ROLES = {"reader": "Answers from each prompt", "judge": "Grades the reader's answers"}


def grader_options() -> Iterator[Callable[[Any], Any]]:
    for role, job in _ROLES.items():
        yield click.option(f"--{role}", metavar="KIND:MODEL", help=f"{job}. KIND is {', '.join(_KINDS)}.")
        yield click.option(f"--{role}-url", metavar="URL", help="Its address.  [default: the usual one]")
        yield click.option(f"--{role}-key-variable", metavar="NAME", help="The variable that holds its key.")


async def chosen_grader(providers: Providers, **options: str | None) -> Grader | None:
    """From the values of `grader_options`. Both models are looked up now, not after a long run."""
    if not any(options.values()):
        return None
    if not all(options[role] for role in _ROLES):
        raise click.UsageError("Grading needs both --reader and --judge.")
    reader, judge = (_model(providers, role, options) for role in _ROLES)
    for model in (reader, judge):
        await model.provider.describe(model.name)
    return Grader(reader, judge)


def _model(providers: Providers, role: str, options: dict[str, str | None]) -> Model:
    given, _, name = (options[role] or "").partition(":")
    kind: ProviderKind | None = next((kind for kind in _KINDS if kind == given), None)
    if not (kind and name):
        raise click.UsageError(
            f"Write --{role} like ollama:qwen3:4b, starting with one of {', '.join(_KINDS)}."
        )
    variable = options[f"{role}_key_variable"] or _KEY_VARIABLES.get(kind, "")
    connection = providers.check(Connection("", kind, options[f"{role}_url"] or "", key_variable=variable))
    return Model(f"{kind}:{name}", providers.open(connection), name)
