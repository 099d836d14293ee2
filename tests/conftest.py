import gc
import os

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import HealthCheck, settings

from perdure.adapters import passwords
from perdure.adapters.embedders.minilm import MiniLM
from support import postgres as postgres_support
from support.life import open_life
from support.outside import Outside, sensing_life

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    max_examples=30,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

_MINILM = MiniLM()
_MARKS_BY_FIXTURE = {"browser": "browser", "postgres": "postgres", "reranker": "download"}


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the tests that use a store, on PostgreSQL.")
    parser.addoption("--require-postgres", action="store_true", help="Without PostgreSQL, fail and not skip.")


def pytest_configure(config):
    os.environ.pop("PERDURE_DATABASE_URL", None)  # No test may find a real store.
    postgres_support.Options.everywhere = config.getoption("--postgres")
    postgres_support.Options.required = config.getoption("--require-postgres")


def pytest_itemcollected(item):
    for fixture in _MARKS_BY_FIXTURE.keys() & item.fixturenames:
        item.add_marker(_MARKS_BY_FIXTURE[fixture])


def pytest_collection_modifyitems(config, items):
    if postgres_support.Options.everywhere:
        config.hook.pytest_deselected(items=[item for item in items if not _may_use_postgres(item)])
        items[:] = filter(_may_use_postgres, items)


def _may_use_postgres(item):
    """A store needs a folder, which comes from `tmp_path`, or in a property test from `in_new_life`."""
    has_folder = {"tmp_path", "tmp_path_factory"} & {*item.fixturenames} or hasattr(
        item.module, "in_new_life"
    )
    return bool(has_folder) and not item.get_closest_marker("sqlite")


def pytest_collection_finish():
    gc.freeze()  # All that has been imported stays, so no collection need look through it again.


def pytest_runtest_setup():
    postgres_support.release()


@pytest.fixture(scope="session", autouse=True)
def cheap_passwords():
    """Real Argon2id at its lowest cost. Commands and servers in their own processes pay the full one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "PasswordHasher", lambda: PasswordHasher.from_parameters(profiles.CHEAPEST))
        yield


@pytest.fixture
def postgres():
    return postgres_support.server()


@pytest.fixture
async def minilm():
    await _MINILM.prepare()
    assert _MINILM.status.ready, _MINILM.status.detail
    return _MINILM


@pytest.fixture
async def life(tmp_path):
    """An entity with the lexical embedder."""
    async with open_life(tmp_path) as opened:
        yield opened


@pytest.fixture
async def real_life(tmp_path, minilm):
    """An entity with the real embedder."""
    async with open_life(tmp_path, embedder=minilm) as opened:
        yield opened


@pytest.fixture
def outside():
    with Outside() as server:
        yield server


@pytest.fixture
async def sensing(tmp_path, outside):
    """An entity whose senses are pointed at `outside`, and are all off."""
    async with sensing_life(tmp_path, outside) as opened:
        yield opened
