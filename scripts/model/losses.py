"""The losses of all tasks, each already weighted. The constants are those that trained the shipped model."""

import torch
import torch.nn.functional as F
from batch import Batch
from corpus import IGNORE, NIL
from entities import Entities
from network import FITS, Network
from tensors import integers
from torch import Tensor

TAG_WEIGHT = 4.0
SECTION_WEIGHT = 0.3
NEED_CLASS_WEIGHTS = [1.0, 1.5, 3.0]  # in the order of NEEDS
BROADER_WEIGHT = 0.3
TAUGHT_STATE_WEIGHT = 4.0
ITEM_WEIGHT = 0.5
SENTENCE_WEIGHT = 0.5

COSINE_SCALE = 22.0  # from cosine to logit
NIL_COSINE = 0.5  # what an entity must beat while the fit head says nothing
MASKED_LOGIT = -1e4
QUERY_RIVALS = 3
MENTION_RIVALS = 6

Losses = dict[str, Tensor]


def cross_entropy(logits: Tensor, targets: Tensor, class_weights: Tensor | None = None) -> Tensor:
    """Zero where no target is known, as with ads that have no sections."""
    return F.cross_entropy(logits, targets, class_weights, ignore_index=IGNORE).nan_to_num()


def label_losses(network: Network, batch: Batch) -> Losses:
    sections = integers([sentence.section for sentence in batch.sentences])
    needs = integers([mention.need for mention in batch.mentions])
    broader = integers([mention.links.broader for mention in batch.mentions])
    known = broader != IGNORE
    broader_logits = batch.fit_logits[known, FITS.index("only a broader concept")]
    broader_loss = F.binary_cross_entropy_with_logits(broader_logits, broader[known].float()).nan_to_num()
    return {
        "tags": TAG_WEIGHT * cross_entropy(batch.tag_logits.flatten(0, 1), batch.tags.flatten()),
        "section": SECTION_WEIGHT * cross_entropy(network.section(batch.sentence_states), sections),
        "need": cross_entropy(network.need(batch.mention_states), needs, batch.states.new_tensor(NEED_CLASS_WEIGHTS)),
        "broader": BROADER_WEIGHT * broader_loss,
    }


def teacher_losses(teacher: Network, batch: Batch) -> Losses:
    with torch.no_grad():
        states = teacher(batch.tokens)
        tags = teacher.tags(states).softmax(-1)
    real = batch.tags != IGNORE
    return {
        "taught tags": TAG_WEIGHT * F.cross_entropy(batch.tag_logits[real], tags[real]),
        "taught states": TAUGHT_STATE_WEIGHT * (1 - F.cosine_similarity(batch.states, states, dim=-1))[real].mean(),
    }


class Candidates:
    """A batch's right answers, their namesakes and their rivals.
    Rivals are found in a slightly stale table of the concepts' vectors, then encoded afresh with the rest."""

    def __init__(self, network: Network, batch: Batch, entities: Entities, table: Tensor) -> None:
        links = [mention.links for mention in batch.mentions]
        named = [query.entity for query in batch.queries]
        named += [entity for link in links for entity in (link.concept, link.item, *link.namesakes) if entity >= 0]
        rivals = [
            (vectors.detach() @ table.T).topk(min(count, len(table))).indices.flatten()
            for vectors, count in ((batch.query_vectors, QUERY_RIVALS), (batch.mention_vectors, MENTION_RIVALS))
        ]
        self.numbers: Tensor = torch.unique(torch.cat([integers(named), *rivals]))
        self.vectors = entities.vectors(network, self.numbers)
        self.is_item = self.numbers >= entities.concept_count

    def columns(self, numbers: Tensor) -> Tensor:
        return torch.searchsorted(self.numbers, numbers.contiguous())

    def logits(self, vectors: Tensor, *, items: Tensor | bool) -> Tensor:
        """Concepts compete only with concepts, and items with items."""
        return (COSINE_SCALE * vectors @ self.vectors.T).masked_fill(self.is_item != items, MASKED_LOGIT)


def link_losses(batch: Batch, candidates: Candidates) -> Losses:
    def mention_loss(answers: list[int], nil_fit: str, *, items: bool) -> Tensor:
        """NIL is one more column, which the fit head scores."""
        wanted = integers(answers)
        unlinked = torch.where(wanted == NIL, len(candidates.numbers), IGNORE)
        nil_logits = batch.fit_logits[:, FITS.index(nil_fit), None] + COSINE_SCALE * NIL_COSINE
        logits = torch.cat([candidates.logits(batch.mention_vectors, items=items), nil_logits], 1)
        return cross_entropy(logits, torch.where(wanted >= 0, candidates.columns(wanted), unlinked))

    links = [mention.links for mention in batch.mentions]
    columns = candidates.columns(integers([query.entity for query in batch.queries]))
    query_logits = candidates.logits(batch.query_vectors, items=candidates.is_item[columns, None])
    return {
        "queries": cross_entropy(query_logits, columns),
        "concepts": mention_loss([link.concept for link in links], "no concept", items=False),
        "items": ITEM_WEIGHT * mention_loss([link.item for link in links], "no item", items=True),
        "sentences": SENTENCE_WEIGHT * sentence_loss(batch, candidates),
    }


def sentence_loss(batch: Batch, candidates: Candidates) -> Tensor:
    """A whole sentence's vector should rank its concepts first, without their competing with each other."""
    pairs = [(row, concept) for row, sentence in enumerate(batch.sentences) for concept in sentence.concepts]
    rows, concepts = integers(pairs).reshape(-1, 2).T
    columns = candidates.columns(concepts)
    logits = candidates.logits(F.normalize(batch.sentence_states, dim=-1), items=False)
    others = logits.index_put((rows, columns), logits.new_tensor(MASKED_LOGIT)).logsumexp(1)
    return F.softplus(others[rows] - logits[rows, columns]).mean().nan_to_num()
