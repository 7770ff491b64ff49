"""Collects a model's activations and trains a TopK SAE on them with sae-lens."""

import random
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, count, takewhile
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import Tensor

from steerbook.core.dictionary import CONFIG_FILE, WEIGHTS_FILE
from steerbook.core.lab import Lab
from steerbook.core.prompts import Prompt
from steerbook.records.files import Row, write_atomically
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import digest, locked

METHOD = 1
OUTLIER_NORM = 10  # times the median
_CHUNK_DOCUMENTS = 256


@dataclass(frozen=True)
class Document:
    source: str
    prompt: Prompt
    start: int
    """The first position to use. Earlier ones are token 0, or a prefix that an earlier document had."""
    tokens: int
    """How many positions that leaves."""


@dataclass(frozen=True)
class Recipe:
    features: int = 4096
    k: int = 64
    epochs: float = 2.0
    batch: int = 1024
    learning_rate: float = 2e-3
    seed: int = 0
    autocast: bool = False
    """Multiply in bfloat16, which is twice as fast on hardware that has it and far slower on other CPUs."""

    def __post_init__(self) -> None:
        if not (0 < self.k <= self.features and self.epochs > 0):
            raise ValueError(
                f"Cannot train features={self.features}, k={self.k}, epochs={self.epochs}. "
                "Give a k from 1 to `features`, and more than 0 epochs."
            )


def mix(lab: Lab, texts: Mapping[str, Sequence[Prompt]], tokens: int, seed: int = 0) -> list[Document]:
    """Documents in random order that hold about `tokens` tokens, each in a context of its own.

    Sources take turns until the budget is spent, so that a small one is not drowned by a large one.
    """
    for source, prompts in texts.items():
        if not prompts:
            raise ValueError(
                f"The source {source!r} has too little text to split. Add some, or leave it out."
            )
    if not texts or tokens < 1:
        raise ValueError(
            f"sources={list(texts)} and tokens={tokens} give no text. Give a source and 1 or more."
        )
    shuffled = [(source, prompt) for source, prompts in texts.items() for prompt in prompts]
    random.Random(seed).shuffle(shuffled)
    turns = {source: count() for source in texts}
    in_turn = sorted(range(len(shuffled)), key=lambda index: next(turns[shuffled[index][0]]))

    def distinct(indices: Iterable[int]) -> Iterator[Document]:
        seen: set[int] = set()
        for source, prompt in (shuffled[index] for index in indices):
            ids = lab.encoder.request(prompt, None, chat=False).tokens
            prefixes = list(accumulate(ids, lambda before, token: hash((before, token))))
            start = max(1, sum(prefix in seen for prefix in prefixes))
            seen.update(prefixes)
            yield Document(source, prompt, start, len(ids) - start)

    totals = accumulate(each.tokens for each in distinct(in_turn))
    taken = 1 + sum(1 for _ in takewhile(lambda total: total < tokens, totals))
    return [each for each in distinct(sorted(in_turn[:taken])) if each.tokens]


def corpus_digest(documents: Sequence[Document]) -> str:
    return digest([(each.prompt, each.start) for each in documents])


def collect(lab: Lab, documents: Sequence[Document], layers: Sequence[int], folder: Path) -> list[Path]:
    """Files of activations in bfloat16, one a chunk of documents. Those already in `folder` are kept."""
    paths = []
    for chunk in progress(documents, _CHUNK_DOCUMENTS, "documents"):
        paths.append(folder / f"{digest([lab.identity, sorted(layers), corpus_digest(chunk)])}.safetensors")
        if not paths[-1].exists():
            readings = list(zip(lab.read([each.prompt for each in chunk], layers), chunk, strict=True))
            stacked = {
                str(layer): torch.cat([read[layer][each.start :] for read, each in readings])
                for layer in layers
            }
            write_atomically(paths[-1], save({name: each.bfloat16() for name, each in stacked.items()}))
    return paths


def load_activations(paths: Sequence[Path], layer: int) -> Tensor:
    """[tokens, width], without the few tokens of huge norm, which would swamp the loss."""
    chunks = [load_file(path)[str(layer)] for path in paths]
    return torch.cat([each[ordinary(each)] for each in chunks])


def ordinary(hidden: Tensor) -> Tensor:
    norms = hidden.float().norm(dim=1)
    kept: Tensor = norms < OUTLIER_NORM * norms.median()
    return kept


