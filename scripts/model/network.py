"""The network in PyTorch. The TypeScript in src/model/ must agree with it."""

import torch
from tokens import PAD, SHAPES
from torch import Tensor, nn
from transformers import BertConfig, BertModel

KINDS = ["occupation", "skill", "knowledge", "tool", "language", "qualification"]
SECTIONS = ["title", "about", "duties", "requirements", "benefits", "other"]
NEEDS = ["stated", "preferred", "negated"]
FITS = ["no concept", "no item", "only a broader concept"]
TAGS = 1 + 2 * len(KINDS)  # outside, then begin and inside for each kind
# These are linear, so their mean over a span's tokens equals their value on the span's mean state.
LINEAR_HEADS = {"section": len(SECTIONS), "need": len(NEEDS), "fit": len(FITS)}
TAGGER_WIDTH = 256

# Those of all-MiniLM-L6-v2.
WIDTH = 384
INNER_WIDTH = 1536
HEADS = 12
POSITIONS = 512

LAYER_PREFIX = "encoder.encoder.layer."
SHAPE_WEIGHTS = "encoder.embeddings.token_type_embeddings.weight"

Weights = dict[str, Tensor]


class Network(nn.Module):
    """A MiniLM encoder that takes shapes in place of BERT's token types, with four heads."""

    def __init__(self, weights: Weights, dropout: float = 0.0) -> None:
        """Weights without any head, as the stock encoder's are, get random ones."""
        super().__init__()
        depth = len({name.split(".")[3] for name in weights if name.startswith(LAYER_PREFIX)})
        config = BertConfig.from_dict(
            {
                "hidden_size": WIDTH,
                "intermediate_size": INNER_WIDTH,
                "num_attention_heads": HEADS,
                "num_hidden_layers": depth,
                "max_position_embeddings": POSITIONS,
                "type_vocab_size": SHAPES,
                "hidden_dropout_prob": dropout,
                "attention_probs_dropout_prob": 0.0,
            }
        )
        self.encoder = BertModel(config, add_pooling_layer=False)
        self.tags = nn.Sequential(nn.Linear(WIDTH, TAGGER_WIDTH), nn.GELU(), nn.Linear(TAGGER_WIDTH, TAGS))
        self.section = nn.Linear(WIDTH, len(SECTIONS))
        self.need = nn.Linear(WIDTH, len(NEEDS))
        self.fit = nn.Linear(WIDTH, len(FITS))
        if all(map(in_encoder, weights)):
            weights = weights | {name: value for name, value in self.state_dict().items() if not in_encoder(name)}
        self.load_state_dict(weights)

    def forward(self, tokens: Tensor) -> Tensor:
        """The state of each token of a padded batch."""
        ids, shapes = tokens.unbind(-1)
        with torch.autocast(tokens.device.type, torch.bfloat16, enabled=tokens.is_cuda):
            output = self.encoder(input_ids=ids, token_type_ids=shapes, attention_mask=(ids != PAD).long())
        states: Tensor = output.last_hidden_state.float()
        return states


def in_encoder(name: str) -> bool:
    return name.startswith("encoder.")
