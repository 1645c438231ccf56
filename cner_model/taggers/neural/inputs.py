"""Convert sentences to the ids and batches that a network takes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, chain, pairwise, repeat

import numpy as np
import torch

from cner_model.crf.lattice import Integers
from cner_model.encoders.states import States
from cner_model.layers.embeddings import TOKEN_VECTORS, EmbeddingShape
from cner_model.taggers.neural.encoder import Batch, WordCharacters
from cner_model.taggers.neural.settings import NetworkSettings
from cner_model.text.normalisation import bigrams, normalise, token_texts
from cner_model.text.radicals import radical
from cner_model.text.tokens import TokenizedSentence

BIGRAM_VECTORS, LETTER = "bigram_vectors", "letter"
_MAX_LETTERS = 24


class Vocabulary(dict[str, int]):
    """Maps keys to ids from 1 upwards, and any unknown key to 0."""

    def __missing__(self, key: str) -> int:
        return 0

    def ids(self, keys: Iterable[str]) -> Integers:
        return np.fromiter(map(self.get, keys, repeat(0)), np.intp)

    def extended(self, keys: Iterable[str]) -> "Vocabulary":
        """Return a vocabulary with these keys added. Existing keys keep their ids."""
        ordered = dict.fromkeys([*self, *keys])
        return Vocabulary(zip(ordered, range(1, len(ordered) + 1), strict=True))


@dataclass(frozen=True, slots=True)
class EncodedSentence:
    """A sentence's ids in each embedding table, and the text of its tokens."""

    ids: Integers
    """(tables, tokens)"""
    words: Sequence[str]
    states: States | None = None
    """The pretrained encoder's states, for a network that reads them."""

    def part(self, span: slice) -> "EncodedSentence":
        states = None if self.states is None else self.states[span]
        return EncodedSentence(self.ids[:, span], self.words[span], states)


