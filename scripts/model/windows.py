"""Samples windows of labelled ads, with their case changed and some mentions swapped for other entities."""

from random import Random
from typing import NamedTuple

from corpus import IGNORE, Corpus, Mention
from network import KINDS, NEEDS
from pieces import Piece, Recase, pieces_of
from queries import QuerySampler
from tokenizers import Tokenizer
from tokens import SEP, WINDOW_TOKENS, Token, tokenize

# These are the values that trained the shipped model.
RECASE_PERCENT: dict[Recase, int] = {str: 88, str.lower: 9, str.upper: 3}
LONE_SENTENCE_SHARE = 0.2
TOOL_TOKENS = 10
SWAPPED_CONCEPT_KINDS = ["occupation", "skill", "knowledge"]


class Links(NamedTuple):
    concept: int = IGNORE
    item: int = IGNORE
    broader: int = IGNORE
    namesakes: tuple[int, ...] = ()


class MentionTarget(NamedTuple):
    start: int
    end: int
    kind: int
    need: int
    links: Links


class SentenceTarget(NamedTuple):
    start: int
    end: int
    section: int
    concepts: set[int]


class Window(NamedTuple):
    tokens: list[Token]
    mentions: list[MentionTarget]
    sentences: list[SentenceTarget]


class WindowSampler:
    def __init__(self, corpus: Corpus, tokenizer: Tokenizer, queries: QuerySampler) -> None:
        self.queries = queries
        self.ads = {
            recase: [[piece for each in ad for piece in pieces_of(each, tokenizer, recase)] for ad in corpus["ads"]]
            for recase in RECASE_PERCENT
        }
        self.starts = [(ad, first) for ad, pieces in enumerate(self.ads[str]) for first in range(len(pieces))]
        self.tools = tokenize(tokenizer, corpus["tools"], TOOL_TOKENS)
        self.concepts = {
            kind: [i for i, concept in enumerate(corpus["concepts"]) if concept["kind"] == kind]
            for kind in SWAPPED_CONCEPT_KINDS
        }

    def sample(self, random: Random, swap_rate: float) -> Window:
        """Consecutive sentences joined by SEP, or one alone."""
        ad, first = random.choice(self.starts)
        (recase,) = random.choices(list(RECASE_PERCENT), list(RECASE_PERCENT.values()))
        limit = 0 if random.random() < LONE_SENTENCE_SHARE else WINDOW_TOKENS
        window = Window([], [], [])
        for piece in self.ads[recase][ad][first:] or self.ads[str][ad][first:]:
            if window.tokens:
                if len(window.tokens) + 1 + len(piece.tokens) > limit:
                    break
                window.tokens.append(SEP)
            self._append(window, piece, random, swap_rate)
        return window

    def _append(self, window: Window, piece: Piece, random: Random, swap_rate: float) -> None:
        tokens = window.tokens
        origin, copied, concepts = len(tokens), 0, set()
        for start, end, mention in piece.mentions:
            tokens += piece.tokens[copied:start]
            swapped = self._swap(mention["kind"], random) if random.random() < swap_rate else None
            words, links = swapped or (piece.tokens[start:end], links_of(mention))
            kind, need = KINDS.index(mention["kind"]), NEEDS.index(mention["need"])
            window.mentions.append(MentionTarget(len(tokens), len(tokens) + len(words), kind, need, links))
            if links.concept >= 0:
                concepts.add(links.concept)
            tokens += words
            copied = end
        tokens += piece.tokens[copied:]
        window.sentences.append(SentenceTarget(origin, len(tokens), piece.section, concepts))

    def _swap(self, kind: str, random: Random) -> tuple[list[Token], Links] | None:
        """Another entity of this kind, so that the tagger learns from the context and not from the words alone."""
        if kind == "tool" and self.tools:
            return random.choice(self.tools), Links()
        if concepts := self.concepts.get(kind):
            concept = random.choice(concepts)
            return self.queries.name(concept, random), Links(concept)
        return None


def links_of(mention: Mention) -> Links:
    broader = int(mention["broader"]) if mention["concept"] >= 0 else IGNORE
    return Links(mention["concept"], mention["item"], broader, tuple(mention["namesakes"]))
