"""How text becomes the network's input. src/model/tokenizer.ts must agree with it."""

from collections.abc import Sequence
from pathlib import Path

from tokenizers import Encoding, Tokenizer

Token = tuple[int, int]
"""An id in the vocabulary, and a shape."""

PAD = 0
CLS: Token = (101, 0)
SEP: Token = (102, 0)
CASES = 3
SHAPES = 2 * CASES
WINDOW_TOKENS = 126


def load_tokenizer(path: Path) -> Tokenizer:
    tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def shaped(text: str, encoding: Encoding) -> list[Token]:
    """The vocabulary is uncased and drops spaces, so the shape carries both:
    0 no capital, 1 only its first letter a capital, 2 other capitals; plus 3 if it touches the token before."""
    tokens, previous_end = [], -1
    for token_id, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
        piece = text[start:end]
        case = 0 if piece == piece.lower() else 1 if piece[1:] == piece[1:].lower() else 2
        tokens.append((token_id, case + CASES * (start == previous_end)))
        previous_end = end
    return tokens


def tokenize(tokenizer: Tokenizer, texts: list[str], limit: int) -> list[list[Token]]:
    encodings = tokenizer.encode_batch(texts, add_special_tokens=False)
    return [shaped(text, encoding)[:limit] for text, encoding in zip(texts, encodings, strict=True)]


def covering(offsets: Sequence[tuple[int, int]], start: int, end: int) -> range:
    """The tokens that overlap these characters."""
    inside = [i for i, (first, last) in enumerate(offsets) if first < end and last > start]
    return range(inside[0], inside[-1] + 1) if inside else range(0)
