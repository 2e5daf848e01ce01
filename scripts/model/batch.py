"""One step's examples, and what the network makes of them."""

import numpy as np
import torch
import torch.nn.functional as F
from corpus import IGNORE
from network import Network
from queries import Query
from tensors import device, mean_states, padded
from torch import Tensor
from windows import Window

OUTSIDE = 0


class Batch:
    def __init__(self, network: Network, queries: list[Query], windows: list[Window]) -> None:
        self.queries = queries
        self.mentions = [mention for window in windows for mention in window.mentions]
        self.sentences = [sentence for window in windows for sentence in window.sentences]
        self.tokens = padded([window.tokens for window in windows])
        self.tags = tags_of(windows, self.tokens.shape[1])

        query_states = network(padded([query.tokens for query in queries]))
        query_spans = [(row, query.start, query.end) for row, query in enumerate(queries)]
        self.query_vectors = F.normalize(mean_states(query_states, query_spans), dim=-1)

        self.states: Tensor = network(self.tokens)
        rows = list(enumerate(windows))
        self.mention_states = mean_states(self.states, [(i, m.start, m.end) for i, w in rows for m in w.mentions])
        self.sentence_states = mean_states(self.states, [(i, s.start, s.end) for i, w in rows for s in w.sentences])
        self.mention_vectors = F.normalize(self.mention_states, dim=-1)
        self.tag_logits: Tensor = network.tags(self.states)
        self.fit_logits: Tensor = network.fit(self.mention_states)


def tags_of(windows: list[Window], width: int) -> Tensor:
    """The right tag of each token. CLS, the last SEP and padding have none."""
    tags = np.full((len(windows), width), IGNORE, np.int64)
    for row, window in zip(tags[:, 1:], windows, strict=True):
        row[: len(window.tokens)] = OUTSIDE
        for mention in window.mentions:
            begin = 1 + 2 * mention.kind
            row[mention.start] = begin
            row[mention.start + 1 : mention.end] = begin + 1
    return torch.from_numpy(tags).to(device())
