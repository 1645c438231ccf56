"""A tiny encoder with random weights, and a hub on this machine that serves it."""

import json
import threading
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import safetensors.numpy

from cner_model.tagger import TrainConfig

SIZE, LAYERS, POSITIONS = 16, 3, 34
COMMIT = "c" * 40
QUICK = TrainConfig(
    settings={"epochs": "2", "hidden_size": "8", "crf_weight": "0", "pretrain": "false"}
)
_PIECES = [
    *("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "ct", "head", "##ache"),
    *"头痛发热咳嗽胸闷恶心腹泻有第天。",
]


@cache
def encoder_files(seed=0):
    """Return the files of a BERT model, by name."""
    config = {
        "model_type": "bert",
        "vocab_size": len(_PIECES),
        "hidden_size": SIZE,
        "intermediate_size": SIZE,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 2,
        "max_position_embeddings": POSITIONS,
    }
    rng = np.random.default_rng(seed)
    tables = {"word": len(_PIECES), "position": POSITIONS, "token_type": 2}
    weights = {
        f"embeddings.{name}_embeddings.weight": rng.normal(size=(rows, SIZE))
        for name, rows in tables.items()
    }
    dense = ("attention.output.dense", "intermediate.dense", "output.dense")
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
        for name in (*dense, *(f"attention.self.{one}" for one in ("query", "key", "value"))):
            weights[f"{layer}.{name}.weight"] = rng.normal(0, 0.1, (SIZE, SIZE))
            weights[f"{layer}.{name}.bias"] = np.zeros(SIZE)
    for name in norms:
        weights |= {f"{name}.weight": np.ones(SIZE), f"{name}.bias": np.zeros(SIZE)}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer_config.json": b'{"do_lower_case": false}',
        "vocab.txt": "\n".join(_PIECES).encode(),
        "model.safetensors": safetensors.numpy.save(
            {name: values.astype(np.float32) for name, values in weights.items()}
        ),
    }


def write_encoder(folder, seed=0, changes=()):
    """Write the model into a folder. A change of None leaves that file out."""
    folder.mkdir(parents=True)
    for name, content in (encoder_files(seed) | dict(changes)).items():
        if content is not None:
            (folder / name).write_bytes(content)
    return folder


@contextmanager
def serving_hub(models):
    """Serve each model's files as the hub does. Yield the address and the list of requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, dict(self.headers)))
            name, _, rest = self.path[1:].partition("/resolve/")
            content = models.get(name, {}).get(rest.partition("/")[2])
            self.send_response(404 if content is None else 200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{sha256(content or b"").hexdigest()}"')
            self.send_header("Content-Length", str(len(content or b"")))
            self.end_headers()
            return content or b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
