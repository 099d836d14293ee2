"""A household: an owner, and people whom they have invited."""

from contextlib import asynccontextmanager

import httpx

from support.postgres import rows_if_asked

PASSWORD = "plum tree ladder"


async def turn_on(entity):
    owner = await entity.person()
    await entity.accounts.set_password(owner, "noor", PASSWORD)
    return owner


async def invited(entity, username):
    code = await entity.accounts.invite(await entity.person())
    return await entity.person((await entity.accounts.join(code, username, PASSWORD)).person)


@asynccontextmanager
async def client(url, entity=None, person=None, **headers):
    """Like a browser on one of our own pages, and signed in if a person is given."""
    headers = {"Origin": url} | {name.replace("_", "-"): value for name, value in headers.items()}
    async with httpx.AsyncClient(base_url=url, headers=headers, trust_env=False, verify=False) as http:
        if person:
            await give_cookie(http, entity, person)
        yield http


async def give_cookie(http, entity, person):
    """Without the cost of checking a password."""
    secret = await entity.credentials.new_cookie(await entity.accounts.of(person), "A test")
    http.cookies.clear()
    http.cookies.set(f"perdure-{http.base_url.port}", secret)


async def sign_in(http, username, password=PASSWORD, **headers):
    return await http.post("/sign-in", data={"username": username, "password": password}, headers=headers)


def stored_bytes(folder):
    files = b"".join(file.read_bytes() for file in folder.glob("perdure.db*"))
    return (files + rows_if_asked(folder)).lower()
