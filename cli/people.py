"""`password`, `invite`, `token` and `people`. Whoever runs these holds the store, so none asks for proof."""

import sys
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import urlencode

import click

from ..adapters.decoding import text_of
from ..engine.entity import Entity
from ..engine.model.errors import BadInput, NotFound
from ..engine.model.journal import OWNER, Person
from ..engine.people.credentials import INVITATION_LIFE
from ..web.security.exposure import exposure_of
from .common import data_dir_option, entity_in, person_option, run_async

OWNER_USERNAME = "owner"

public_url_option = click.option(
    "--public-url",
    metavar="URL",
    default="",
    envvar="PERDURE_PUBLIC_URL",
    show_envvar=True,
    help="Where browsers reach it through a proxy, such as https://perdure.example.org.",
)


@click.command()
@click.option("--username", help="What to sign in as.  [default: as it is, or else owner]")
@person_option
@data_dir_option
@run_async
async def password(username: str | None, person: str, data_dir: Path) -> None:
    """Set or reset a password, typed or piped in. The owner's first turns accounts on."""
    async with entity_in(data_dir) as entity:
        await ask_for_password(entity, await _known(entity, person), username)


async def ask_for_password(entity: Entity, person: Person, username: str | None = None) -> None:
    old = await entity.accounts.of(person)
    username = username or (old.username if old else OWNER_USERNAME if person.is_owner else person.id)
    if sys.stdin.isatty():
        typed = click.prompt(
            f"New password for {username}", hide_input=True, confirmation_prompt=True, err=True
        )
    else:
        typed = text_of(sys.stdin.buffer.readline()).rstrip("\n")
    account = await entity.accounts.set_password(person, username, typed)
    click.echo(f"Sign in as {account.username}. Any browser that was signed in is now signed out.", err=True)
    if await entity.credentials.held(person, "token"):
        click.echo("API tokens still work. `perdure token --list` shows them.", err=True)


@click.command()
@click.argument("name", default="")
@public_url_option
@data_dir_option
@run_async
async def invite(name: str, public_url: str, data_dir: Path) -> None:
    """Print a link that lets one person make an account. NAME reminds you who it is for."""
    origin = exposure_of("localhost", public_url or "http://127.0.0.1:8420").public_url
    async with entity_in(data_dir) as entity:
        await require_accounts(entity, "Inviting someone")
        code = await entity.accounts.invite(await entity.person(), name)
    click.echo(f"{origin}/join?{urlencode({'code': code})}")
    click.echo(f"It works once, within {INVITATION_LIFE.days} days.", err=True)


async def require_accounts(entity: Entity, purpose: str) -> None:
    """Turn them on, if there is a terminal to ask at."""
    if await entity.accounts.are_on():
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise BadInput(f"{purpose} needs accounts. Set the owner's password with `perdure password` first.")
    click.echo(f"{purpose} needs accounts, so choose the owner's password.", err=True)
    await ask_for_password(entity, await entity.person())


@click.command()
@click.option("--name", default="", help="What the new token is for.")
@click.option("--days", type=click.IntRange(1, 36_500), help="How long it lasts.  [default: until revoked]")
@click.option("--list", "listing", is_flag=True, help="List the tokens instead: id, made, last used, name.")
@click.option("--revoke", metavar="ID", help="Revoke a token instead.")
@person_option
@data_dir_option
@run_async
async def token(
    name: str, days: int | None, listing: bool, revoke: str | None, person: str, data_dir: Path
) -> None:
    """Print a new API token, which is shown only this once."""
    if listing + (revoke is not None) + bool(name or days) > 1:
        raise click.UsageError("Make, list or revoke: one at a time.")
    async with entity_in(data_dir) as entity:
        holder, credentials = await _known(entity, person), entity.credentials
        if listing:
            for each in await credentials.held(holder, "token"):
                click.echo("\t".join([each.id, _day(each.made_at), _day(each.used_at), each.label]))
        elif revoke is not None:
            await credentials.revoke(holder, "token", revoke)
            click.echo("Revoked.", err=True)
        else:
            click.echo(await credentials.new_token(holder, name, timedelta(days=days) if days else None))


@click.command()
@click.option("--remove", metavar="PERSON", help="Erase this person and all they hold.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@data_dir_option
@run_async
async def people(remove: str | None, yes: bool, data_dir: Path) -> None:
    """List everyone: id, username and name."""
    async with entity_in(data_dir) as entity:
        owner = await entity.person()
        if remove is None:
            for person, account in await entity.accounts.everyone(owner):
                click.echo("\t".join([person.id, account.username if account else "-", person.name]))
            return
        leaving = await _known(entity, remove)
        if not (yes or click.confirm(f"Erase {remove} and all they hold, for good?", err=True)):
            sys.exit("Nothing was erased.")
        await entity.accounts.remove(owner, leaving.id)
    click.echo("Erased. Backups and exports made before now still hold it.", err=True)


async def _known(entity: Entity, name: str) -> Person:
    """A slip of the hand must not make a new person and give them a way in."""
    if person := await (entity.person() if name == OWNER else entity.accounts.find(name)):
        return person
    raise NotFound(f"Nobody has the id or username {name!r}. `perdure people` lists them.")


def _day(time: datetime | None) -> str:
    return time.date().isoformat() if time else "-"
