"""The complete network: an encoder and a CRF layer, with their vocabularies and tag set."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn

from cner_model.crf.lattice import Floats, Integers
from cner_model.crf.tagset import TagSet
from cner_model.layers.crf import ConstrainedCRF
from cner_model.pretraining import Vectors
from cner_model.storage import Arrays
from cner_model.taggers.neural.encoder import Encoder
from cner_model.taggers.neural.inputs import LETTER, EncodedSentence, InputEncoder, pad_batch

MAX_TOKENS = 400
"""The longest chunk that is encoded at once, since attention is quadratic in the length."""

_VECTOR_SCALE = np.float16(0.7)


class CrfNetwork(nn.Module):
    """Any encoder that maps a `Batch` to emission scores, with a CRF layer on top."""

    def __init__(
        self, inputs: InputEncoder, tagset: TagSet, device: torch.device, encoder: nn.Module
    ) -> None:
        super().__init__()
        self.inputs, self.tagset, self.device = inputs, tagset, device
        self.encoder = encoder.to(device)
        # The CRF's many tiny steps run faster on the CPU, wherever the encoder is.
        self.crf = ConstrainedCRF(*tagset.allowed)

    def log_likelihoods(
        self, sentences: Sequence[EncodedSentence], paths: Sequence[Integers]
    ) -> Tensor:
        """Return the log likelihood of each sentence's tag sequence."""
        batch = self.inputs.batch(sentences)
        emissions = self.encoder(batch.to(self.device)).cpu()
        likelihoods: Tensor = self.crf(emissions, pad_batch(paths), batch.mask, reduction="none")
        return likelihoods

    @torch.inference_mode()
    def emissions(self, sentences: Sequence[EncodedSentence]) -> Floats:
        """Return the emission scores (steps, batch, tags), encoding long sentences in chunks."""
        longest = max(len(sentence.words) for sentence in sentences)
        scores = np.zeros((longest, len(sentences), len(self.tagset)), dtype=np.float32)
        for start in range(0, longest, MAX_TOKENS):
            span = slice(start, start + MAX_TOKENS)
            rows = [row for row, sentence in enumerate(sentences) if len(sentence.words) > start]
            chunks = [sentences[row].part(span) for row in rows]
            scores[span, rows] = (
                self.encoder(self.inputs.batch(chunks).to(self.device)).cpu().numpy()
            )
        return scores

    @torch.no_grad()
    def copy_weights_from(self, earlier: "CrfNetwork") -> None:
        """Copy an earlier network's weights. Rows for new keys and tags keep their values."""
        shared = [tag for tag in self.tagset.tags if tag in earlier.tagset.index]
        new_rows, old_rows = (
            torch.tensor([one.tagset.index[t] for t in shared]) for one in (self, earlier)
        )
        inherited: Mapping[str, Tensor] = earlier.state_dict()
        for name, weights in self.state_dict().items():
            old = inherited[name].to(weights.device)
            if name == "crf.transitions":
                weights[new_rows[:, None], new_rows] = old[old_rows[:, None], old_rows]
            elif name.startswith(("crf.", "encoder.output.")):
                weights[new_rows] = old[old_rows]
            else:
                weights[: len(old)] = old


class Network(CrfNetwork):
    """The attention-CNN-LSTM-CRF, or the variant of it that the settings choose."""

    encoder: Encoder

    def __init__(self, inputs: InputEncoder, tagset: TagSet, device: torch.device) -> None:
        letters = len(inputs.vocabularies[LETTER]) + 1
        encoder = Encoder(inputs.settings, inputs.tables(), letters, len(tagset), inputs.state_size)
        super().__init__(inputs, tagset, device, encoder)

    @torch.no_grad()
    def load_pretrained(self, vectors: Mapping[str, Vectors], context: Arrays) -> None:
        """Copy in the pretrained embedding tables and the language model's weights."""
        for name, pretrained in vectors.items():
            self.encoder.embeddings.tables[name][:] = input_table(pretrained)
        if self.encoder.context:
            weights = {name: torch.tensor(array) for name, array in context.items()}
            self.encoder.context.lstm.load_state_dict(weights)


def input_table(vectors: Vectors) -> Tensor:
    """Scale the vectors for a network, and add a row 0 for padding and unknown tokens."""
    return torch.tensor(np.pad(vectors.table * _VECTOR_SCALE, ((1, 0), (0, 0)))).float()


@contextmanager
def seeded(seed: int, device: torch.device) -> Iterator[None]:
    """Seed torch's random generator inside the block, and restore its state afterwards."""
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []):
        torch.manual_seed(seed % 2**63)
        yield