# Until this is chosen one way or the other, sparse activations bring a warning.
@torch.sparse.check_sparse_tensor_invariants()  # type: ignore[untyped-decorator]
def train(
    activations: Tensor, recipe: Recipe, folder: Path, metadata: Mapping[str, Any], device: str
) -> list[Row]:
    """Saves the SAE in `folder`, in float16. Returns the share of variance explained as training went."""
    from sae_lens import TopKTrainingSAE, TopKTrainingSAEConfig
    from sae_lens.config import SAETrainerConfig
    from sae_lens.training.sae_trainer import SAETrainer

    generator = torch.Generator().manual_seed(recipe.seed)
    tokens, width = activations.shape
    sample = activations[torch.randint(tokens, (max(20_000, recipe.features),), generator=generator)].float()
    mean = sample.mean(0)
    scale = (sample - mean).square().mean().sqrt()

    sae = TopKTrainingSAE(
        TopKTrainingSAEConfig(
            d_in=width,
            d_sae=recipe.features,
            k=recipe.k,
            apply_b_dec_to_input=False,
            # The same sums without the zeros, which pays where products are slow.
            use_sparse_activations=device == "cpu" and not recipe.autocast,
        )
    )
    _start_from_data(sae, (sample - mean) / scale, generator)
    steps = max(1, round(recipe.epochs * tokens / recipe.batch))
    curve: list[Row] = []

    def batches() -> Iterator[Tensor]:
        rounds = range(-(-steps * recipe.batch // tokens))
        order = torch.cat([torch.randperm(tokens, generator=generator) for _ in rounds]).split(recipe.batch)
        for step, [rows] in enumerate(progress(order[:steps], 1, "steps")):
            batch = ((activations[rows] - mean) / scale).to(device)
            if step % max(1, steps // 25) == 0:
                with torch.no_grad():
                    explained = 1 - (sae(batch) - batch).square().sum() / batch.square().sum()
                curve.append({"tokens_seen": step * recipe.batch, "variance_explained": explained.item()})
            yield batch

    config = SAETrainerConfig(
        total_training_samples=steps * recipe.batch,
        train_batch_size_samples=recipe.batch,
        lr=recipe.learning_rate,
        lr_end=0.0,
        lr_warm_up_steps=steps // 40,
        lr_decay_steps=steps // 2,
        dead_feature_window=50,
        autocast=recipe.autocast,
        device=device,
    )
    trainer = SAETrainer(config, sae.to(device), batches())
    # Not `fit`, whose progress bar is a widget that would be saved into the notebook.
    for batch in trainer.data_provider:
        trainer.step(batch)
    for name, value in {**metadata, "training_tokens": tokens, "recipe": asdict(recipe)}.items():
        setattr(sae.cfg.metadata, name, value)
    _save(sae.cpu(), mean, scale, folder)
    return curve


def _start_from_data(sae: Any, sample: Tensor, generator: torch.Generator) -> None:
    """Directions start at activations, so that a short training leaves few features dead."""
    directions = torch.nn.functional.normalize(sample[: sae.cfg.d_sae], dim=1)
    directions += torch.randn(directions.shape, generator=generator) / sae.cfg.d_in**0.5
    with torch.no_grad():
        sae.W_dec.copy_(torch.nn.functional.normalize(directions, dim=1))
        sae.W_enc.copy_(sae.W_dec.T)
        # The k chosen directions overlap, so their plain sum overshoots. Shrink it by least squares.
        rebuilt = sae(sample[-1024:])
        sae.W_enc *= (rebuilt * sample[-1024:]).sum() / rebuilt.square().sum()


def _save(sae: Any, mean: Tensor, scale: Tensor, folder: Path) -> None:
    """Training saw (x - mean) / scale. The biases take that in, so that the saved SAE reads x itself."""
    with torch.no_grad():
        sae.b_enc.copy_(sae.b_enc * scale - mean @ sae.W_enc)
        sae.b_dec.copy_(sae.b_dec * scale + mean)
    with tempfile.TemporaryDirectory() as temporary:
        weights, config = sae.save_inference_model(temporary)
        tensors = load_file(weights)
        # Biases stay float32: they can pass float16's range, and they are small.
        halved = {name: each.half() if each.ndim == 2 else each for name, each in tensors.items()}
        write_atomically(folder / WEIGHTS_FILE, save(halved))
        write_atomically(folder / CONFIG_FILE, Path(config).read_bytes())


def train_saes(
    lab: Lab, run: Run, documents: Sequence[Document], layers: int | Sequence[int], recipe: Recipe
) -> dict[int, tuple[Path, list[Row]]]:
    """Each layer's SAE folder and learning curve. An SAE that the run already has is not trained again."""
    layers = lab.encoder.checked_layers(layers)
    shards = run.shards("features/training")
    sources: dict[str, int] = defaultdict(int)
    for each in documents:
        sources[Path(each.source).name] += each.tokens
    shared = {"method": METHOD, **lab.identity, "corpus": corpus_digest(documents), **asdict(recipe)}
    keys = {layer: shared | {"layer": layer} for layer in layers}
    folders = {layer: run.folder / f"features/saes/layer{layer}-{digest(key)}" for layer, key in keys.items()}
    metadata = {
        "model_name": lab.identity["model"],
        "model_revision": lab.identity["revision"],
        "tokens_by_source": dict(sources),
    }
    # Trainings in one run take turns, since they would share and then delete the same activations.
    with locked(activations := run.folder / "features/activations"):
        missing = [
            at for at in layers if not ((folders[at] / CONFIG_FILE).exists() and shards.rows(keys[at]))
        ]
        files = collect(lab, documents, layers, activations) if missing else []
        for layer in missing:
            described = metadata | {"hook_name": f"blocks.{layer}.hook_resid_post"}
            curve = train(load_activations(files, layer), recipe, folders[layer], described, str(lab.device))
            shards.replace(keys[layer], curve)
        for file in files:
            file.unlink()  # gigabytes, and of use only to an interrupted training
    run.write_table("features/training")
    return {layer: (folders[layer], shards.rows(keys[layer])) for layer in layers}
