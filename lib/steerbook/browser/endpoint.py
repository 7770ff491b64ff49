"""A model behind an OpenAI-compatible server as the agent. It writes freely and cannot be steered."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import httpx

from steerbook.browser.action_formats import read_action
from steerbook.browser.agent import Choice, Question
from steerbook.records.endpoints import KEY_VARIABLE, api_key

_AT_ONCE = 4


@dataclass(frozen=True)
class EndpointAgent:
    url: str
    """Such as http://127.0.0.1:8000/v1."""
    model: str
    temperature: float = 0.0
    parameters: None = None

    def decide(self, questions: Sequence[Question]) -> list[Choice]:
        key = api_key()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        with httpx.Client(headers=headers, timeout=120) as client, ThreadPoolExecutor(_AT_ONCE) as pool:
            return list(pool.map(lambda question: self._ask(client, question), questions))

    def _ask(self, client: httpx.Client, question: Question) -> Choice:
        request = {"model": self.model, "messages": question.messages}
        request |= {"max_tokens": question.most_tokens, "temperature": self.temperature}  # type: ignore[dict-item]
        try:
            answer = client.post(f"{self.url.rstrip('/')}/chat/completions", json=request)
            content = answer.raise_for_status().json()
            tokens = (content.get("usage") or {}).get("prompt_tokens")
            reply = content["choices"][0]["message"]["content"] or ""
            return Choice(read_action(reply, question.prompt.actions), tokens)
        except (httpx.HTTPError, ValueError, LookupError) as error:
            raise ValueError(
                f"The endpoint gave no reply for {self.model!r}: {str(error).splitlines()[0]}. Check "
                f"`endpoint`, `larger_model` and {KEY_VARIABLE}, and run again; finished episodes are stored."
            ) from None
