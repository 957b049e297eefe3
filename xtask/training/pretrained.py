"""The network's first weights: the lower layers of a small pretrained encoder, with half of their hidden units."""

from pathlib import Path

import torch
import torch.nn.functional as functional
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from network import HIDDEN, LAYERS, Network, Words
from rounding import from_halves, to_halves
from spelling import PLACES

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
# hardswish(STRETCH * x) / STRETCH is close to the encoder's GELU, and the same on every machine.
STRETCH = 1.8


def vocabulary() -> dict[str, int]:
    """The pieces that English text needs, with their rows in the encoder. The first is the unknown one."""
    path = Path(hf_hub_download(MODEL, "vocab.txt", revision=REVISION))
    pieces = path.read_text(encoding="utf-8").splitlines()
    return {
        piece: row
        for row, piece in enumerate(pieces)
        if piece == "[UNK]"
        or not (piece.startswith("[") and len(piece) > 1)
        and all(ord(letter) < 256 or "\u2010" <= letter <= "\u20ac" for letter in piece)
    }


def assign(layer: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    layer.weight.copy_(weight)
    layer.bias.copy_(bias)


def fewer_units(
    states: Tensor, first: Tensor, bias: Tensor, second: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The hidden units that matter most, and the weights and bias with which they best stand in for all."""
    inputs = functional.linear(states, first, bias)
    hidden = functional.gelu(inputs)
    units = (hidden.std(0) * second.norm(dim=0)).topk(HIDDEN).indices
    given = functional.hardswish(STRETCH * inputs[:, units]).double()
    weight = second[:, units].double() / STRETCH
    missing = (hidden @ second.T).double() - given @ weight.T
    centred = given - given.mean(0)
    products = centred.T @ centred
    ridge = 0.05 * products.diagonal().mean() * torch.eye(HIDDEN)
    change = torch.linalg.solve(products + ridge, centred.T @ missing)
    return units, weight + change.T, (missing - given @ change).mean(0)


@torch.no_grad()
def start(network: Network, sample: list[Words]) -> None:
    """The gain and bias of each of the encoder's norms move into the weights that follow it."""
    given = load_file(hf_hub_download(MODEL, "model.safetensors", revision=REVISION))

    def pair(name: str) -> tuple[Tensor, Tensor]:
        return given[f"{name}.weight"], given[f"{name}.bias"]

    pieces = given["embeddings.word_embeddings.weight"][list(vocabulary().values())]
    places = given["embeddings.position_embeddings.weight"][1 : 1 + PLACES]
    network.offset.copy_(given["embeddings.token_type_embeddings.weight"][0])
    for table, rows in (network.pieces, pieces), (network.places, places):
        network.offset += rows.mean(0)
        table.copy_(from_halves(*to_halves(rows - rows.mean(0))))

    network.eval()
    states = [network.embed(words) for words in sample]
    gain, shift = pair("embeddings.LayerNorm")
    for number in range(LAYERS):
        layer = f"encoder.layer.{number}"
        attention, hidden = network.blocks[2 * number : 2 * number + 2]
        parts = (
            pair(f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
        )
        first, bias = map(torch.cat, zip(*parts))
        assign(attention.first, first * gain, bias + first @ shift)
        second, last_bias = pair(f"{layer}.attention.output.dense")
        assign(attention.second, second, last_bias + shift)
        attention.kept.copy_(gain)
        states = [attention(state) for state in states]

        gain, shift = pair(f"{layer}.attention.output.LayerNorm")
        first, bias = pair(f"{layer}.intermediate.dense")
        first, bias = first * gain, bias + first @ shift
        second, last_bias = pair(f"{layer}.output.dense")
        words = torch.cat([state.flatten(0, 1) for state in states])
        units, second, rest = fewer_units(words, first, bias, second)
        assign(hidden.first, STRETCH * first[units], STRETCH * bias[units])
        assign(hidden.second, second, last_bias + rest + shift)
        hidden.kept.copy_(gain)
        states = [hidden(state) for state in states]
        gain, shift = pair(f"{layer}.output.LayerNorm")
