"""Kill a process at random moments of editing, import, training and migration.

    python -m benchmarks.kills [--kills 200] [--seed 0] [--model paper]

After each kill the project must open, pass `cner check` and hold everything that the process had
acknowledged. The migration is a rehearsal that rebuilds the three largest tables.
"""

import argparse
import multiprocessing
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import select

from app.workflow.core.project import open_project
from app.workflow.demo import create_demo
from app.workflow.maintenance.checking import check_project
from benchmarks import kill_victims
from db import schema
from db.tables.corpus import records
from db.tables.labelling import confirmed_sentences, entities
from db.tables.training import models

REHEARSAL = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{previous}"

def upgrade():
    for table in ("records", "sentences", "entities"):
        with op.batch_alter_table(table, recreate="always") as batch:
            batch.add_column(sa.Column("rehearsal", sa.Text))
"""
# Each kill falls within the time that this many acknowledgements took in a trial run.
PACE = {"editing": 12, "import": 3, "training": 2, "migration": 1}


@dataclass
class Tally:
    kills: int = 0
    mid_write: int = 0
    """Kills that left a journal to roll back."""
    acknowledged: int = 0
    failures: int = 0


class Trial:
    """One project, which every kill but a migration's leaves to the next."""

    def __init__(self, folder: Path, seed: int, model: str) -> None:
        self.folder = folder
        self.path = folder / "project.cner"
        self.chance = random.Random(seed)
        self.promised: dict[tuple[str, str], bool | None] = {}
        self.migrations = rehearsal_migrations(folder)
        self.victims = {
            "editing": kill_victims.edit,
            "import": kill_victims.import_records,
            "training": partial(kill_victims.train, model=model),
            "migration": partial(kill_victims.migrate, migrations=self.migrations),
        }
        self.processes = quick_processes(with_torch=model == "paper")
        create_demo(self.path)
        texts = kill_victims.demo_texts()
        with open_project(self.path) as project:
            for _ in range(5):
                kill_victims.import_batch(project, texts, self.chance)

    def kill(self, phase: str, tally: Tally, within: float | None) -> float:
        """Returns how long the victim worked. Without `within`, it dies once it has kept PACE."""
        path = self._migration_copy() if phase == "migration" else self.path
        heard, told = self.processes.Pipe(duplex=False)
        chance = random.Random(self.chance.random())
        victim = self.processes.Process(target=self.victims[phase], args=(path, chance, told.send))
        victim.start()
        told.close()
        assert heard.recv() == kill_victims.STARTED
        began = time.monotonic()
        words = [heard.recv() for _ in range(0 if within else PACE[phase])]
        time.sleep(self.chance.uniform(0, within or 0))
        victim.kill()
        worked = time.monotonic() - began
        victim.join()
        with heard, suppress(EOFError):
            while True:
                words.append(heard.recv())
        self.promised |= {(kind, key): there for kind, key, there in words if kind != "migration"}
        tally.kills += 1
        tally.mid_write += path.with_name(f"{path.name}-journal").exists()
        tally.acknowledged += sum(there is not None for *_, there in words)
        problems = ["the victim failed by itself"] if victim.exitcode == 1 else []
        migrations = self.migrations if phase == "migration" else schema.MIGRATIONS
        with patch.object(schema, "MIGRATIONS", migrations):
            problems += self._problems(path)
        for problem in problems:
            print(f"{phase}: {problem}")
        tally.failures += bool(problems)
        return worked

    def _migration_copy(self) -> Path:
        folder = self.folder / "migrating"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return Path(shutil.copy(self.path, folder))

    def _problems(self, path: Path) -> list[str]:
        with open_project(path) as project:
            problems = list(map(str, check_project(project)))
            with project.read() as connection:
                names = connection.scalars(select(records.c.name).where(records.c.name.like("%/%")))
                batches = Counter(name.partition("/")[0] for name in names)
                found = {
                    "entity": set(connection.scalars(select(entities.c.id))),
                    "confirmation": set(connection.scalars(select(confirmed_sentences))),
                    "model": set(connection.scalars(select(models.c.id))),
                    "import": set(batches),
                }
        if set(batches.values()) != {kill_victims.RECORDS_AN_IMPORT}:
            problems.append("an import came in part")
        return problems + [
            f"an acknowledged {kind} {'is missing' if there else 'has come back'}"
            for (kind, key), there in self.promised.items()
            if there is not None and (key in found[kind]) != there
        ]


def rehearsal_migrations(folder: Path) -> Path:
    """The real migrations and one more, as a later release would have."""
    migrations = Path(shutil.copytree(schema.MIGRATIONS, folder / "migrations"))
    script = REHEARSAL.format(previous=schema.known_revisions()[-1])
    (migrations / "versions" / "9000_rehearsal.py").write_text(script)
    return migrations


def quick_processes(with_torch: bool):
    """Where the system allows, victims start with their imports done."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    processes = multiprocessing.get_context("forkserver")
    slow = ["cner_model.taggers.neural.training", "torch._dynamo"] if with_torch else []
    processes.set_forkserver_preload([kill_victims.__name__, "alembic.command", *slow])
    return processes


def run(folder: Path, kills: int, seed: int, model: str) -> dict[str, Tally]:
    trial, tallies = Trial(folder, seed, model), {phase: Tally() for phase in PACE}
    within = {}
    for number in range(kills // len(PACE)):
        for phase, tally in tallies.items():
            # The project grows, and the work slows with it.
            if number % 10 == 0:
                untimed = Tally()
                within[phase] = trial.kill(phase, untimed, None)
                tally.failures += untimed.failures
            trial.kill(phase, tally, within[phase])
    return tallies


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="paper", choices=["paper", "crf", "lexicon"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tallies = run(Path(folder), options.kills, options.seed, options.model)
    print("| during | kills | in the middle of a write | acknowledged changes | failures |")
    print("|---|---|---|---|---|")
    for phase, one in tallies.items():
        print(f"| {phase} | {one.kills} | {one.mid_write} | {one.acknowledged} | {one.failures} |")
    return any(one.failures for one in tallies.values())


if __name__ == "__main__":
    raise SystemExit(main())
