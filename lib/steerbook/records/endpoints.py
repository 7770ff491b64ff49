"""The address and key of an OpenAI-compatible server that plays an agent."""

import os
import re

KEY_VARIABLE = "STEERBOOK_API_KEY"  # not OPENAI_API_KEY, which would go to whatever server is named


def api_key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def check_endpoint(url: object) -> None:
    # The address is stored with the results, and this message may be too.
    if re.search("[@?]", str(url)):
        raise ValueError(f"endpoint holds a login or a query. Put the key in {KEY_VARIABLE} instead.")
    if not re.fullmatch(r"https?://[^\s/]\S*", str(url)):
        raise ValueError(f"endpoint is {url!r}. Give a URL such as http://127.0.0.1:8000/v1.")
