"""Samples wordings, names and descriptions that each mean one entity. They cover the concepts that no ad mentions."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from corpus import Corpus
from tokenizers import Tokenizer
from tokens import Token, covering, shaped, tokenize

# These are the values that trained the shipped model.
NAME_TOKENS = 18
TEXT_TOKENS = 36  # of a wording or a description
WORDING_AS_NAME_TOKENS = 8
# A draw from 0 to 1 picks a wording, then a concept's name, then its description, then an item's name.
WORDINGS_UP_TO = 0.55
NAMES_UP_TO = 0.83
DESCRIPTIONS_UP_TO = 0.93


class Query(NamedTuple):
    tokens: list[Token]
    start: int
    end: int
    entity: int


class QuerySampler:
    def __init__(self, corpus: Corpus, tokenizer: Tokenizer) -> None:
        concepts, entities = corpus["concepts"], corpus["concepts"] + corpus["items"]
        self.descriptions = tokenize(tokenizer, [c["description"] or c["text"] for c in concepts], TEXT_TOKENS)

        named = [(i, name) for i, entity in enumerate(entities) for name in entity["names"]]
        named += [(i, name.title()) for i, name in named if entities[i]["kind"] == "occupation"]
        self.names: dict[int, list[list[Token]]] = defaultdict(list)
        for (i, _), tokens in zip(named, tokenize(tokenizer, [name for _, name in named], NAME_TOKENS), strict=True):
            if tokens:
                self.names[i].append(tokens)
        self.aliased_items = [i for i, names in self.names.items() if i >= len(concepts) and len(names) > 1]

        self.wordings: list[Query] = []
        for wording in corpus["wordings"]:
            encoding = tokenizer.encode(wording["text"], add_special_tokens=False)
            if span := covering(encoding.offsets[:TEXT_TOKENS], wording["start"], wording["end"]):
                tokens = shaped(wording["text"], encoding)[:TEXT_TOKENS]
                self.wordings.append(Query(tokens, span.start, span.stop, wording["concept"]))
                if len(span) <= WORDING_AS_NAME_TOKENS:
                    self.names[wording["concept"]].append(tokens[span.start : span.stop])

    def name(self, entity: int, random: Random) -> list[Token]:
        """A concept with no name in English is known by its description."""
        return random.choice(self.names[entity] or [self.descriptions[entity]])

    def sample(self, random: Random) -> Query:
        """Concepts' names stand in for wordings and items where the corpus has none."""
        draw, entity = random.random(), random.randrange(len(self.descriptions))
        if draw < WORDINGS_UP_TO and self.wordings:
            return random.choice(self.wordings)
        if draw > DESCRIPTIONS_UP_TO and self.aliased_items:
            entity = random.choice(self.aliased_items)
        tokens = self.descriptions[entity] if NAMES_UP_TO < draw <= DESCRIPTIONS_UP_TO else self.name(entity, random)
        return Query(tokens, 0, len(tokens), entity)
