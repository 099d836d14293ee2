"""Documents grouped as a test wants them, whatever the finder would make of their text."""

from perdure.engine.model.documents import GIVEN, Version
from perdure.engine.model.journal import Message, Span


async def keep(entity, id, name, *texts, language="python", person=None):
    person = person or await entity.person()
    for number, text in enumerate(texts, 1):
        now, key = entity.clock.now(), f"{id}-{number}"
        [said] = await entity.store.journal.append([Message(person.id, key, "user", text, now, now)], jobs=[])
        spans, code = (Span(key, 0, len(text)),), bool(language)
        version = Version(key, id, spans, now, said.place, "user", code, language, name=name, naming=GIVEN)
        await entity.store.documents.save(person.id, [version])
