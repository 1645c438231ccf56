"""Run a tiny encoder of each supported type, since the zip leaves out most of `transformers`.

`check` runs this in the zip's own Python. Its argument is the folder for the encoders.
"""

import sys
from pathlib import Path
from typing import Any

from transformers import AutoConfig, AutoModel
from transformers.models.auto.tokenization_auto import TOKENIZER_MAPPING

from app.workflow.encoder.files import ARCHITECTURES
from cner_model.encoders.transformer import Transformer
from cner_model.text.tokens import TokenizedSentence

_SIZES = {"vocab_size": 16, "hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}


def main(folder: Path) -> None:
    sentence = TokenizedSentence.from_text("头痛", "", "zh")
    for architecture in ARCHITECTURES:
        config = AutoConfig.for_model(architecture, **_SIZES)
        model = AutoModel.from_config(config)
        model.save_pretrained(folder / architecture)
        # The other tokenizers start with a vocabulary of their special tokens.
        options = {"vocab": {"[UNK]": 0}} if architecture == "mpnet" else {}
        tokenizer: Any = TOKENIZER_MAPPING[type(config)]
        tokenizer(**options).save_pretrained(folder / architecture)
        (states,) = Transformer(folder / architecture).layer_states([sentence])
        assert states.shape == (2, 2, 8), architecture


if __name__ == "__main__":
    main(Path(sys.argv[1]))
