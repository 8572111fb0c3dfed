import numpy as np
import pytest

import guesstwo

torch = pytest.importorskip("torch")

from guesstwo.solvers.common.language_models import load_language_model  # noqa: E402
from guesstwo.solvers.deep import prompt_scoring, solver  # noqa: E402

SMALL = "HuggingFaceTB/SmolLM2-135M"
PETS = "X barks and fetches sticks. Y purrs and hunts mice."


@pytest.fixture(scope="module")
def scorer():
    return prompt_scoring.PromptScorer(SMALL)


def plain(text, x, y):
    """The log probability of a solution, from one ordinary run."""
    tokenizer, model = load_language_model(SMALL)
    before = tokenizer(f"{prompt_scoring._PROMPT} {text}\nSolution: X =").input_ids
    after = tokenizer(f" {x}, Y = {y}\n").input_ids
    with torch.inference_mode():
        logs = model(torch.tensor([before + after])).logits[0, len(before) - 1 : -1].float().log_softmax(-1)
    return logs[range(len(after)), after].sum().item()


def test_the_tree_of_continuations_scores_pairs_as_plain_runs_do(scorer):
    pairs = [("sea lion", "cat"), ("sea urchin", "cat"), ("dog", "cat"), ("dog", "sea lion")]
    scores = scorer.ask(PETS, pairs, write=False)
    assert list(scores) == pairs
    expected = [plain(PETS, *pair) for pair in pairs]
    np.testing.assert_allclose(list(scores.values()), expected, atol=0.7)  # bfloat16 is coarse


def test_it_writes_a_likelier_pair_than_those_given(scorer):
    text = "X is the capital of France. Y is the capital of Italy."
    scores = scorer.ask(text, [("tractor", "oboe")], write=True)
    best = max(scores, key=scores.get)
    assert best == ("Paris", "Rome")
    assert scores[best] == pytest.approx(plain(text, *best), abs=0.7)


def test_deep_uses_the_bundled_index_and_a_named_model():
    answer = guesstwo.load(language_model=SMALL).solve(PETS, solver="deep", explain=True)
    assert (answer.x, answer.y, answer.outside) == ("dog", "cat", ())
    assert {"language_model", "words"} <= answer.explanation.margins.keys()


def test_a_written_name_is_linked_to_the_catalogue_or_marked_as_outside(languages, monkeypatch, command):
    def ask(model, text, pairs, write):
        return dict.fromkeys(pairs, -20.0) | (
            {("Zig", "python"): -0.1, ("rust", "Rust"): -0.1} if write else {}
        )

    monkeypatch.setattr(solver, "_ask", ask)
    text = "X has comptime and no hidden allocations. Y is interpreted."
    answer = languages.solve(text, solver="deep", explain=True)
    assert (answer.x, answer.y, answer.outside) == ("Zig", "Python", ("Zig",))
    assert all(guess.x != guess.y for guess in answer.alternatives)
    assert languages.solve(text, solver="deep", among=["Rust", "Python", "SQL"]).outside == ()
    shown = command("solve", text, "--solver", "deep", "--model", languages.path).out
    assert shown.startswith("X = Zig [outside the catalogue], Y = Python")


def test_a_folder_that_is_no_language_model_is_refused(tmp_path):
    with pytest.raises(guesstwo.GuesstwoError, match="not a causal language model"):
        guesstwo.load(language_model=str(tmp_path)).solve("X barks. Y purrs.", solver="deep")
