"""Writes what PyTorch makes of some texts, for the test that TypeScript agrees:
python reference.py CHECKPOINT TOKENIZER_JSON test/fixtures/network-reference.json"""

import json
import sys
from pathlib import Path

import torch
from network import Network
from tensors import padded
from tokenizers import Tokenizer
from tokens import load_tokenizer, shaped
from weights import load_weights

TEXTS = [
    "We use Python",
    "Experience with C, C++, C#, .NET and Node.js (3+ years).",
    "SENIOR DevOps engineer: PostgreSQL/MySQL, iOS & macOS",
    "Fluent français; naïve Bayes, İstanbul, STRAßE and e\u0301cole",
    "🚀 中文 and 한국어 welcome\u00a0here\u200b, soft\u00adhyphen",
    "pneumonoultramicroscopicSilicovolcanoconiosis " + "x" * 101,
    "€50,000\u2013£60k \u2022 \u201cown it\u201d \u2026 snake_case $5 ~ a|b ™",
]
SAMPLED_EVERY = 8  # of a state's 384 numbers, to keep the file small


def describe(text: str, tokenizer: Tokenizer, network: Network) -> dict[str, object]:
    tokens = shaped(text, tokenizer.encode(text, add_special_tokens=False))
    states = network(padded([tokens]).cpu())[0, 1:-1]
    return {
        "text": text,
        "ids": [token_id for token_id, _ in tokens],
        "shapes": [shape for _, shape in tokens],
        "states": states[:, ::SAMPLED_EVERY].double().round(decimals=2).tolist(),
        "outside": network.tags(states).softmax(-1)[:, 0].double().round(decimals=3).tolist(),
    }


if __name__ == "__main__":
    checkpoint, tokenizer_file, out = sys.argv[1:]
    torch.set_grad_enabled(False)
    words = load_tokenizer(Path(tokenizer_file))
    model = Network(load_weights(Path(checkpoint))).eval()
    Path(out).write_text(json.dumps([describe(text, words, model) for text in TEXTS], separators=(",", ":")) + "\n")
