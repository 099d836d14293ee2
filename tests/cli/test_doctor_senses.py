"""`doctor` reads each sense that is on."""

import pytest

from support.command import environment, perdure
from support.outside import Answer


@pytest.mark.slow
async def test_the_doctor_names_the_sense_that_fails(sensing, outside, minilm):
    await outside.turn_on(sensing.entity, "weather", "feed")
    outside.answers["/feed"] = Answer(status=404)
    result = perdure("doctor", "--data-dir", sensing.folder, env=environment(**outside.environ))
    assert result.returncode == 1
    assert "ok    Sense      Weather in Lyon answers" in result.stdout
    assert "FAIL  Sense      Feed “Feed”: There is nothing at that address" in result.stdout
    assert "s3cret" not in result.stdout + result.stderr
