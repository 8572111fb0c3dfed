"""Sentence embeddings without PyTorch: all-MiniLM-L6-v2 in 8-bit ONNX."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from guesstwo.kb.support.pretrained import ENCODER, hub_files

WIDTH = 384
MAX_TOKENS = 256


class Encoder:
    """Turns texts into vectors. Each text runs alone: 8-bit scaling would let a batch change its vector."""

    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        folder = hub_files(name.partition("@")[0])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._session = onnxruntime.InferenceSession(str(folder / "onnx/model_quantized.onnx"), options)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)

    def states(self, ids: Sequence[int]) -> np.ndarray:
        """One vector in context for each token id."""
        row = np.array([ids], dtype=np.int64)
        feed = {"input_ids": row, "attention_mask": np.ones_like(row), "token_type_ids": np.zeros_like(row)}
        return self._session.run(None, feed)[0][0]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector for each text."""
        vectors = np.empty((len(texts), WIDTH), dtype=np.float32)
        for row, text in enumerate(texts):
            vectors[row] = self.states(self.tokenizer.encode(text).ids).mean(axis=0)
        return unit(vectors)


_encoders = cache(Encoder)


def encoder(name: str = ENCODER) -> Encoder:
    """The shared encoder of this name. It uses one thread; run several callers at once to use more cores."""
    return _encoders(name)


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors scaled to length one; zero vectors stay zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
