"""All that is derived from the journal. Edits, erasure, local-only, export and rebuild walk this list."""

from . import (
    attachments,
    documents,
    erase_requests,
    handoffs,
    imports,
    insights,
    marks,
    memories,
    plans,
    projects,
    readings,
    receipts,
    subjects,
    summaries,
    topics,
    workflows,
)
from .kind import DerivedKind

KINDS: tuple[DerivedKind, ...] = (
    readings.Readings(),
    memories.Memories(),
    memories.MemoryChanges(),
    memories.Echoes(),
    memories.Shares(),
    plans.Plans(),
    receipts.Receipts(),
    topics.Topics(),
    subjects.Subjects(),
    topics.Amendments(),
    memories.ProfileEntries(),
    summaries.Blocks(),
    handoffs.Handoffs(),
    insights.Insights(),
    workflows.Workflows(),
    projects.Projects(),
    projects.Placings(),
    projects.Notes(),
    documents.DocumentVersions(),
    attachments.Attachments(),
    erase_requests.EraseRequests(),
    marks.Marks(),
    imports.Imports(),
)
"""Each comes after those that it cites. It is exported in this order, and loses words in the reverse."""
