from benchmarks import kills


def test_kills_at_random_moments_lose_nothing_acknowledged(tmp_path, monkeypatch):
    monkeypatch.setitem(kills.KILLS_IN_TEN, "editing", 3)
    monkeypatch.setitem(kills.REPORTS_PER_RUN, "training", 1)
    counts = kills.run(tmp_path, kills=10, seed=0, model="lexicon")
    assert {phase: one.kills for phase, one in counts.items()} == kills.KILLS_IN_TEN
    assert not any(one.failures for one in counts.values())
