"""Greedy replies under edits. Each distinct (prompt, edit) is generated once, and kept if there is a run."""

from collections.abc import Sequence
from typing import NamedTuple

from steerbook.core.edits import Edit
from steerbook.core.lab import Lab
from steerbook.records.progress import progress
from steerbook.records.shards import Shards, digest

METHOD = 1
REPLIES = "scientist/replies"
_SHARD = 256  # replies


class Ask(NamedTuple):
    prompt: str
    edit: Edit | None
    max_new_tokens: int

    @property
    def name(self) -> str:
        return digest([self.prompt, self.edit and self.edit.digest, self.max_new_tokens])


class Replies:
    def __init__(self, lab: Lab, shards: Shards | None = None) -> None:
        self.lab, self._shards = lab, shards
        self._key = {**lab.identity, "method": METHOD}
        self._known = {row["name"]: row["text"] for row in shards.rows(self._key)} if shards else {}
        self.generated = 0
        """How many replies this object had to generate."""

    def __call__(self, asks: Sequence[Ask]) -> list[str]:
        missing = {each.name: each for each in asks if each.name not in self._known}
        for names in progress(list(missing), _SHARD, "Replies"):
            prompts, edits, lengths = zip(*(missing[name] for name in names), strict=True)
            texts = [each.text for each in self.lab.generate(prompts, edits, lengths)]
            new = dict(zip(names, texts, strict=True))
            if self._shards:
                self._shards.add(self._key, [{"name": name, "text": text} for name, text in new.items()])
            self._known |= new
            self.generated += len(new)
        return [self._known[each.name] for each in asks]