@dataclass(frozen=True)
class InputEncoder:
    """Holds a network's vocabularies, and encodes sentences with them."""

    settings: NetworkSettings
    vocabularies: Mapping[str, Vocabulary]
    state_size: int = 0
    """The size of the pretrained encoder's states, or 0 if the network does not read them."""

    @classmethod
    def from_settings(
        cls, settings: NetworkSettings, pretrained: Mapping[str, Sequence[str]]
    ) -> "InputEncoder":
        """Create an encoder that knows only the keys of the pretrained tables."""
        names = (*table_layout(settings), LETTER)
        return cls(
            settings, {name: Vocabulary().extended(pretrained.get(name, ())) for name in names}
        )

    def tables(self) -> dict[str, EmbeddingShape]:
        """Return the shape of each embedding table, by name."""
        return {
            name: EmbeddingShape(
                len(self.vocabularies[name]) + 1, size, part, name.endswith("_vectors")
            )
            for name, (part, size) in table_layout(self.settings).items()
        }

    def extended(self, sentences: Iterable[TokenizedSentence]) -> "InputEncoder":
        """Return an encoder whose trainable tables also have the keys of these sentences."""
        learned = [name for name, table in self.tables().items() if not table.pretrained]
        seen: dict[str, set[str]] = {name: set() for name in (*learned, LETTER)}
        for sentence in sentences:
            keys = self._token_keys(token_texts(sentence.text, sentence.tokens))
            for name in learned:
                seen[name].update(keys[name])
            if self.settings.spelling_size:
                seen[LETTER].update(sentence.text)
        grown = {name: self.vocabularies[name].extended(sorted(seen[name])) for name in seen}
        return replace(self, vocabularies={**self.vocabularies, **grown})

    def encode(self, sentence: TokenizedSentence, states: States | None = None) -> EncodedSentence:
        return replace(self.encode_all([sentence])[0], states=states)

    def encode_all(self, sentences: Sequence[TokenizedSentence]) -> list[EncodedSentence]:
        """Encode the sentences together, which looks each distinct token up only once."""
        written = [token_texts(one.text, one.tokens) for one in sentences]
        tokens = list(chain.from_iterable(written))
        numbers = {token: number for number, token in enumerate(dict.fromkeys(tokens))}
        of_token = np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))
        keys, edges = self._token_keys(list(numbers)), [0, *accumulate(map(len, written))]
        layout = table_layout(self.settings)
        ids = np.empty((len(layout), len(tokens)), np.intp)
        for row, name in zip(ids, layout, strict=True):
            if name == BIGRAM_VECTORS:
                words = [keys["token"][number] for number in of_token.tolist()]
                pairs = chain.from_iterable(bigrams(words[slice(*one)]) for one in pairwise(edges))
                row[:] = self.vocabularies[name].ids(pairs)
            else:
                row[:] = self.vocabularies[name].ids(keys[name])[of_token]
        return [
            EncodedSentence(ids[:, start:end], own)
            for own, (start, end) in zip(written, pairwise(edges), strict=True)
        ]

    def batch(self, sentences: Sequence[EncodedSentence]) -> Batch:
        """Pad encoded sentences into the tensors of one batch."""
        lengths = torch.tensor([len(sentence.words) for sentence in sentences])
        characters = self._word_characters(sentences) if self.settings.spelling_size else None
        ids = pad_batch([sentence.ids for sentence in sentences])
        states = self._states(sentences, ids.shape[1]) if self.state_size else None
        return Batch(ids, lengths, characters, states)

    def _states(self, sentences: Sequence[EncodedSentence], steps: int) -> torch.Tensor:
        padded = np.zeros((steps, len(sentences), self.state_size), dtype=np.float32)
        for row, sentence in enumerate(sentences):
            padded[: len(sentence.words), row] = sentence.states
        return torch.from_numpy(padded)

    def _word_characters(self, sentences: Sequence[EncodedSentence]) -> WordCharacters:
        distinct: dict[str, int] = {}
        word_ids = [
            np.array([distinct.setdefault(word, len(distinct)) for word in sentence.words])
            for sentence in sentences
        ]
        numbers = self.vocabularies[LETTER]
        words = [np.array([numbers[one] for one in word[-_MAX_LETTERS:]]) for word in distinct]
        return WordCharacters(
            pad_batch(words), torch.tensor([len(word) for word in words]), pad_batch(word_ids)
        )

    def _token_keys(self, written: Sequence[str]) -> dict[str, Sequence[str]]:
        """Return each token's key in each embedding table but that of the bigrams."""
        words = list(map(normalise, written))
        keys: dict[str, Sequence[str]] = {"token": words, TOKEN_VECTORS: words}
        if self.settings.radical_size:
            keys["radical"] = list(map(_radical, words))
        if self.settings.affix_size:
            keys["prefix"] = [word[:4] for word in words]
            keys["stem"] = [word[:6] for word in words]
            keys["suffix"] = [word[-2:] for word in words]
            keys["long_suffix"] = [word[-4:] for word in words]
            keys["shape"] = list(map(_shape, written))
        return keys


@lru_cache(maxsize=8)
def table_layout(settings: NetworkSettings) -> Mapping[str, tuple[str, int]]:
    """Map each embedding table's name to the part of the input that it feeds, and its size."""
    parts = (
        ("token", settings.token_size, ("token", TOKEN_VECTORS)),
        ("radical", settings.radical_size, ("radical",)),
        ("bigram", settings.bigram_size, (BIGRAM_VECTORS,)),
        ("opening", settings.affix_size, ("prefix", "stem")),
        ("ending", settings.affix_size, ("suffix", "long_suffix", "shape")),
    )
    return {name: (part, size) for part, size, names in parts if size for name in names}


def pad_batch(rows: Sequence[Integers]) -> torch.Tensor:
    """Stack arrays (..., length) into one tensor (..., longest, rows), padded with zeros."""
    longest = max(row.shape[-1] for row in rows)
    result = np.zeros((*rows[0].shape[:-1], longest, len(rows)), dtype=np.int64)
    for number, row in enumerate(rows):
        result[..., : row.shape[-1], number] = row
    return torch.from_numpy(result)


@lru_cache(maxsize=20_000)
def _radical(word: str) -> str:
    return str(radical(word[0]))


@lru_cache(maxsize=20_000)
def _shape(word: str) -> str:
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))[:4]
