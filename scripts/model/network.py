"""The network in PyTorch, and how text becomes its input. The TypeScript in src/model/ must agree with it."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from tokenizers import Encoding
from torch import Tensor, nn
from transformers import BertConfig, BertModel

KINDS = ["occupation", "skill", "knowledge", "tool", "language", "qualification"]
SECTIONS = ["title", "about", "duties", "requirements", "benefits", "other"]
NEEDS = ["stated", "preferred", "negated"]
CLS, SEP = 101, 102
WIDTH = 384
HEADS = 12
WINDOW_TOKENS = 126

Token = tuple[int, int]


def shaped(text: str, encoding: Encoding) -> list[Token]:
    """(id, shape) for each token. The vocabulary is uncased and drops spaces, so the shape carries both:
    0 no capital, 1 only its first letter a capital, 2 other capitals; plus 3 if it touches the token before."""
    tokens, previous_end = [], -1
    for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
        piece = text[start:end]
        case = 0 if piece == piece.lower() else 1 if piece[1:] == piece[1:].lower() else 2
        tokens.append((token_id, case + 3 * (start == previous_end)))
        previous_end = end
    return tokens


class Network(nn.Module):
    """A MiniLM encoder that takes shapes in place of BERT's token types, with four heads."""

    def __init__(self, checkpoint: Path) -> None:
        super().__init__()
        state = {name: value.float() for name, value in load_file(checkpoint).items()}
        config = BertConfig.from_dict(
            {
                "hidden_size": WIDTH,
                "intermediate_size": 4 * WIDTH,
                "num_attention_heads": HEADS,
                "num_hidden_layers": len({name.split(".")[3] for name in state if ".layer." in name}),
                "type_vocab_size": 6,
            }
        )
        self.encoder = BertModel(config, add_pooling_layer=False)  # type: ignore[no-untyped-call]
        # Per token: outside, then begin and inside for each kind.
        self.tags = nn.Sequential(nn.Linear(WIDTH, 256), nn.GELU(), nn.Linear(256, 1 + 2 * len(KINDS)))
        # These are linear, so their mean over a span's tokens equals their value on the span's mean state.
        self.section = nn.Linear(WIDTH, len(SECTIONS))
        self.need = nn.Linear(WIDTH, len(NEEDS))
        self.fit = nn.Linear(WIDTH, 3)  # not in ESCO, not in Wikidata, ESCO has only a broader concept
        self.load_state_dict(state)

    def forward(self, tokens: list[Token]) -> Tensor:
        """The state of each token of one sequence, CLS and SEP left out."""
        ids, shapes = torch.tensor([[(CLS, 0), *tokens, (SEP, 0)]]).unbind(-1)
        states: Tensor = self.encoder(input_ids=ids, token_type_ids=shapes).last_hidden_state
        return states[0, 1:-1]
