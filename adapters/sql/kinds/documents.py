"""The versions of documents. Their text stays in the journal."""

from ....engine.model.documents import Version, version_after
from ....engine.model.losses import Loss
from ..database import Queries
from .kind import DerivedKind, Line

_FIELDS = "id document spans said_at place role code language attached partial base name naming named_in"


class DocumentVersions(DerivedKind):
    table = "document_versions"
    cited_as = "document"
    words = ("name",)
    lines = (Line("document_version", Version, _FIELDS),)

    def after(self, record: Version, loss: Loss) -> Version | None:
        return version_after(record, loss)

    async def lose(self, tx: Queries, loss: Loss) -> None:
        """A name goes with any words of the message that gave it, and is read again from what is left."""
        await super().lose(tx, loss)
        sql = """UPDATE document_versions SET name = '', naming = 0, named_in = ''
            WHERE person = ? AND named_in = ?"""
        await tx.run(sql, [loss.person, loss.message])
