"""Where a network's weights come from, and how they are saved."""

from collections.abc import Sequence
from pathlib import Path

from dequantise import dequantise
from huggingface_hub import hf_hub_download
from network import LAYER_PREFIX, SHAPE_WEIGHTS, Weights
from safetensors.torch import load_file, save_file
from tokens import SHAPES

STOCK_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


def load_weights(path: Path) -> Weights:
    """From a checkpoint, or from a network.onnx."""
    if path.suffix == ".onnx":
        return dequantise(path)
    return {name: value.float() for name, value in load_file(path).items()}


def save_weights(weights: Weights, path: Path) -> None:
    save_file({name: value.half().contiguous() for name, value in weights.items()}, path)


def stock_weights() -> Weights:
    """The stock encoder's, from the Hugging Face hub. Every shape starts as BERT's first token type."""
    stock = load_weights(Path(hf_hub_download(STOCK_MODEL, "model.safetensors")))
    unused = ("pooler.", "embeddings.position_ids")
    weights = {f"encoder.{name}": value for name, value in stock.items() if not name.startswith(unused)}
    return weights | {SHAPE_WEIGHTS: weights[SHAPE_WEIGHTS][:1].repeat(SHAPES, 1)}


def with_layers(weights: Weights, layers: Sequence[int]) -> Weights:
    """Only these layers, numbered anew."""
    kept = {name: value for name, value in weights.items() if not name.startswith(LAYER_PREFIX)}
    for new, old in enumerate(layers):
        before, after = f"{LAYER_PREFIX}{old}.", f"{LAYER_PREFIX}{new}."
        kept |= {name.replace(before, after): value for name, value in weights.items() if name.startswith(before)}
    return kept
