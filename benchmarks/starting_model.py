"""Score a project that starts from a model file, before and after it learns a few sentences.

python -m benchmarks.starting_model CCKS2017 [--model FILE] [--sentences 50] [--seeds 0]

Without --model, one is first trained on cases 1 to 100. The new sentences are drawn from cases 101
to 200. Cases 251 to 300 are the dev set.
"""

import argparse
import random
import re
import tempfile
from pathlib import Path

from app import cli
from app.experiments.corpora import Corpora
from app.formats import ReadOptions, WriteOptions, read_corpus, write_corpus
from cner_model.model_file import ModelFile
from cner_model.text import Fragment, Record
from cner_model.text.passages import confirmed_passages
from cner_model.text.scoring import Scores


def cner(*arguments):
    assert cli.run(list(map(str, arguments))) == 0


def cases(records, first, last):
    return [one for one in records if first <= int(re.findall(r"\d+", one.name)[-1]) <= last]


def train(project, records, *options):
    """Import the records, train, and return the exported model file."""
    corpus, model = project.with_suffix(".jsonl"), project.with_suffix(".cnermodel")
    write_corpus(records, [], corpus, WriteOptions("jsonl"))
    cner("import", project, corpus, *options)
    cner("train", project)
    cner("model", "export", project, model)
    return model


def f1(tagger, test):
    scores = Scores()
    for text, gold, predicted in Corpora("zh", (), test).gold_and_predicted(tagger):
        scores.add(text, gold, predicted)
    return f"{100 * scores.strict.overall.f1:.2f}"


def report(title, tagger, held_out):
    scores = (f"{split} F1 {f1(tagger, records)}" for split, records in held_out.items())
    print(f"{title}:", ", ".join(scores), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--sentences", type=int, default=50)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    arguments = parser.parse_args()
    records, test = (
        list(read_corpus([arguments.corpus / part], ReadOptions("zh")).records)
        for part in ("train", "test")
    )
    held_out = {"dev": cases(records, 251, 300), "test": test}
    passages = [
        one for record in cases(records, 101, 200) for one in confirmed_passages(record, "zh")
    ]
    with tempfile.TemporaryDirectory() as name:
        folder, start = Path(name), arguments.model
        if start is None:
            cner("init", folder / "first.cner", "--labels", "ccks2017")
            start = train(folder / "first.cner", cases(records, 1, 100))
        report("Starting model", ModelFile.read(start).labeller().tagger, held_out)
        for seed in arguments.seeds:
            drawn = random.Random(seed).sample(passages, arguments.sentences)
            new = [
                Record(f"new-{at}", one.text, one.entities, (Fragment(0, len(one.text)),))
                for at, one in enumerate(drawn)
            ]
            project = folder / f"seed-{seed}.cner"
            cner("init", project, "--from-model", start)
            tagger = ModelFile.read(train(project, new, "--split", "train")).labeller().tagger
            report(f"Seed {seed}, after {len(new)} sentences", tagger, held_out)
            if seed == arguments.seeds[0]:
                report("From those sentences alone", tagger.raw.own, {"test": test})


if __name__ == "__main__":
    main()
