"""Run a pretrained encoder with `transformers`. Importing this module takes seconds."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from torch.nn import functional

from cner_model.batching import batches_by_length
from cner_model.text.tokens import TokenizedSentence

_PIECES_IN_BATCH = 768
_LONGEST_WINDOW = 256
"""A longer sentence is read in windows of this many word pieces, which overlap by an eighth."""


class Transformer:
    """An encoder's tokenizer and weights, loaded from a folder without any network access."""

    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        # 16-bit arithmetic is over twice as fast where the processor has it, and slower elsewhere.
        dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
        self._model = transformers.AutoModel.from_pretrained(
            folder, use_safetensors=True, dtype=dtype, **safely
        ).eval()
        # RoBERTa reserves two positions.
        self._window = min(_LONGEST_WINDOW, self._model.config.max_position_embeddings - 2)
        # bert-base-chinese has no capitals, yet its tokenizer keeps them, so CT would be unknown.
        self._lacks_capitals = self._tokenizer.unk_token in self._tokenizer.tokenize("A")

    @torch.inference_mode()
    def layer_states(self, sentences: Sequence[TokenizedSentence]) -> list[NDArray[np.float32]]:
        """Return each sentence's normalised states (tokens, layers, size).

        A token gets the mean of the word pieces that overlap it, or zeros if none does.
        """
        config = self._model.config
        shape = config.num_hidden_layers, config.hidden_size
        sums = [torch.zeros(len(sentence.tokens), *shape) for sentence in sentences]
        texts, spans = zip(*map(_with_single_spaces, sentences), strict=True)
        for row, pieces, states in self._windows(list(map(self._readable, texts))):
            tokens, overlapping = _overlaps(spans[row], pieces)
            sums[row].index_add_(0, tokens, states[overlapping])
        return [functional.layer_norm(one, shape[1:]).numpy() for one in sums]

    def _readable(self, text: str) -> str:
        """Return a text of the same length that the tokenizer can read."""
        text = text.encode(errors="replace").decode()
        return "".join(one.lower()[0] for one in text) if self._lacks_capitals else text

    def _windows(
        self, texts: list[str]
    ) -> Iterator[tuple[int, Sequence[tuple[int, int]], torch.Tensor]]:
        """Yield each window's text number, piece offsets and states (pieces, layers, size)."""
        windows = self._tokenizer(
            texts,
            truncation=True,
            max_length=self._window,
            stride=self._window // 8,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
        )
        lengths = np.array([len(ids) for ids in windows["input_ids"]])
        for rows in batches_by_length(lengths, _PIECES_IN_BATCH):
            padded = self._tokenizer.pad(
                {"input_ids": [windows["input_ids"][row] for row in rows]},
                padding_side="right",
                return_tensors="pt",
            )
            layers = self._model(**padded, output_hidden_states=True).hidden_states[1:]
            for row, states in zip(rows, torch.stack(layers, dim=2).float(), strict=True):
                yield (
                    windows["overflow_to_sample_mapping"][row],
                    windows["offset_mapping"][row],
                    states,
                )


def _with_single_spaces(sentence: TokenizedSentence) -> tuple[str, list[tuple[int, int]]]:
    """Return the text with one space for each run of whitespace, and the tokens' spans in it.

    RoBERTa makes a piece of every space, so a table's padding would cost more than its words.
    """
    kept = [not (one + before).isspace() for before, one in pairwise(f".{sentence.text}")]
    offsets = [0, *accumulate(kept)]
    spans = [(offsets[start], offsets[end]) for start, end in sentence.tokens]
    return re.sub(r"\s+", " ", sentence.text), spans


def _overlaps(
    tokens: Sequence[tuple[int, int]], pieces: Sequence[tuple[int, int]]
) -> tuple[torch.Tensor, ...]:
    """Return the indexes of every token and piece that share a character, as two tensors."""
    (starts, ends), (piece_starts, piece_ends) = (
        torch.tensor(spans).view(-1, 2).T for spans in (tokens, pieces)
    )
    return torch.where((starts[:, None] < piece_ends) & (piece_starts < ends[:, None]))
