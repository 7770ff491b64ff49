import json
import subprocess
import sys

import httpx

from steerbook.scientist.outside import serve_probe
from steerbook.scientist.outside.command_line import MCP_COMMAND
from steerbook.scientist.tools import Tools

PROBE = {"texts": ["a cat", "un été"], "top_k": 2, "feature_ids": [3]}
# In a process of its own: nnsight gives every object a `save`, after which `import mcp` fails in anyio.
CLIENT = """
import asyncio, json, sys
from mcp import Client, StdioServerParameters

async def talk(server, calls):
    async with Client(StdioServerParameters(**server)) as client:
        listed = {each.name: each.input_schema for each in (await client.list_tools()).tools}
        results = [await client.call_tool(*each) for each in calls]
    print(json.dumps([listed, [{"text": each.content[0].text, "error": each.is_error} for each in results]]))

asyncio.run(talk(*json.loads(sys.argv[1])))
"""


def post(url, **options):
    return httpx.post(url, trust_env=False, **options)


def test_the_service_answers_as_the_tools_do_until_the_budget_is_spent(lab):
    with serve_probe(Tools(lab, "cats", "Cats", probe_budget=3)) as url:
        first, second = (post(f"{url}/probe", json=PROBE) for _ in range(2))
    assert first.json() == Tools(lab, "cats", "Cats").probe_sae(**PROBE)
    assert second.status_code == 400 and "1 texts left" in second.json()["error"]


def test_a_web_page_and_another_attempt_are_refused(lab):
    tools = Tools(lab, "cats", "Cats")
    with serve_probe(tools) as url, serve_probe(Tools(lab, "dogs", "Dogs")) as other:
        server = url.rpartition("/")[0]
        answers = [
            post(f"{server}/probe", json=PROBE),
            post(f"{server}/{other.rpartition('/')[2]}/probe", json=PROBE),
            post(f"{url}/probe", json=PROBE, headers={"Origin": "null"}),
        ]
    assert [each.status_code for each in answers] == [403] * 3
    assert tools.trail == []


def test_bad_calls_are_told_the_remedy(lab):
    cases = [
        ("probe", "{", "required: texts"),
        ("probe", '{"texts": ["a"], "layer": 2}', "texts, top_k, feature_ids"),
        ("probe", '{"texts": []}', "1 to 64"),
        ("steer", '{"feature_id": 1, "strength": 0.5}', "no tool 'steer_sae'. Use probe_sae"),
    ]
    with serve_probe(Tools(lab, "cats", "Cats")) as url:
        for route, body, remedy in cases:
            answer = post(f"{url}/{route}", content=body)
            assert answer.status_code == 400 and remedy in answer.json()["error"]


def test_the_official_client_probes_and_steers_through_the_mcp_server(lab):
    tools = Tools(lab, "cats", "Cats", steer_budget=1, practice=["Hi"])
    calls = [("probe_sae", PROBE), *[("steer_sae", {"feature_id": 3, "strength": 0.5})] * 2]
    with serve_probe(tools) as url:
        plan = json.dumps([MCP_COMMAND | {"env": {"SAE_PROBE_URL": url}}, calls])
        out = subprocess.check_output([sys.executable, "-c", CLIENT, plan], timeout=60)
    listed, (probed, steered, refused) = json.loads(out)
    assert list(listed) == ["probe_sae", "steer_sae"]
    assert listed["probe_sae"]["properties"]["feature_ids"]["items"]["maximum"] == 47
    assert json.loads(probed["text"]) == tools.probe_sae(**PROBE)
    assert not steered["error"] and json.loads(steered["text"])["calls_left"] == 0
    assert refused["error"] and "spent" in refused["text"]


def test_the_mcp_server_starts_without_torch_and_asks_for_its_url():
    command = [MCP_COMMAND["command"], "-X", "importtime", *MCP_COMMAND["args"]]
    ended = subprocess.run(command, env={}, capture_output=True, text=True, timeout=60)
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "mcp" in imported and "torch" not in imported
    assert ended.returncode == 1 and "SAE_PROBE_URL is not set" in ended.stderr
