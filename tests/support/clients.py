"""The official clients, pointed at a live server with one person's token."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import httpx2
import openai
from mcp import Client as McpClient
from mcp.client.streamable_http import streamable_http_client


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def system(text):
    return {"role": "system", "content": text}


async def tool(host, name, **arguments):
    result = await host.call_tool(name, arguments)
    assert not result.is_error, result
    return result.content[0].text


@dataclass
class Clients:
    url: str
    token: str
    http: httpx2.AsyncClient
    openai: openai.AsyncOpenAI

    async def complete(self, *messages, model="perdure", **options):
        return await self.openai.chat.completions.create(model=model, messages=messages, **options)

    async def chat(self, *messages, **options):
        """The reply, as the turn that a client would add to its transcript."""
        return assistant((await self.complete(*messages, **options)).choices[0].message.content)

    async def post(self, path, **body):
        return (await self.http.post(f"/api/v1/{path}", json=body)).raise_for_status().json()

    def mcp(self, **options):
        return McpClient(streamable_http_client(f"{self.url}/mcp", http_client=self.http), **options)


@asynccontextmanager
async def connected(server, person="me"):
    token = await server.entity.credentials.new_token(await server.entity.person(person), "A test")
    headers = {"Authorization": f"Bearer {token}"}
    options = {"trust_env": False, "verify": False, "timeout": 30}
    async with (
        httpx2.AsyncClient(base_url=server.url, headers=headers, **options) as http,
        openai.AsyncOpenAI(
            base_url=f"{server.url}/v1",
            api_key=token,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(**options),
        ) as official,
    ):
        yield Clients(server.url, token, http, official)
