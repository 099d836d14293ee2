"""The public name of each kind of failure."""

from ..engine.model.errors import BadInput, NotFound, PerdureError, ProviderError

NO_MCP = "MCP needs an optional package. In the clone, run: pip install '.[mcp]'"

_CODES = {BadInput: "bad_input", NotFound: "not_found", ProviderError: "model_failed"}


def code_of(error: PerdureError) -> str:
    return next((code for kind, code in _CODES.items() if isinstance(error, kind)), "unavailable")
