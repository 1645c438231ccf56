"""Kill a process at random moments of editing, import, training and migration.

    python -m benchmarks.kills [--kills 1000] [--seed 0] [--model paper]

After each kill the project must open, pass `cner check` and hold everything that the process had
acknowledged. The migration is a made-up one that rebuilds the three largest tables.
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
from db.tables.identifiers import identifiers
from db.tables.labelling import codes, confirmed_sentences, entities, relations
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
# Each kill falls within the time that this many reports took in a trial run.
REPORTS_PER_RUN = {"editing": 20, "import": 3, "training": 2, "migration": 1}
KILLS_IN_TEN = {"editing": 7, "import": 1, "training": 1, "migration": 1}
KILLS_PER_PROJECT = 200
"""Every kill is followed by a check of the whole project, which slows as the project grows."""


@dataclass
class KillCounts:
    """The outcome of the kills during one phase."""

    kills: int = 0
    mid_write: int = 0
    """The number of kills that left a journal to roll back."""
    acknowledged: int = 0
    failures: int = 0


class Trial:
    """A project that is killed again and again. Only migrations run on a fresh copy."""

    def __init__(self, folder: Path, seed: int, model: str) -> None:
        self.folder = folder
        self.path = folder / "project.cner"
        self.rng = random.Random(seed)
        self.acknowledged: dict[tuple[str, str], bool | None] = {}
        self.migrations = rehearsal_migrations(folder)
        self.tasks = {
            "editing": kill_victims.edit,
            "import": kill_victims.import_records,
            "training": partial(kill_victims.train, model=model),
            "migration": partial(kill_victims.migrate, migrations=self.migrations),
        }
        self.processes = process_context(with_torch=model == "paper")
        create_demo(self.path)
        texts = kill_victims.demo_texts()
        with open_project(self.path) as project:
            for _ in range(5):
                kill_victims.import_batch(project, texts, self.rng)

    def kill(self, phase: str, counts: KillCounts, within: float | None) -> float:
        """Start a task, kill it, check the project, and return how long the task ran.

        The kill comes at a random moment in the first `within` seconds. If that is None, it comes
        after `REPORTS_PER_RUN` reports.
        """
        path = self._migration_copy() if phase == "migration" else self.path
        receiver, sender = self.processes.Pipe(duplex=False)
        rng = random.Random(self.rng.random())
        child = self.processes.Process(target=self.tasks[phase], args=(path, rng, sender.send))
        child.start()
        sender.close()
        assert receiver.recv() == kill_victims.STARTED
        began = time.monotonic()
        reports = [receiver.recv() for _ in range(0 if within else REPORTS_PER_RUN[phase])]
        time.sleep(self.rng.uniform(0, within or 0))
        child.kill()
        worked = time.monotonic() - began
        child.join()
        with receiver, suppress(EOFError):
            while True:
                reports.append(receiver.recv())
        self.acknowledged |= {
            (kind, key): exists for kind, key, exists in reports if kind != "migration"
        }
        counts.kills += 1
        counts.mid_write += path.with_name(f"{path.name}-journal").exists()
        counts.acknowledged += sum(exists is not None for *_, exists in reports)
        problems = ["the task failed before it was killed"] if child.exitcode == 1 else []
        migrations = self.migrations if phase == "migration" else schema.MIGRATIONS
        with patch.object(schema, "MIGRATIONS", migrations):
            problems += self._problems(path)
        for problem in problems:
            print(f"{phase}: {problem}")
        counts.failures += bool(problems)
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
                    "value": {
                        one.id
                        for one in connection.execute(select(entities.c.id, entities.c.attributes))
                        if one.attributes.get("Assertion") == "absent"
                    },
                    "relation": set(connection.scalars(select(relations.c.id))),
                    "code": set(connection.scalars(select(codes.c.id))),
                    "identifier": set(
                        connection.execute(select(identifiers.c.record_id, identifiers.c.start))
                    ),
                    "confirmation": set(connection.scalars(select(confirmed_sentences))),
                    "model": set(connection.scalars(select(models.c.id))),
                    "import": set(batches),
                }
        if set(batches.values()) != {kill_victims.RECORDS_PER_IMPORT}:
            problems.append("only part of an import was saved")
        return problems + [
            f"an acknowledged {kind} {'is missing' if exists else 'has come back'}"
            for (kind, key), exists in self.acknowledged.items()
            if exists is not None and (key in found[kind]) != exists
        ]


def rehearsal_migrations(folder: Path) -> Path:
    """Copy the real migrations and add one more, as a later release would."""
    migrations = Path(shutil.copytree(schema.MIGRATIONS, folder / "migrations"))
    script = REHEARSAL.format(previous=schema.known_revisions()[-1])
    (migrations / "versions" / "9000_rehearsal.py").write_text(script)
    return migrations


def process_context(with_torch: bool):
    """Return a multiprocessing context that preloads the slow imports, where the system can."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    processes = multiprocessing.get_context("forkserver")
    slow = ["scipy.sparse", "scipy.special"]
    slow += ["cner_model.taggers.neural.training", "torch._dynamo"] if with_torch else []
    processes.set_forkserver_preload([kill_victims.__name__, "alembic.command", *slow])
    return processes


def run(folder: Path, kills: int, seed: int, model: str) -> dict[str, KillCounts]:
    """Share the kills among the phases, and return the outcome of each phase."""
    counts_by_phase = {phase: KillCounts() for phase in KILLS_IN_TEN}
    for done in range(0, kills, 10):
        if done % KILLS_PER_PROJECT == 0:
            trial = Trial(Path(tempfile.mkdtemp(dir=folder)), seed + done, model)
            within = {}
        for phase, counts in counts_by_phase.items():
            # The project grows, and the work slows with it.
            if done % 100 == 0:
                untimed = KillCounts()
                within[phase] = trial.kill(phase, untimed, None)
                counts.failures += untimed.failures
            for _ in range(KILLS_IN_TEN[phase]):
                trial.kill(phase, counts, within[phase])
    return counts_by_phase


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="paper", choices=["paper", "crf", "lexicon"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        counts_by_phase = run(Path(folder), options.kills, options.seed, options.model)
    print("| during | kills | in the middle of a write | acknowledged changes | failures |")
    print("|---|---|---|---|---|")
    for phase, one in counts_by_phase.items():
        print(f"| {phase} | {one.kills} | {one.mid_write} | {one.acknowledged} | {one.failures} |")
    return any(one.failures for one in counts_by_phase.values())


if __name__ == "__main__":
    raise SystemExit(main())
