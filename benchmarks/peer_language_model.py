"""What a user might do instead: ask SmolLM2-1.7B, after three examples, to write the two names.

    python benchmarks/peer_language_model.py PARAGRAPHS.jsonl [--score]

With `--score` it prints the exact match. An alias of the true name counts, as it does for our solvers.
"""

import argparse
import copy
import json
from pathlib import Path

import torch

import guesstwo
from guesstwo.evaluation.matching import is_right_pair
from guesstwo.evaluation.statistics import Rate
from guesstwo.solvers.common.language_models import load_language_model

PROMPT = """Each riddle hides the names of two things behind the letters X and Y. \
The solution gives the hidden names.

Riddle: Unlike a Y, an X is entered by a judge after a trial. A Y is agreed between the parties.
Solution: X = verdict, Y = settlement

Riddle: X is worn on a finger, is metal, helps with sewing. Y: a box where letters are posted.
Solution: X = thimble, Y = mailbox

Riddle: Y sits at 2,850 m in the Andes and is the seat of Ecuador's government, while X is its hot port.
Solution: X = Guayaquil, Y = Quito

Riddle:"""


@torch.inference_mode()
def answers(texts):
    tokenizer, model = load_language_model("HuggingFaceTB/SmolLM2-1.7B")
    prompt = tokenizer(PROMPT, return_tensors="pt").input_ids.to(model.device)
    cache, [line_end] = model(prompt, use_cache=True).cache, tokenizer("\n").input_ids
    for text in texts:
        question = tokenizer(f" {' '.join(text.split())}\nSolution: X =", return_tensors="pt").input_ids
        ids = torch.cat([prompt, question.to(model.device)], dim=1)
        written = model.generate(
            ids, cache=copy.deepcopy(cache), max_new_tokens=16, do_sample=False, eos_token_id=line_end
        )
        x, _, y = tokenizer.decode(written[0, ids.shape[1] :]).partition(", Y =")
        yield x.strip(), y.strip()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paragraphs", type=Path)
    parser.add_argument("--score", action="store_true")
    args = parser.parse_args()
    rows = [json.loads(line) for line in args.paragraphs.read_text(encoding="utf-8").splitlines()]
    pairs = []
    for x, y in answers(row["text"] for row in rows):
        print(json.dumps({"x": x, "y": y}), flush=True)
        pairs.append((x, y))
    if args.score:
        print(score(pairs, rows, guesstwo.load().catalogue))


def score(pairs, rows, catalogue):
    meant = (
        [t.name if t else name for t, name in zip(catalogue.find_pair(*p), p, strict=True)] for p in pairs
    )
    return Rate.of(
        is_right_pair(p, (row["x"], row["y"]), catalogue) for p, row in zip(meant, rows, strict=True)
    )


if __name__ == "__main__":
    main()
