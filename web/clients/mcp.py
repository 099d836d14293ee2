"""MCP over streamable HTTP. It keeps no sessions, so every request is known by its own token."""

import asyncio
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from starlette.types import ASGIApp, Receive, Scope, Send

from ...api.errors import NO_MCP
from ...api.service import Service
from .calls import Call, Refusal, Routes

if TYPE_CHECKING:
    from mcp.server import MCPServer

routes = Routes()

_caller: ContextVar[Service] = ContextVar("caller")


@routes.add("POST", "/mcp")
async def mcp(call: Call) -> ASGIApp:
    if not find_spec("mcp"):
        raise Refusal(NO_MCP, 501, "unavailable")
    server = await asyncio.to_thread(_server)
    from mcp.server.transport_security import TransportSecuritySettings

    # The token is the guard: a site that borrows this machine's address has none.
    checked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
    server.streamable_http_app(stateless_http=True, json_response=True, transport_security=checked)
    manager = server.session_manager

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        token = _caller.set(call.service)
        try:
            async with manager.run():  # Its tasks start here, and so inherit the caller.
                await manager.handle_request(scope, receive, send)
        finally:
            _caller.reset(token)

    return respond


@cache
def _server() -> "MCPServer":
    """Made on first use, since the SDK is optional and slow to import."""
    from ...api.tools import mcp_server

    async def caller() -> Service:
        return _caller.get()

    return mcp_server(caller)
