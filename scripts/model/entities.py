"""Entities' vectors, as the network in training makes them."""

import torch
import torch.nn.functional as F
from corpus import Corpus
from network import WIDTH, Network
from tensors import device, padded
from tokenizers import Tokenizer
from tokens import PAD, tokenize
from torch import Tensor

ENTITY_TOKENS = 16  # as in src/model/
# Texts of like length are encoded together, to save padding.
LEAST_BATCHES = 3
BATCH_ENTITIES = 4096


class Entities:
    def __init__(self, corpus: Corpus, tokenizer: Tokenizer) -> None:
        texts = [entity["text"] for entity in corpus["concepts"] + corpus["items"]]
        self.concept_count = len(corpus["concepts"])
        self.tokens = padded(tokenize(tokenizer, texts, ENTITY_TOKENS))
        self.lengths = (self.tokens[..., 0] != PAD).sum(1)

    def vectors(self, network: Network, numbers: Tensor) -> Tensor:
        """Unit vectors: the mean state of each text's tokens, without CLS and SEP."""
        sums = torch.empty(len(numbers), WIDTH, device=device())
        for part in self.lengths[numbers].argsort().chunk(max(LEAST_BATCHES, len(numbers) // BATCH_ENTITIES)):
            lengths = self.lengths[numbers[part]]
            tokens = self.tokens[numbers[part], : int(lengths.max())]
            position = torch.arange(tokens.shape[1], device=device())
            inside = (position > 0) & (position < lengths[:, None] - 1)
            sums[part] = (network(tokens) * inside[..., None]).sum(1)
        return F.normalize(sums, dim=-1)

    def concept_table(self, network: Network) -> Tensor:
        with torch.no_grad():
            return self.vectors(network, torch.arange(self.concept_count, device=device()))
