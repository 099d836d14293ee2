"""The one verdict on what may leave this machine. `LocalOnly.egress` makes a filter for some messages."""

from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass

from ..language import words
from ..model.journal import IMPORTED
from ..model.marks import Tell
from .masking import NO_SECRETS, Secrets, masked, secrets_in


@dataclass(frozen=True)
class EgressFilter:
    """For some of one person's messages, and whatever is made from them."""

    cleared: Set[str] | None = None
    """The messages that may go. One that was not asked about may not. None if nothing is local-only."""
    tells: Sequence[Tell] = ()
    topics: Set[str] = frozenset()
    """The topics of the map that are local-only."""
    imports: bool = True
    """Whether imported messages may go."""
    secrets: Secrets = NO_SECRETS
    """The passwords that the person has given anywhere."""
    hints: Set[str] = frozenset()
    """Words that hold back a text with no message behind it to be judged by."""

    @property
    def has_marks(self) -> bool:
        return self.cleared is not None

    def allows(self, sources: Collection[str], text: str = "") -> bool:
        """Whether a text that rests on these messages may go, once its keys are masked."""
        if not self.imports and any(id.startswith(IMPORTED) for id in sources):
            return False
        if self.cleared is None:
            return True
        said = set(words.index_terms(text))
        return all(id in self.cleared for id in sources) and not any(t.shows_in(said) for t in self.tells)

    def allows_unmasked(self, sources: Collection[str], text: str) -> bool:
        """For a text that will be cut up, since a piece of a key no longer looks like one."""
        return self.allows(sources, text) and not secrets_in(text, self.secrets)

    def allows_loose(self, text: str) -> bool:
        """For a title or a line from outside the journal."""
        return self.allows((), text) and (not self.hints or self.hints.isdisjoint(words.index_terms(text)))

    def redact(self, text: str) -> str:
        """A text from outside the journal, without its keys and its lines on what is local-only."""
        return "\n".join(line for line in masked(text, self.secrets).split("\n") if self.allows_loose(line))
