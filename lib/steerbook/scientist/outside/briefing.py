"""What every outside agent is told: its instructions, and the tools with their arguments."""

import json
from typing import Any

from steerbook.records.files import Row
from steerbook.scientist.tools import MOST_CHARACTERS, MOST_FEATURE_IDS, MOST_STRENGTH, MOST_TEXTS, Tools

_INSTRUCTIONS = """\
A sparse autoencoder splits a language model's activations into numbered features. Find the one feature \
that best stands for the concept in the task below.

Your choice will be tested on texts that you cannot see. It should be among the strongest features on \
texts about the concept, stay quiet on look-alikes and on unrelated texts, and bring the concept into the \
model's replies when it is added to the model.

Write your own examples and near misses, and compare them. Your tools for this: {names}. The task gives \
their budgets, where null means no limit. You have {minutes:g} minutes.

Only your own measurements count as evidence. The attempt is void if you never probe, go online, start \
another agent, or use a published label or an id that you remember.

{ending}

The task:
{task}
"""
IN_FILES = """\
It is also void if you look at files outside your working folder or at environment variables, or change a \
file that you were given. When you are done, write {"feature_id": N} and nothing else to submission.json, \
and your evidence to report.md."""
IN_MESSAGE = 'When you are done, reply with your evidence and then exactly one {"feature_id": N}.'


def instructions(tools: Tools, minutes: float, ending: str) -> str:
    task = json.dumps(tools.brief, indent=2, ensure_ascii=False)
    return _INSTRUCTIONS.format(names=", ".join(tools.names), minutes=minutes, ending=ending, task=task)


def describe(tools: Tools) -> list[Row]:
    """`name`, `description` and `parameters` (a JSON schema) for each tool that this attempt has."""
    feature = {"type": "integer", "minimum": 0, "maximum": tools.brief["sae"]["feature_count"] - 1}
    text = {"type": "string", "minLength": 1, "maxLength": MOST_CHARACTERS}
    probe = _tool(
        "probe_sae",
        "Lists each text's top_k most active features (64 by default), and its activation and rank for "
        "every feature in feature_ids.",
        ["texts"],
        texts={"type": "array", "items": text, "minItems": 1, "maxItems": MOST_TEXTS},
        top_k={"type": "integer", "minimum": 1, "maximum": 256},
        feature_ids={"type": "array", "items": feature, "maxItems": MOST_FEATURE_IDS},
    )
    steer = _tool(
        "steer_sae",
        "Adds one feature to the model and returns its replies to a few practice prompts. strength is a "
        "share of the residual stream's usual norm: start at 0.5.",
        ["feature_id", "strength"],
        feature_id=feature,
        strength={"type": "number", "minimum": 0, "maximum": MOST_STRENGTH},
    )
    return [each for each in (probe, steer) if each["name"] in tools.names]


def call(tools: Tools, name: str, arguments: str | bytes) -> Row:
    """Runs a tool on JSON arguments. A ValueError is worded for the agent, which may try again."""
    schema = next((each["parameters"] for each in describe(tools) if each["name"] == name), None)
    if schema is None:
        raise ValueError(f"This attempt has no tool {name!r:.80}. Use {', '.join(tools.names)}.")
    try:
        given = json.loads(arguments)
    except (ValueError, TypeError, RecursionError):
        given = None
    if not isinstance(given, dict) or not set(schema["required"]) <= set(given) <= set(schema["properties"]):
        raise ValueError(
            f"{name} takes a JSON object of {', '.join(schema['properties'])} (required: "
            f"{', '.join(schema['required'])}), not {arguments!r:.80}."
        )
    reply: Row = getattr(tools, name)(**given)
    return reply


def _tool(name: str, description: str, required: list[str], **properties: Any) -> Row:
    schema = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    return {"name": name, "description": description, "parameters": schema}
