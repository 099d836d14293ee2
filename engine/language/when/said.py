"""The terms of one request, with an account of which have been used and what was in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from .terms import Role, Term, only

_V = TypeVar("_V")


@dataclass
class Said:
    left: list[Term]
    second: bool = False
    """Whether to take the less likely reading, at the first place where there are two."""
    forked: bool = False
    assumed: list[str] = field(default_factory=list[str])

    def terms(self, kinds: type | tuple[type, ...], *roles: Role) -> list[Term]:
        """Those not yet used, in any of these roles or in any at all."""
        return [t for t in self.left if isinstance(t.value, kinds) and (not roles or t.role in roles)]

    def use(self, terms: Sequence[Term]) -> Sequence[Term]:
        self.left = [term for term in self.left if term not in terms]
        return terms

    def take(self, kind: type[_V], *roles: Role) -> list[_V]:
        return [term.value for term in only(kind, self.use(self.terms(kind, *roles)))]

    def first(self, kind: type[_V], *roles: Role) -> _V | None:
        used = self.use(self.terms(kind, *roles)[:1])
        return next((term.value for term in only(kind, used)), None)

    def either(self, likelier: _V, other: _V | None) -> _V:
        if other is None or other == likelier or self.forked:
            return likelier
        self.forked = True
        return other if self.second else likelier
