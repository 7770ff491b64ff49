"""Ctrl-C in the middle of a steered reply."""

import pytest
import torch
from torch.nn.modules.module import register_module_forward_pre_hook

import plain
import steerbook as sb
import tiny


@pytest.mark.parametrize("passes", [0, 2], ids=["in the prompt", "in the reply"])
def test_an_interrupt_above_the_edit_leaves_the_model_unsteered_and_usable(lab, passes):
    prompt, push = f"halt {passes}", torch.linspace(-9, 9, tiny.WIDTH)
    tokens = lab.tokenizer(prompt).input_ids
    unsteered, steered = (plain.generate(lab.module, tokens, 6, each) for each in ([], [(push, [1], "all")]))
    assert unsteered != steered

    def reply(edit=None):
        return lab.generate(prompt, edit, 6, chat=False)[0].tokens

    calls = iter(range(passes, -1, -1))

    def interrupt(module, _inputs):
        if getattr(module, "layer_idx", None) == 2 and not next(calls):
            raise KeyboardInterrupt

    lab.read("warm", 3)
    with register_module_forward_pre_hook(interrupt), pytest.raises(KeyboardInterrupt):
        reply(sb.Edit(push, 1))
    assert plain.generate(lab.module, tokens, 6) == reply() == unsteered
    assert reply(sb.Edit(push, 1)) == steered
