"""The plain reference: one prompt, transformers' own forward and generate, a hook, and no cache of ours.

An edit here is a list of (vector, layers, positions); a vector may be a function of the block's output.
"""

from contextlib import ExitStack, contextmanager

import torch


def covers(positions, position, length):
    if isinstance(positions, tuple):
        return positions[0] <= position < min(positions[1], length)
    return {
        "all": True,
        "all_prompt": position < length,
        "last_prompt_only": position == length - 1,
        "generated_only": position >= length,
        "reply": position >= length - 1,
    }[positions]


@contextmanager
def hooked(model, edit, length, outputs=None):
    blocks = model.transformer.h if hasattr(model, "transformer") else model.model.layers

    def hook_for(layer):
        seen = 0

        def hook(_block, _inputs, hidden):
            nonlocal seen
            edited = hidden
            for vector, layers, positions in edit:
                inside = [
                    layer in layers and covers(positions, seen + i, length) for i in range(hidden.shape[1])
                ]
                added = vector(hidden) if callable(vector) else vector
                edited = edited + torch.tensor(inside)[:, None] * added
            seen += hidden.shape[1]
            if outputs is not None:
                outputs[layer] = edited[0]
            return edited

        return hook

    with ExitStack() as stack:
        for layer, block in enumerate(blocks):
            stack.enter_context(block.register_forward_hook(hook_for(layer)))
        yield


def read(model, tokens, edit=()):
    outputs = {}
    with hooked(model, edit, len(tokens), outputs):
        model(torch.tensor([tokens]))
    return outputs


def score(model, tokens, continuation, edit=()):
    with hooked(model, edit, len(tokens)):
        table = model(torch.tensor([[*tokens, *continuation]])).logits[0].log_softmax(-1)
    return torch.stack([table[len(tokens) - 1 + i, token] for i, token in enumerate(continuation)])


def generate(model, tokens, count, edit=(), **options):
    ids = torch.tensor([tokens])
    with hooked(model, edit, len(tokens)):
        output = model.generate(
            ids,
            attention_mask=torch.ones_like(ids),
            max_new_tokens=count,
            do_sample=False,
            pad_token_id=1,
            **options,
        )
    return output[0, len(tokens) :].tolist()
