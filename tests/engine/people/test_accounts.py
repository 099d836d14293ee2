import asyncio
from datetime import timedelta

import pytest

from perdure.engine.model.errors import BadInput, NotAllowed, NotFound, NotSignedIn, Throttled
from perdure.engine.model.throttle import tallies
from support.people import PASSWORD, invited, stored_bytes, turn_on


async def test_no_secret_is_stored(life):
    await turn_on(life.entity)
    account, credentials = await life.entity.accounts.of(life.me), life.entity.credentials
    secrets = [
        PASSWORD,
        await credentials.new_token(life.me, ""),
        await credentials.new_cookie(account, ""),
        await life.entity.accounts.invite(life.me),
    ]
    assert account.password_hash.startswith("$argon2id$")
    assert not [secret for secret in secrets if secret.lower().encode() in stored_bytes(life.folder)]


@pytest.mark.parametrize(
    ("username", "password"),
    [
        ("noor", "short"),
        ("noor", "a" * 20),
        ("noor", "ab c" * 300),
        ("", PASSWORD),
        ("a b", PASSWORD),
        ("\ud800", PASSWORD),
    ],
)
async def test_a_bad_username_or_password_leaves_accounts_off(life, username, password):
    with pytest.raises(BadInput):
        await life.entity.accounts.set_password(life.me, username, password)
    assert not await life.entity.accounts.are_on()


async def test_case_and_the_spelling_of_accents_do_not_matter(life):
    await life.entity.accounts.set_password(life.me, "Zoë", "crème brûlée")
    assert await life.entity.accounts.verify(" ZOE\u0308", "cre\u0300me bru\u0302le\u0301e", "")


async def test_a_token_works_without_accounts_until_it_expires_or_is_revoked(life):
    credentials = life.entity.credentials
    brief = await credentials.new_token(life.me, "Brief", timedelta(days=1))
    lasting = await credentials.new_token(life.me, "Lasting")
    assert await credentials.bearer(brief) == life.me
    life.wait(days=400)
    assert await credentials.bearer(lasting) == life.me
    [held] = await credentials.held(life.me, "token")
    await credentials.revoke(life.me, "token", held.id)
    for token in (brief, lasting, "", "\ud800"):
        with pytest.raises(NotSignedIn):
            await credentials.bearer(token)


async def test_one_kind_of_secret_does_not_stand_for_another(life):
    await turn_on(life.entity)
    code = await life.entity.accounts.invite(life.me)
    assert await life.entity.credentials.holder("cookie", code) is None
    with pytest.raises(NotSignedIn):
        await life.entity.credentials.bearer(code)


async def test_a_cookie_lasts_while_it_is_used_and_ends_with_the_password(life):
    await turn_on(life.entity)
    credentials, account = life.entity.credentials, await life.entity.accounts.of(life.me)
    used, idle = await credentials.new_cookie(account, ""), await credentials.new_cookie(account, "")
    for _ in range(2):
        life.wait(days=20)
        assert await credentials.holder("cookie", used)
    assert not await credentials.holder("cookie", idle)
    await life.entity.accounts.set_password(life.me, "noor", "another long one")
    assert not await credentials.holder("cookie", used)
    with pytest.raises(NotSignedIn):  # A sign-in that was checking the old password meanwhile.
        await credentials.new_cookie(account, "")


async def test_an_invitation_makes_one_account_and_expires(life):
    accounts = life.entity.accounts
    with pytest.raises(BadInput, match="password first"):
        await accounts.invite(life.me)
    await turn_on(life.entity)
    await life.entity.person("ines")
    code, late = await accounts.invite(life.me), await accounts.invite(life.me)
    for taken in ("NOOR", "me", "ines"):
        with pytest.raises(BadInput, match="has that username"):
            await accounts.join(code, taken, PASSWORD)
    both = await asyncio.gather(
        *(accounts.join(code, n, PASSWORD) for n in ("dag", "eve")), return_exceptions=True
    )
    assert sorted(type(each).__name__ for each in both) == ["Account", "NotFound"]
    life.wait(days=7)
    with pytest.raises(NotFound):
        await accounts.join(late, "teo", PASSWORD)


async def test_guesses_are_throttled_even_in_parallel_and_lock_out_only_the_guesser(life):
    await turn_on(life.entity)
    accounts = life.entity.accounts
    guesses = (accounts.verify("noor", f"guess {n}", "192.0.2.1") for n in range(12))
    outcomes = [type(each) for each in await asyncio.gather(*guesses, return_exceptions=True)]
    assert (outcomes.count(BadInput), outcomes.count(Throttled)) == (5, 7)
    with pytest.raises(Throttled, match="15 seconds"):
        await accounts.verify("noor", PASSWORD, "192.0.2.1")
    assert await accounts.verify("noor", PASSWORD, "192.0.2.2")
    life.wait(seconds=15)
    assert await accounts.verify("noor", PASSWORD, "192.0.2.1")


@pytest.mark.parametrize(
    ("username", "address", "free"), [("user{}", "192.0.2.1", 20), ("noor", "192.0.2.{}", 50)]
)
async def test_spreading_guesses_over_names_or_addresses_is_throttled_too(life, username, address, free):
    attempts = (tallies(username.format(n), address.format(n)) for n in range(60))
    waits = [await life.store.accounts.attempt(each, life.clock.now()) for each in attempts]
    assert waits.count(None) == free


async def test_a_deleted_account_leaves_no_byte_and_harms_nobody(life):
    entity = life.entity
    await turn_on(entity)
    dag = await invited(entity, "dagobert")
    await life.tell("My cat is called Miso.")
    for text in (
        "My boat is called Zephyrine.",
        "Remind me tomorrow at 9 to varnish Zephyrine.",
        "What is my boat called?",
    ):
        await life.say(text, dag)
    await entity.sharing.share(dag, (await life.memories(person=dag))[0].id)
    assert "Zephyrine" in (await life.say("What is the boat called?")).text
    token = await entity.credentials.new_token(dag, "Zephyrine's log")
    await life.later(days=2)
    with pytest.raises(NotAllowed):
        await entity.accounts.remove(dag, life.me.id)

    await entity.accounts.remove(dag, dag.id)
    await life.later(days=1)
    left = stored_bytes(life.folder)
    assert not [word for word in ("zephyrin", "varnish", "dagobert", dag.id) if word.encode() in left]
    with pytest.raises(NotSignedIn):
        await entity.credentials.bearer(token)
    assert "Miso" in await life.prompt("What is my cat called?")
    await life.store.check()


async def test_the_owner_is_emptied_but_accounts_stay_on(life):
    await turn_on(life.entity)
    await life.say("My boat is called Zephyrine.")
    await life.entity.accounts.remove(life.me, life.me.id)
    assert b"zephyrin" not in stored_bytes(life.folder)
    assert await life.entity.accounts.verify("noor", PASSWORD, "")
    await life.say("My boat is called Halcyon.")
    assert "Halcyon" in (await life.say("What is my boat called?")).text


async def test_a_deleted_account_takes_its_unfinished_upload_and_no_other(life):
    await turn_on(life.entity)
    dag, imports = await invited(life.entity, "dag"), life.entity.imports
    uploads = {person: await imports.begin_upload(person, "chat", 100) for person in (life.me, dag)}
    for person, upload in uploads.items():
        await imports.upload(person, upload.id, 0, b"[")
    await life.entity.accounts.remove(dag, dag.id)
    assert [file.name for file in (life.folder / "uploads").iterdir()] == [uploads[life.me].id]
