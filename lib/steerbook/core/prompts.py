"""Turns text, chats and edits into the engine's requests. Nothing is cut or changed silently."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from jinja2 import TemplateError

from steerbook.core.edits import Edit, Request, checked_layers, place

Chat = Sequence[Mapping[str, str]]
Prompt = str | Chat
_ZERO_WIDTH_SPACE = "\u200b"
_PLAIN_TEMPLATE = (
    "{{ bos_token or '' }}{% for each in messages %}{{ each.role | capitalize }}:\n{{ each.content }}"
    "{{ eos_token if each.role == 'assistant' else '' }}{{ '\\n\\n' }}{% endfor %}"
    "{{ 'Assistant:\\n' if add_generation_prompt else '' }}"
)
"""Lays out a chat for a model that has no template."""
_BOOKMARK = "\ufdd0"  # Unicode keeps this code point for a program's internal use


class Encoder:
    def __init__(self, tokenizer: Any, config: Any) -> None:
        self._tokenizer = tokenizer
        self._config = config.get_text_config()
        self.window: int | None = getattr(self._config, "max_position_embeddings", None)
        markers = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
        self._markers = re.compile("|".join(map(re.escape, markers)) or "(?!)")
        self._spellings: dict[str, list[int]] = {}

    @cached_property
    def pieces(self) -> list[str]:
        """Each token's text, with the space that it puts after a word."""
        # Some tokenizers drop the space at the start of a text, so each token is decoded after another.
        anchor = self._tokenizer("a", add_special_tokens=False)["input_ids"][-1]
        pairs = [[anchor, token] for token in range(len(self._tokenizer))]
        skipped = len(self._tokenizer.decode(anchor))
        return [text[skipped:] for text in self._tokenizer.backend_tokenizer.decode_batch(pairs, False)]

    def spellings(self, words: Collection[str] | None) -> tuple[int, ...]:
        """The tokens that are one of these words or its plural, in any case. Longer routes stay open."""
        if isinstance(words, str):
            raise ValueError(f"avoid takes a list of words for each prompt, such as [[{words!r}]].")
        for word in set(words or ()) - self._spellings.keys():
            forms = {word.casefold() + ending for ending in ("", "s", "es")}
            found = [token for token, piece in enumerate(self.pieces) if piece.strip().casefold() in forms]
            self._spellings[word] = found
        return tuple(sorted({token for word in words or () for token in self._spellings[word]}))

    def request(self, prompt: Prompt, edit: Edit | None, chat: bool, new_tokens: int = 0) -> Request:
        """`new_tokens` is the room to leave in the model's window."""
        raw = isinstance(prompt, str) and not (chat and self._tokenizer.chat_template)
        text = str(prompt) if raw else self.render(prompt)
        # A rendered chat already holds its start token.
        encoded = self._tokenizer(text, add_special_tokens=raw, return_offsets_mapping=True, verbose=False)
        tokens = tuple(encoded["input_ids"])
        if not tokens:
            raise ValueError(f"The text {text!r} has no tokens. Give at least one character.")
        if self.window and len(tokens) + new_tokens > self.window:
            raise ValueError(
                f"The prompt starting {text[:40]!r} has {len(tokens)} tokens, and {new_tokens} are to "
                f"follow, but the model's window holds {self.window}. Shorten the prompt or the reply."
            )
        if edit is None:
            return Request(tokens)
        self.check_edit(edit)
        find = partial(self._find, prompt, raw, encoded["offset_mapping"])
        return Request(tokens, tuple((part, place(part, len(tokens), find)) for part in edit.parts))

    def continuation(self, text: str) -> tuple[int, ...]:
        if not isinstance(text, str) or not text:
            raise ValueError(f"A candidate must be text of at least one character, not {text!r}.")
        return tuple(self._tokenizer(self._defused(text), add_special_tokens=False)["input_ids"])

    def render(self, prompt: Prompt) -> str:
        """The chat as the model sees it. A last message from the assistant is left open, to be continued."""
        messages = _as_chat(prompt)
        if not isinstance(messages, Sequence) or not messages or not all(map(_is_message, messages)):
            raise ValueError(
                "A prompt must be text, or a list of messages like {'role': 'user', 'content': 'Hi'}, "
                f"not {prompt!r:.200}."
            )
        first, *rest = messages
        if first["role"] == "system" and rest and not self._has_system_role:
            joined = f"{first['content']}\n\n" * bool(first["content"]) + rest[0]["content"]
            messages = [{**rest[0], "content": joined}, *rest[1:]]
        try:
            return self._rendered(messages)
        except TemplateError as error:
            raise ValueError(f"The model's chat template refuses these messages: {error}") from error

    @cached_property
    def _has_system_role(self) -> bool:
        """Some templates refuse a system message, as Gemma 2's does, and some drop it."""
        with suppress(TemplateError):
            return _BOOKMARK in self._rendered([{"role": "system", "content": _BOOKMARK}, *_as_chat("Hi")])
        return False

    def _rendered(self, messages: Chat) -> str:
        is_open = messages[-1]["role"] == "assistant"
        rendered: str = self._tokenizer.apply_chat_template(
            [{**message, "content": self._defused(message["content"])} for message in messages],
            chat_template=None if self._tokenizer.chat_template else _PLAIN_TEMPLATE,
            tokenize=False,
            add_generation_prompt=not is_open,
            continue_final_message=is_open,
        )
        return rendered

    def check_edit(self, edit: Edit) -> None:
        if not isinstance(edit, Edit):
            raise ValueError(
                f"An edit must be an Edit or None, not {edit!r:.80}. "
                "Make one with lab.edit({feature: dose}) or sb.Edit(vector, layers)."
            )
        for part in edit.parts:
            self.checked_layers(part.layers)
            if part.vector.shape[-1] != self._config.hidden_size:
                raise ValueError(
                    f"The edit's vector has {part.vector.shape[-1]} numbers, but this model's width is "
                    f"{self._config.hidden_size}. Use a vector made for this model."
                )

    def checked_layers(self, layers: int | Iterable[int]) -> tuple[int, ...]:
        layers, depth = checked_layers(layers), self._config.num_hidden_layers
        if max(layers) >= depth:
            raise ValueError(f"The model has no layer {max(layers)}. Choose from 0 to {depth - 1}.")
        return layers

    def _find(self, prompt: Prompt, raw: bool, offsets: list[tuple[int, int]], piece: str) -> range:
        """Only messages are searched: the template's own "<|im_start|>" would match a span like "art"."""
        messages = list(_as_chat(prompt))
        for index, message in reversed(list(enumerate(messages))):
            before, found, after = message["content"].rpartition(piece)
            if found:
                messages[index] = {**message, "content": before + _BOOKMARK + found + after}
                start = len(before) if raw else self.render(messages).rindex(_BOOKMARK)
                stop = start + len(piece)
                inside = [at for at, (left, right) in enumerate(offsets) if left < stop and right > start]
                if inside:
                    return range(inside[0], inside[-1] + 1)
                break
        raise ValueError(f"The span {piece!r:.80} is not in the prompt. Copy it from the prompt exactly.")

    def _defused(self, text: str) -> str:
        """A page or a user that writes "<|im_end|>" must not end the turn."""
        return self._markers.sub(lambda found: found[0][0] + _ZERO_WIDTH_SPACE + found[0][1:], text)


def as_prompts(prompts: Any) -> list[Prompt]:
    """One text or one chat counts as a list of one."""
    if isinstance(prompts, str):
        return [prompts]
    if isinstance(prompts, Mapping) or not hasattr(prompts, "__iter__"):
        raise ValueError(f"Give a list of texts or of chats, not {prompts!r:.200}.")
    listed = list(prompts)
    return [listed] if listed and all(isinstance(each, Mapping) for each in listed) else listed


def per_prompt(name: str, value: Any, count: int) -> list[Any]:
    """One value for all prompts, or a list with one for each."""
    if isinstance(value, str | Mapping) or not hasattr(value, "__iter__"):
        return [value] * count
    listed = list(value)
    if len(listed) != count:
        raise ValueError(f"{name} has {len(listed)} values for {count} prompts. Give one, or one a prompt.")
    return listed


def _is_message(message: Any) -> bool:
    return isinstance(message, Mapping) and all(isinstance(message.get(k), str) for k in ("role", "content"))


def _as_chat(prompt: Prompt) -> Chat:
    return [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt
