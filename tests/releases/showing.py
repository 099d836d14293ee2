"""All that the public commands and Python calls show of a store. None of it depends on today's date."""

import json
from dataclasses import asdict
from itertools import count, takewhile

from releases.running import json_lines, run

from perdure.api import Perdure


def everything(store, facts):
    """The exports come first, since the other calls do the jobs that are waiting."""
    return {
        "people": run("people", *store.flags).splitlines(),
        "exports": {person: exported(store, person) for person in facts["people"]},
        "lists": {person: _listed(store, person) for person in facts["people"]},
        "recalls": [recalled(store, question, facts["now"]) for question in facts["questions"]],
    }


def exported(store, person="me"):
    """The records between an export's first line and its last."""
    return json_lines(run("export", "-", "--person", person, *store.flags))[1:-1]


def recalled(store, question, now):
    flags = ["--json", "--at", now, "--person", question["person"], *store.flags]
    answer = json.loads(run("recall", question["text"], *flags))
    del answer["ms"]
    return answer


def _listed(store, person):
    with Perdure(store.folder, person=person, database_url=store.url) as perdure:
        pages = takewhile(bool, (perdure.memories(page=page) for page in count()))
        found = {
            "memories": [asdict(memory) for page in pages for memory in page],
            "plans": [asdict(plan) for plan in perdure.plans()],
        }
    return json.loads(json.dumps(found, default=str))


def as_known_to(old, new):
    """`new` without the keys that `old` lacks, since a later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_known_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list):
        return [*map(as_known_to, old, new), *new[len(old) :]]
    return new
