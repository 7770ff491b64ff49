"""A model behind an OpenAI-compatible server as the agent. It has the tools, and no shell or files."""

import json
import os
import time
from typing import Any

import openai
from openai.types.chat import ChatCompletionMessage

from steerbook.records.endpoints import KEY_VARIABLE, api_key
from steerbook.records.files import Row
from steerbook.scientist.outside import audit, briefing
from steerbook.scientist.outside.options import Options
from steerbook.scientist.outside.submission import chosen_feature
from steerbook.scientist.outside.trace import Scrubber, Step
from steerbook.scientist.tools import AttemptFailed, SetUpError, Submission, Tools

MOST_TURNS = 100  # a model that loops is paid for by the token
_PAUSES = (0.5, 4, 20)
_PASSING = (openai.APIConnectionError, openai.RateLimitError, openai.InternalServerError)
# The client does not validate replies, so a malformed one fails where it is first used.
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError)


class Endpoint(Options):
    name = "endpoint"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.endpoint is None:
            raise ValueError("The agent `endpoint` needs a URL, such as endpoint='http://127.0.0.1:8000/v1'.")

    def hunt(self, tools: Tools, seed: int) -> Submission:
        """Sends no seed, which some servers refuse. A server that fails at once is a SetUpError."""
        scrub, steps = Scrubber(), list[Step]()
        try:
            last = self._converse(tools, steps)
        except TimeoutError:
            limits = f"{self.minutes:g} minutes or {MOST_TURNS} turns"
            raise AttemptFailed("late", f"The model ran past {limits}.", scrub.rows(steps)) from None
        except (openai.OpenAIError, *_MALFORMED) as error:
            said = (
                f"{error.status_code} {error.body}"
                if isinstance(error, openai.APIStatusError)
                else str(error)
            )
            reason = f"The endpoint gave no reply for {self.model!r}: {scrub(said)[:300]}"
            if steps:
                raise AttemptFailed("crashed", reason, scrub.rows(steps)) from None
            raise SetUpError(f"{reason}. Check `endpoint`, `model`, `effort` and {KEY_VARIABLE}.") from None
        trace = scrub.rows(steps)
        if faults := audit.probe_faults(tools):
            raise AttemptFailed("audit", f"The audit found: {faults[0]}", trace)
        feature = chosen_feature(None, last, tools.brief["sae"]["feature_count"], trace)
        return Submission(feature, scrub(last), trace)

    def _converse(self, tools: Tools, steps: list[Step]) -> str:
        deadline = time.monotonic() + 60 * self.minutes
        messages = [
            {"role": "user", "content": briefing.instructions(tools, self.minutes, briefing.IN_MESSAGE)}
        ]
        request: Row = {"model": self.model, "messages": messages}
        request["tools"] = [{"type": "function", "function": each} for each in briefing.describe(tools)]
        request |= {"reasoning_effort": self.effort} if self.effort else {}
        with self._client() as client:
            for _ in range(MOST_TURNS):
                message = _ask(client, request, deadline)
                messages.append(message.to_dict(exclude_none=True, warnings=False))  # type: ignore[arg-type]
                steps += [Step("message", message.content)] if message.content else []
                if not message.tool_calls:
                    return message.content or ""
                for each in message.tool_calls:
                    _left(deadline)
                    function = each.function  # type: ignore[union-attr]
                    try:
                        reply = briefing.call(tools, function.name, function.arguments)
                    except ValueError as error:
                        reply = {"error": str(error)}
                    steps.append(
                        Step("tool", f"{function.name} {function.arguments}", reply.get("error", ""))
                    )
                    content = json.dumps(reply, ensure_ascii=False)
                    messages.append({"role": "tool", "tool_call_id": each.id, "content": content})
        raise TimeoutError

    def _client(self) -> openai.OpenAI:
        key = api_key() or "none"
        # The client would send the user's OpenAI account details to whatever server is named.
        custom = [line.partition(":")[0] for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")]
        names = ["OpenAI-Organization", "OpenAI-Project", *filter(None, map(str.strip, custom))]
        headers: dict[str, Any] = dict.fromkeys(names, openai.omit) | {"Authorization": f"Bearer {key}"}
        # The client's own retries know nothing of the deadline.
        return openai.OpenAI(base_url=self.endpoint, api_key=key, default_headers=headers, max_retries=0)


def _ask(client: openai.OpenAI, request: Row, deadline: float) -> ChatCompletionMessage:
    pauses = list(_PAUSES)
    while True:
        try:
            reply = client.chat.completions.create(**request, timeout=_left(deadline))
        except _PASSING:
            left = _left(deadline)
            if not pauses:
                raise
            time.sleep(min(pauses.pop(0), left))
        else:
            _left(deadline)
            message: ChatCompletionMessage = reply.choices[0].message
            return message


def _left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left
