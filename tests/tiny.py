"""Real transformers models with four small blocks of random weights, and a tokenizer of single bytes."""

import json

import numpy as np
import torch
import transformers
from safetensors.torch import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

DEPTH, WIDTH, FEATURES, K = 4, 32, 48, 4
BOS, EOS = 0, 1
_SHARED = {
    "vocab_size": 258,
    "hidden_size": WIDTH,
    "num_hidden_layers": DEPTH,
    "num_attention_heads": 4,
    "max_position_embeddings": 4096,
    "bos_token_id": BOS,
    "eos_token_id": EOS,
    "pad_token_id": None,
    # Large weights make attention sharp, so that a wrong mask or position changes the output.
    "initializer_range": 0.25,
}
_GROUPED = _SHARED | {"num_key_value_heads": 2, "head_dim": 8, "intermediate_size": 64}
CONFIGS = {
    "llama": lambda: transformers.LlamaConfig(**_GROUPED),
    "gemma2": lambda: transformers.Gemma2Config(
        **_GROUPED,
        sliding_window=5,
        attn_logit_softcapping=2.0,
        final_logit_softcapping=4.0,
        query_pre_attn_scalar=4,
    ),
    "qwen3": lambda: transformers.Qwen3Config(**_GROUPED),
    "gpt2": lambda: transformers.GPT2Config(**_SHARED, scale_attn_by_inverse_layer_idx=True),
}


def save_model(config, folder):
    torch.manual_seed(0)
    transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    symbols = ["<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    bytewise = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.decoder = decoders.ByteLevel()
    bytewise.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", BOS)])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=bytewise, bos_token="<s>", eos_token="</s>"
    )
    tokenizer.chat_template = (
        "<s>{% for m in messages %}{{ m.role[0] }}:{{ m.content }}</s>{% endfor %}"
        "{% if add_generation_prompt %}a:{% endif %}"
    )
    tokenizer.save_pretrained(folder)
    return folder


def save_sae(folder, layer=1, width=WIDTH, seed=0, **metadata):
    """A TopK SAE in sae-lens's format, whose decoder rows are not of unit length."""
    generator = torch.Generator().manual_seed(seed)
    shapes = {"W_enc": (width, FEATURES), "W_dec": (FEATURES, width), "b_enc": (FEATURES,), "b_dec": (width,)}
    folder.mkdir(parents=True)
    weights = {name: 0.3 * torch.randn(shape, generator=generator) for name, shape in shapes.items()}
    save_file(weights, folder / "sae_weights.safetensors")
    metadata = {"hook_name": f"blocks.{layer}.hook_resid_post", "sae_lens_version": "6.61.5", **metadata}
    config = {"architecture": "topk", "d_in": width, "d_sae": FEATURES, "k": K, "metadata": metadata}
    (folder / "cfg.json").write_text(json.dumps(config))
    return folder


def save_goodfire(path):
    torch.manual_seed(0)
    layers = {
        "encoder_linear": torch.nn.Linear(WIDTH, FEATURES),
        "decoder_linear": torch.nn.Linear(FEATURES, WIDTH),
    }
    torch.save(torch.nn.ModuleDict(layers).state_dict(), path)
    return path


def save_gemma_scope(path):
    shapes = {"W_enc": (WIDTH, FEATURES), "W_dec": (FEATURES, WIDTH), "b_enc": FEATURES, "b_dec": WIDTH}
    arrays = {
        name: np.random.default_rng(0).standard_normal(shape, np.float32) for name, shape in shapes.items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, **arrays, threshold=np.ones(FEATURES, np.float32))
    return path
