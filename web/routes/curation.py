"""Changing a memory by hand. Each of these can be undone."""

from ..visit import Routes, Visit

routes = Routes()


@routes.change("/memory/edit")
async def reword(visit: Visit) -> None:
    await visit.entity.memories.edit(visit.person, visit.text("id"), visit.text("text"))


@routes.change("/memory/pin")
async def pin(visit: Visit) -> None:
    await visit.entity.memories.pin(visit.person, visit.text("id"), visit.switch("to"))


@routes.change("/memory/mute")
async def mute(visit: Visit) -> None:
    await visit.entity.memories.mute(visit.person, visit.text("id"), visit.switch("to"))


@routes.change("/memory/flag")
async def flag(visit: Visit) -> None:
    await visit.entity.memories.flag(visit.person, visit.text("id"), visit.switch("to"))


@routes.change("/memory/clear")
async def clear(visit: Visit) -> None:
    """Only those that the page showed, so that one which has come since is still asked about."""
    await visit.entity.memories.clear(visit.person, set(visit.text("ids").split()))


@routes.change("/memory/undo")
async def undo(visit: Visit) -> None:
    await visit.entity.memories.undo(visit.person, visit.number("key"))
