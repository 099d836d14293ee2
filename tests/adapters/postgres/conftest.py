import pytest

from support.life import open_life


@pytest.fixture
def url(postgres, tmp_path):
    return postgres.url_for(tmp_path)


@pytest.fixture
async def life(tmp_path, url):
    async with open_life(tmp_path, database_url=url) as opened:
        yield opened


@pytest.fixture
async def other(life, url):
    """A second server on the same store and clock, which shares no connection or cache with the first."""
    async with open_life(life.folder, clock=life.clock, database_url=url) as opened:
        yield opened
