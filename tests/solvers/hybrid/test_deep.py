import numpy as np
import pytest

import guesstwo
from guesstwo.kb.entities import Catalogue, Entity

torch = pytest.importorskip("torch")

SMALL = "HuggingFaceTB/SmolLM2-135M"
SMALL_MASKED = "distilbert/distilbert-base-uncased"
THINGS = Catalogue(map(Entity, ["cat", "dog", "sea lion", "sea urchin"]))


def test_the_tree_of_continuations_scores_names_as_plain_runs_do():
    from guesstwo.solvers.common.language_models import load_language_model
    from guesstwo.solvers.deep.riddle import _PROMPT, Riddler

    text = "X barks on rocks by the sea and has flippers. Y purrs."
    tokenizer, model = load_language_model(SMALL, "causal")

    def plain(slot, name):
        before = tokenizer(f"{_PROMPT} {text}\nSolution: {slot} =").input_ids
        after = tokenizer(f" {name}").input_ids
        with torch.inference_mode():
            logs = (
                model(torch.tensor([before + after])).logits[0, len(before) - 1 : -1].float().log_softmax(-1)
            )
        return logs[range(len(after)), after].sum().item()

    scores = Riddler(SMALL, THINGS).ask(text)
    for row, slot, name in [(0, "X", "sea lion"), (1, "Y", "cat")]:
        expected = np.logaddexp(plain(slot, name), plain(slot, name.capitalize()))
        assert scores[row, THINGS.index[name]] == pytest.approx(expected, abs=0.5)  # bfloat16 is coarse


def test_the_masked_model_tells_the_slots_apart():
    from guesstwo.solvers.deep.cloze import Cloze

    cloze = Cloze(SMALL_MASKED, THINGS)
    lead = cloze.ask("He took his X for a walk on a leash. Curiosity killed the Y.")[0]
    assert lead[THINGS.index["dog"]] > lead[THINGS.index["cat"]]
    assert not cloze.ask("The X barked.").any()


def test_deep_uses_the_bundled_ranker_and_a_named_model(monkeypatch):
    monkeypatch.setattr("guesstwo.solvers.deep.solver.MASKED_MODEL", SMALL_MASKED)
    model = guesstwo.load(language_model=SMALL)
    answer = model.solve("X barks and fetches sticks. Y purrs and hunts mice.", solver="deep", explain=True)
    assert (answer.x, answer.y) == ("dog", "cat")
    assert {"riddle", "cloze"} <= answer.explanation.margins.keys()


def test_a_folder_that_is_no_language_model_is_refused(tmp_path):
    with pytest.raises(guesstwo.GuesstwoError, match="not a causal language model"):
        guesstwo.load(language_model=str(tmp_path)).solve("X barks. Y purrs.", solver="deep")
