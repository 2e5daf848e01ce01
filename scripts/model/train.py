"""Trains the network on the corpus that train.ts wrote, and saves a checkpoint."""

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

from corpus import read_corpus
from loop import Stage, Trainer
from tensors import device
from tokens import load_tokenizer
from weights import load_weights, save_weights, stock_weights

# What made the shipped model: six layers are tuned, then teach three of their own.
FROM_STOCK = [
    Stage(steps=2837, rate=4e-4, swap_rate=0.15),
    Stage(steps=3762, rate=4e-4, swap_rate=0.2, seed=1, student_layers=(0, 2, 5)),
]
# Shorter and at half the rate, since the network is already trained. These values were not searched for.
FROM_TRAINED = [Stage(steps=500, rate=2e-4, swap_rate=0.2, seed=2)]

SETTINGS = {"steps": int, "rate": float, "windows": int, "queries": int, "seed": int}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("tokenizer", type=Path)
    parser.add_argument("start", help="stock, a checkpoint or a network.onnx")
    parser.add_argument("checkpoint", type=Path, help="written after each stage")
    for name, parse in SETTINGS.items():
        parser.add_argument(f"--{name}", type=parse, help="for every stage")
    options = parser.parse_args()
    given = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}

    from_stock = options.start == "stock"
    weights = stock_weights() if from_stock else load_weights(Path(options.start))
    trainer = Trainer(read_corpus(options.corpus), load_tokenizer(options.tokenizer))
    for recipe in FROM_STOCK if from_stock else FROM_TRAINED:
        stage = replace(recipe, **given)
        print(f"{stage} on {device()}", flush=True)
        weights = trainer.train(weights, stage)
        save_weights(weights, options.checkpoint)


if __name__ == "__main__":
    main()
