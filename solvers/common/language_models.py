"""Pretrained language models from Hugging Face or a local folder. Needs the `neural` extra."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.pretrained import HUB, from_hub, hub_snapshot


@cache
def load_language_model(name: str) -> tuple[Any, Any]:
    """A tokenizer, and its causal model on the best device. Only safetensors weights are read."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # bfloat16 is several times faster where the processor has it, and far slower where it is emulated.
    fast = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()

    place = str(hub_snapshot(name)) if name in HUB and not Path(name).exists() else name

    def load(offline: bool) -> tuple[Any, Any]:
        source: dict[str, Any] = {"local_files_only": offline, "trust_remote_code": False}
        dtype = torch.bfloat16 if fast else torch.float32
        model = transformers.AutoModelForCausalLM.from_pretrained(
            place, dtype=dtype, use_safetensors=True, **source
        )
        return transformers.AutoTokenizer.from_pretrained(place, **source), model.to(device).eval()

    try:
        return load(offline=True)
    except (OSError, ValueError) as error:
        if Path(place).exists():
            cause = str(error).splitlines()[0]
            raise GuesstwoError(f"{name} is not a causal language model in safetensors: {cause}") from None
    with from_hub(name):
        return load(offline=False)


def read_tree(
    model: Any, nodes: Sequence[tuple[int, int]], wanted: Sequence[int], start: int = 0, cache: Any = None
) -> torch.Tensor:
    """Run branching texts in one pass, and give the logits that follow each wanted node.

    A node is (parent, token), with -1 for no parent, and sees only its ancestors. A cache may hold a prompt
    that they all follow, and then the nodes before `start`.
    """
    sees = np.eye(len(nodes), dtype=bool)
    for node, (parent, _) in enumerate(nodes):
        if parent >= 0:
            sees[node] |= sees[parent]
    prompt = 0 if cache is None else cache.get_seq_length() - start
    sees = np.pad(sees[start:], ((0, 0), (prompt, 0)), constant_values=True)
    mask = torch.zeros(sees.shape, dtype=model.dtype).masked_fill(torch.as_tensor(~sees), -torch.inf)
    return (
        model(
            torch.tensor([[token for _, token in nodes[start:]]], device=model.device),
            position_ids=torch.as_tensor(sees.sum(axis=1) - 1, device=model.device)[None],
            attention_mask=mask.to(model.device)[None, None],
            logits_to_keep=torch.as_tensor(np.array(wanted) - start, device=model.device),
            cache=cache,
            use_cache=cache is not None,
        )
        .logits[0]
        .float()
    )
