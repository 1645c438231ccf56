from benchmarks import kills


def test_kills_at_random_moments_lose_nothing_acknowledged(tmp_path):
    tallies = kills.run(tmp_path, kills=8, seed=0, model="lexicon")
    assert {phase: (one.kills, one.failures) for phase, one in tallies.items()} == dict.fromkeys(
        ["editing", "import", "training", "migration"], (2, 0)
    )
