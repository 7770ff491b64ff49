"""The stdio MCP server `sae_probe`, which passes calls on to the service at SAE_PROBE_URL.

It is run by its path and imports nothing of steerbook: agents give a server only seconds to start.
"""

import asyncio
import json
import os
import sys
from typing import Any

import httpx
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server


async def _post(route: str, body: dict[str, Any]) -> dict[str, Any]:
    # A proxy must not see the URL's secret. The attempt's time limit is the only time-out.
    async with httpx.AsyncClient(trust_env=False, timeout=None) as client:
        try:
            answer = await client.post(f"{os.environ['SAE_PROBE_URL']}/{route}", content=json.dumps(body))
            return dict(answer.json())
        except (httpx.HTTPError, ValueError):
            return {"error": "The probe service gave no answer. Check that it runs at SAE_PROBE_URL."}


async def _list_tools(context: Any, params: Any) -> types.ListToolsResult:
    reply = await _post("tools", {})
    if "error" in reply:
        raise ValueError(reply["error"])
    tools = [
        types.Tool(name=each["name"], description=each["description"], input_schema=each["parameters"])
        for each in reply["tools"]
    ]
    return types.ListToolsResult(tools=tools)


async def _call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    reply = await _post(params.name.removesuffix("_sae"), params.arguments or {})
    text = reply.get("error") or json.dumps(reply, ensure_ascii=False)
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error="error" in reply)


async def _serve() -> None:
    server = Server("sae_probe", on_list_tools=_list_tools, on_call_tool=_call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


if __name__ == "__main__":
    if not os.environ.get("SAE_PROBE_URL"):
        sys.exit("SAE_PROBE_URL is not set. Give it the URL from steerbook.scientist.outside.serve_probe.")
    asyncio.run(_serve())
