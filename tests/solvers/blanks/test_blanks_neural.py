import numpy as np
import pytest

from guesstwo import GuesstwoError, blanks

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from guesstwo.solvers.blanks import likelihood, lstm, networks  # noqa: E402
from guesstwo.solvers.common import torch_training  # noqa: E402

ROWS = [np.array(row) for row in ([1, 2], [3, 1, 4, 0], [2], [4, 4])]


@pytest.fixture(autouse=True)
def small_networks(monkeypatch):
    monkeypatch.setattr(networks, "SIZE", 24)
    monkeypatch.setattr(networks.CrossedHierEnc, "temporal_outputs", 24)
    monkeypatch.setattr(networks.BlankNetwork, "learning_rate", 1e-2)
    torch.manual_seed(0)


def test_the_peephole_lstm_is_pytorchs_until_its_peepholes_open():
    ours, fused, table = lstm.PeepholeLSTM(3, 6), lstm.FusedLSTM(3, 6), torch.randn(5, 3)
    ours.input.weight, ours.recurrent.weight = fused.lstm.weight_ih_l0, fused.lstm.weight_hh_l0
    ours.input.bias.data = fused.lstm.bias_ih_l0 + fused.lstm.bias_hh_l0
    state = torch.randn(4, 6), torch.randn(4, 6)
    for with_gradients in (True, False):
        with torch.set_grad_enabled(with_gradients):
            torch.testing.assert_close(ours(table, ROWS, state), fused(table, ROWS, state))
    ours.peepholes.data += 1
    assert not torch.allclose(ours(table, ROWS, state)[0], fused(table, ROWS, state)[0])


@pytest.mark.parametrize(("kind", "reorders"), [(networks.HierEnc, False), (networks.CrossedHierEnc, True)])
def test_only_the_variant_lets_an_earlier_blank_change_the_gaps_between_candidates(kind, reorders):
    network = kind(5, True)
    torch.nn.init.normal_(network.temporal_weights.weight)
    documents = [networks.EncodedDocument([first, ROWS[2]], ROWS[:2], ROWS[2:], ()) for first in ROWS[:2]]
    batch = networks.DocumentBatch(documents)
    assert len(batch.definitions) == 2  # each is encoded once
    one, other = network(batch).detach().view(2, 2, 2)[:, 1]
    assert not torch.allclose(one, other)
    assert torch.allclose(one.diff(), other.diff(), atol=1e-5) != reorders


@pytest.mark.parametrize(
    ("solver", "peepholes", "learns"),
    [
        ("contenc", True, False),
        ("doubenc", False, True),
        ("hierenc", True, True),
        ("hierenc-crossed", True, True),
    ],
)
def test_only_networks_that_read_descriptions_place_unseen_entities(
    world, tmp_path, solver, peepholes, learns
):
    options = {"solvers": [solver], "vectors": world / "vectors.txt", "epochs": 3, "peepholes": peepholes}
    blanks.train(world, tmp_path / "model", **options)
    [score] = blanks.evaluate(world / "test.jsonl", model=tmp_path / "model", solvers=[solver])
    assert (score.accuracy.value > 0.8) == learns
    assert not list(tmp_path.glob("*.checkpoint"))


def test_a_stopped_run_goes_on_to_the_same_weights(world, tmp_path):
    options = {"solvers": ["doubenc"], "vectors": world / "vectors.txt", "epochs": 4}
    whole = blanks.train(world / "valid.jsonl", tmp_path / "whole", **options)
    stopped = blanks.train(world / "valid.jsonl", tmp_path / "parts", minutes=1e-9, **options)
    assert stopped.trained["doubenc"]["steps"] == 1
    with pytest.raises(GuesstwoError, match="comes from other data"):
        blanks.train(world / "test.jsonl", tmp_path / "parts", **options)
    resumed = blanks.train(world / "valid.jsonl", tmp_path / "parts", **options)
    torch.testing.assert_close(*(model.solver("doubenc").network.state_dict() for model in (whole, resumed)))


def test_early_stopping_keeps_the_best_weights(tmp_path):
    network, scores, seen = torch.nn.Linear(1, 1), iter([1, 3, 2, 2, 9]), []

    def score():
        seen.append(network.bias.item())
        return next(scores)

    arguments = (
        network,
        [0],
        lambda _: network(torch.ones(1)).sum(),
        score,
        torch_training.Schedule(patience=2),
    )
    report = torch_training.fit(*arguments)
    assert (report.steps, report.best_score, network.bias.item()) == (4, 3, seen[1])
    (tmp_path / "checkpoint").write_text("torn")
    with pytest.raises(GuesstwoError, match="damaged"):
        torch_training.fit(*arguments, checkpoint=tmp_path / "checkpoint")


def test_an_untrained_network_says_how_to_train_it():
    with pytest.raises(GuesstwoError, match="blanks train DATA --solver hierenc"):
        blanks.solve("___", {"A": "A thing."}, solver="hierenc")


@pytest.mark.parametrize("max_nodes", [3, 100])
def test_one_pass_over_a_tree_equals_a_pass_for_each_text(monkeypatch, max_nodes):
    monkeypatch.setattr(likelihood, "MAX_NODES", max_nodes)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    model = transformers.LlamaForCausalLM(
        transformers.LlamaConfig(vocab_size=9, initializer_range=0.5, **sizes)
    )
    texts = [([1, 2, 3, 4], 2), ([1, 2, 5, 4, 6], 2), ([1, 2, 3, 7, 8], 4), ([1, 8], 1)]
    for (tokens, start), found in zip(texts, likelihood.log_probabilities(model.eval(), texts), strict=True):
        alone = model(torch.tensor([tokens])).logits[0].log_softmax(dim=1)[range(len(tokens) - 1), tokens[1:]]
        assert found == pytest.approx(alone[start - 1 :].tolist(), abs=1e-4)


def test_deep_knows_what_the_descriptions_leave_out():
    candidates = {name: f"{name} is a city." for name in ("Tokyo", "Cairo", "Lima")}
    candidates |= {f"Tool {number}": "A hand tool." for number in range(12)}  # more than its shortlist
    text = "The capital of Egypt is ___. The capital of Japan is ___."
    assert blanks.load(language_model="HuggingFaceTB/SmolLM2-135M").solve(
        text, candidates, solver="deep"
    ).answers == ["Cairo", "Tokyo"]
