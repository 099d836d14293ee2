"""The domain and its ports. Nothing here does I/O or reads the wall clock."""

import sys
from types import ModuleType

from .language import patterns
from .model import errors, senses


def _alias(path: str, module: ModuleType) -> None:
    parent, _, name = path.rpartition(".")
    if parent not in sys.modules:
        _alias(parent, ModuleType(parent))
    sys.modules[path] = module
    setattr(sys.modules[parent], name, module)


# Senses written for the first release import these paths.
_alias("perdure.engine.errors", errors)
_alias("perdure.engine.sensing.model", senses)
_alias("perdure.engine.text.patterns", patterns)
