"""Fit the reader's network: `python -m perdure.evals.reader.fit DATA`. It needs the `fit` extra.

MiniLM is fine-tuned to give every answer for every token, and a clause's answer is the mean over its tokens.
"""

import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import torch
from huggingface_hub import hf_hub_download
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ...adapters.reader.inputs import CHOICES, COLUMNS, NETWORK, WIDTH, Inputs, Window
from . import labels
from .corpus import conversations
from .families import combined_pairs

_BASE = "sentence-transformers/all-MiniLM-L6-v2"
_SIZE, _HEADS, _LAYERS, _POSITIONS = 384, 12, 6, 192
_BATCH_TOKENS = 1_024
_RATE, _NEW_RATE, _WARM_UP, _DROPOUT = 1.6e-4, 2e-3, 0.06, 0.05
_WEIGHTS = {"worth": 2.0, "critical": 2.0, "effect": 3.0, "kind": 0.6, "attribute": 0.6, "voice": 0.8}
_ANSWERS_IN_A_BATCH = 48
_EPOCHS, _COMBINED = 5, 8_000
_HALF_PRECISION = torch.cpu.get_capabilities().get("avx512_bf16", False)

Example = tuple[Window, Sequence[labels.Targets]]


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.mix = nn.Linear(_SIZE, 3 * _SIZE), nn.Linear(_SIZE, _SIZE)
        self.widen, self.narrow = nn.Linear(_SIZE, 4 * _SIZE), nn.Linear(4 * _SIZE, _SIZE)
        self.first, self.second = nn.LayerNorm(_SIZE, 1e-12), nn.LayerNorm(_SIZE, 1e-12)
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, x: Tensor, mask: Tensor | None) -> Tensor:
        rows = x.shape[0]
        heads = self.attend(x).view(rows, -1, 3, _HEADS, _SIZE // _HEADS).permute(2, 0, 3, 1, 4)
        seen = functional.scaled_dot_product_attention(*heads.unbind(), mask)
        x = self.first(x + self.drop(self.mix(seen.transpose(1, 2).reshape(rows, -1, _SIZE))))
        return self.second(x + self.drop(self.narrow(functional.gelu(self.widen(x)))))


class Network(nn.Module):
    """Written out, because the `transformers` package needs an older `tokenizers` than Perdure does."""

    def __init__(self) -> None:
        super().__init__()
        base = load_file(hf_hub_download(_BASE, "model.safetensors"))
        table = {
            name: base[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        }
        self.words = nn.Embedding.from_pretrained(table["word"])
        self.places = nn.Parameter(table["position"][:_POSITIONS])
        self.segments = nn.Embedding.from_pretrained(table["token_type"].repeat(2, 1), freeze=False)
        self.norm, self.answers = nn.LayerNorm(_SIZE, 1e-12), nn.Linear(_SIZE, WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(_LAYERS))

        def load(module: nn.Module, *names: str) -> None:
            module.load_state_dict(
                {part: torch.cat([base[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")}
            )

        load(self.norm, "embeddings.LayerNorm")
        for number, layer in enumerate(self.layers):
            at = f"encoder.layer.{number}"
            load(layer.attend, *(f"{at}.attention.self.{name}" for name in ("query", "key", "value")))
            load(layer.mix, f"{at}.attention.output.dense")
            load(layer.first, f"{at}.attention.output.LayerNorm")
            load(layer.widen, f"{at}.intermediate.dense")
            load(layer.narrow, f"{at}.output.dense")
            load(layer.second, f"{at}.output.LayerNorm")

    def forward(self, ids: Tensor, segments: Tensor, mask: Tensor | None = None) -> Tensor:
        x = self.norm(self.words(ids) + self.places[: ids.shape[1]] + self.segments(segments))
        for layer in self.layers:
            x = layer(x, mask)
        return self.answers(x)


def examples(data: Path) -> Iterator[Example]:
    """All but what is set aside."""
    inputs, real = Inputs(), conversations(data)
    for each in (*labels.real_passages(real), *labels.written_passages()):
        targets = iter(each.targets)
        for window in () if each.held_out else inputs.windows(each.passage):
            yield window, [next(targets) for _ in window.parts]
    for pair in (*labels.real_pairs(real), *labels.written_pairs()):
        if not pair.held_out:
            yield inputs.pair(pair.earlier, pair.later), [{"effect": pair.effect}]


def batches(examples: Sequence[Example], dice: random.Random) -> list[list[Example]]:
    """Those of like length together, so that little is spent on padding."""
    found: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each[0].ids) + dice.random()):
        if (len(found[-1]) + 1) * len(example[0].ids) > _BATCH_TOKENS:
            found.append([])
        found[-1].append(example)
    return dice.sample(found, len(found))


def loss(network: Network, batch: Sequence[Example]) -> Tensor:
    ids, segments = (
        nn.utils.rnn.pad_sequence([torch.tensor(getattr(window, name)) for window, _ in batch], True)
        for name in ("ids", "segments")
    )
    with torch.autocast("cpu", enabled=_HALF_PRECISION):
        tokens = network(ids, segments, (ids > 0)[:, None, None]).float()
    parts = [(row, part) for row, (window, _) in enumerate(batch) for part in window.parts]
    shares = torch.zeros(len(parts), *ids.shape)
    for number, (row, part) in enumerate(parts):
        shares[number, row, part] = 1 / (part.stop - part.start)
    logits, targets = shares.flatten(1) @ tokens.flatten(0, 1), [each for _, own in batch for each in own]
    total = torch.zeros(())
    for name, columns in COLUMNS.items():
        if known := [row for row, each in enumerate(targets) if name in each]:
            given, right = logits[known, columns], [targets[row][name] for row in known]
            if name in CHOICES:
                wanted = torch.tensor([CHOICES[name].index(each) for each in right])
                error = functional.cross_entropy(given, wanted, reduction="sum")
            else:
                wanted = torch.tensor(right, dtype=torch.float)
                error = functional.binary_cross_entropy_with_logits(given[:, 0], wanted, reduction="sum")
            total = total + _WEIGHTS.get(name, 1) * error
    return total / _ANSWERS_IN_A_BATCH


def with_families(examples: Sequence[Example], dice: random.Random) -> list[Example]:
    """One epoch. Telling changes apart takes far more pairs than could be written one by one."""
    inputs = Inputs()
    combined = combined_pairs(_COMBINED, dice)
    pairs = [(inputs.pair(each.earlier, each.later), [{"effect": each.effect}]) for each in combined]
    return [*pairs, *examples]


def train(network: Network, epochs: Sequence[Sequence[Example]], dice: random.Random) -> Iterator[Network]:
    """Yields it after each epoch."""
    torch.set_flush_denormal(True)
    plan = [batches(epoch, dice) for epoch in epochs]
    steps = sum(map(len, plan))
    new = [*network.answers.parameters(), *network.segments.parameters()]
    old = [each for each in network.parameters() if each.requires_grad and not any(each is n for n in new)]
    optimiser = torch.optim.AdamW([{"params": old}, {"params": new, "lr": _NEW_RATE}], _RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), (1 - step / steps) / (1 - _WARM_UP))
    )
    for number, epoch in enumerate(plan, 1):
        network.train()
        started, total = time.monotonic(), 0.0
        for batch in epoch:
            (error := loss(network, batch)).backward()
            nn.utils.clip_grad_norm_([*old, *new], 2.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += error.item()
        click.echo(f"Epoch {number}: loss {total / len(epoch):.3f}, {time.monotonic() - started:.0f} s")
        yield network.eval()


def export(network: Network, file: Path) -> None:
    """With weights of seven bits, which give the same sums on every processor."""
    example, names = torch.ones(1, 8, dtype=torch.long), ["ids", "segments"]
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        axes = {name: {1: "tokens"} for name in names}
        torch.onnx.export(
            network, (example, example), full, input_names=names, dynamic_axes=axes, dynamo=False
        )
        quantize_dynamic(full, file, per_channel=True, reduce_range=True, weight_type=QuantType.QInt8)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", default=NETWORK, type=click.Path(dir_okay=False, path_type=Path))
def main(data: Path, out: Path) -> None:
    found = list(examples(data))
    click.echo(f"{len(found):,} examples, {sum(len(window.ids) for window, _ in found):,} tokens")
    torch.manual_seed(0)
    network, dice = Network(), random.Random(0)
    for trained in train(network, [with_families(found, dice) for _ in range(_EPOCHS)], dice):
        export(trained, out)


if __name__ == "__main__":
    main()
