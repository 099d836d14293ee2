import time

import pytest


@pytest.fixture
def server_in():
    """Puts this process in a time zone."""
    with pytest.MonkeyPatch.context() as patch:

        def move(zone):
            patch.setenv("TZ", zone)
            time.tzset()

        yield move
    time.tzset()
