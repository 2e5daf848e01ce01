"""An ad's sentences as tokens, cut between words where one is longer than a window."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from corpus import IGNORE, Mention, Sentence
from network import SECTIONS
from tokenizers import Tokenizer
from tokens import WINDOW_TOKENS, Token, covering, shaped

SHORTEST_CUT_TOKENS = 60  # a word that began before this is cut in two

Recase = Callable[[str], str]


class Piece(NamedTuple):
    tokens: list[Token]
    section: int
    mentions: list[tuple[int, int, Mention]]


def pieces_of(sentence: Sentence, tokenizer: Tokenizer, recase: Recase) -> Iterator[Piece]:
    text = recase(sentence["text"])
    if len(text) != len(sentence["text"]):  # "ß" in capitals would move the mentions
        text = sentence["text"]
    encoding = tokenizer.encode(text, add_special_tokens=False)
    tokens, words, offsets = shaped(text, encoding), encoding.word_ids, encoding.offsets
    spans = [(span, m) for m in sentence["mentions"] if (span := covering(offsets, m["start"], m["end"]))]
    section = SECTIONS.index(sentence["section"]) if sentence["section"] else IGNORE
    start = 0
    while start < len(tokens):
        end = min(start + WINDOW_TOKENS, len(tokens))
        while start + SHORTEST_CUT_TOKENS < end < len(tokens) and words[end] == words[end - 1]:
            end -= 1
        mentions = [(s.start - start, min(s.stop, end) - start, m) for s, m in spans if start <= s.start < end]
        yield Piece(tokens[start:end], section, mentions)
        start = end
