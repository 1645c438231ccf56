"""Random mentions that nest, cross and share fragments, to compare fast code with plain code."""

from cner_model.text import Mention
from cner_model.text.spans import merged


def random_mentions(chance, length):
    longest, most_fragments = chance.choice([1, 3, length]), chance.choice([1, 2, 4])
    labels = chance.choice(["A", "AB"])

    def mention():
        starts = [chance.randrange(length) for _ in range(chance.randint(1, most_fragments))]
        spans = [(start, min(start + chance.randint(1, longest), length)) for start in starts]
        return Mention(chance.choice(labels), merged(spans))

    return list(dict.fromkeys(mention() for _ in range(chance.randrange(14))))
