import pytest
import torch

from benchmarks.plain_model import PlainModel
from cner_model.layers.dropout import byte_dropout
from cner_model.layers.embeddings import CharacterLSTM, EmbeddingShape
from cner_model.layers.recurrent import PeepholeLSTM
from cner_model.taggers.neural.encoder import Batch, Encoder
from cner_model.taggers.neural.settings import NetworkSettings

TABLES = {
    "token": EmbeddingShape(12, 50, "token", False),
    "radical": EmbeddingShape(5, 25, "radical", False),
}


def counterparts(fast, plain):
    yield fast.embeddings.tables["token"], plain.characters.weight
    yield fast.embeddings.tables["radical"], plain.radicals.weight
    yield fast.cnn.positions, plain.positions
    yield from zip(fast.cnn.kernels.parameters(), plain.kernels.parameters(), strict=True)
    yield from zip(fast.lstm.parameters(), plain.lstm.parameters(), strict=True)
    yield from zip(fast.output.parameters(), plain.output.parameters(), strict=True)


@pytest.mark.parametrize(
    ("lengths", "scale", "dtype"),
    [
        ((7, 1, 2, 7, 4), 1, torch.float32),
        ((1,), 1, torch.float64),
        ((300, 12), 1, torch.float64),
        ((9, 5), 12, torch.float64),
    ],
)
def test_scores_and_gradients_equal_the_plain_network(lengths, scale, dtype):
    torch.manual_seed(0)
    fast = Encoder(NetworkSettings(), TABLES, letters=1, tags=6).to(dtype).eval()
    plain = PlainModel(12, 5, 6).to(dtype).eval()
    ours, theirs = zip(*counterparts(fast, plain), strict=True)
    assert len(ours) == len(list(fast.parameters()))
    for parameter, counterpart in zip(ours, theirs, strict=True):
        counterpart.data.copy_(parameter.data.mul_(scale))
    mask = torch.arange(max(lengths))[:, None] < torch.tensor(lengths)
    ids = torch.stack([torch.randint(1, rows, mask.shape) * mask for rows in (12, 5)])

    found = fast(Batch(ids, torch.tensor(lengths)))[mask]
    expected = plain(ids[0].T, ids[1].T, mask.T).transpose(0, 1)[mask]

    direction = torch.randn_like(found)
    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(
        torch.autograd.grad(found, ours, direction),
        torch.autograd.grad(expected, theirs, direction),
    )


def test_the_peephole_lstm_is_torchs_when_its_gates_ignore_the_cell():
    torch.manual_seed(0)
    peephole, usual = PeepholeLSTM(3, 4), torch.nn.LSTM(3, 4)
    peephole.from_input.weight.data = usual.weight_ih_l0.data
    peephole.from_input.bias.data = usual.bias_ih_l0.data + usual.bias_hh_l0.data
    peephole.from_state.weight.data = usual.weight_hh_l0.data
    inputs = torch.randn(6, 2, 3)
    expected = usual(inputs)[0]

    peephole.from_new_cell.weight.data.zero_()
    # The old cell is zero at the first step alone.
    torch.testing.assert_close(peephole(inputs)[0][0], expected[0])
    assert not torch.allclose(peephole(inputs)[0][1], expected[1], atol=1e-4)
    peephole.from_old_cell.weight.data.zero_()
    torch.testing.assert_close(peephole(inputs)[0], expected)


def test_the_character_lstms_output_does_not_depend_on_its_padding():
    spelling = CharacterLSTM(letters=5, size=25)
    together = spelling(torch.tensor([[1, 4], [2, 3], [3, 0], [1, 0]]), torch.tensor([4, 2]))
    alone = spelling(torch.tensor([[4], [3]]), torch.tensor([2]))
    assert together.shape == (2, 50)
    torch.testing.assert_close(together[1], alone[0])


@pytest.mark.parametrize("rate", [0, 0.3, 0.5])
def test_byte_dropoutdrops_its_share_of_every_column_and_keeps_the_mean(rate):
    torch.manual_seed(0)
    values = byte_dropout(torch.ones(20_001, 8), rate)
    assert (values == 0).float().mean(0).tolist() == pytest.approx([rate] * 8, abs=0.02)
    assert values.mean().item() == pytest.approx(1, abs=0.01)
