"""Add errors to a corpus's labels, and count how many appear at the top of the review list.

python -m benchmarks.review_list CORPUS/test
"""

import argparse
import random
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from app.formats import ReadOptions, read_corpus
from app.worker.jobs.find_label_errors import find_disagreements
from app.workflow.core.people import default_annotator
from app.workflow.review.gold_scan import scan_gold
from app.workflow.review.review_list import review_list
from benchmarks.projects import project_of
from cner_model.text import Fragment, Record
from cner_model.text.passages import confirmed_passages
from cner_model.text.tokens import tokenize

ROWS = 100


def add_errors(records, labels, share, language, rng):
    """Corrupt this share of the entities. Return the records, and the errors by record name."""
    spots = [(at, entity) for at, record in enumerate(records) for entity in record.entities]
    records, errors = list(records), {}
    for at, entity in rng.sample(spots, round(share * len(spots))):
        record, error = records[at], rng.choice(("label", "boundary", "deletion"))
        kept = [one for one in record.entities if one != entity]
        if error == "label":
            others = [label.id for label in labels if label.id != entity.label]
            kept.append(replace(entity, label=rng.choice(others)))
        elif error == "boundary":
            kept += with_moved_edge(entity, tokenize(record.text, language), rng)
        records[at] = replace(record, entities=tuple(kept))
        errors[record.name] = error
    return records, errors


def with_moved_edge(entity, tokens, rng):
    """Return a list with the entity one token longer or shorter, or empty if that is impossible."""
    first, last = entity.fragments[0], entity.fragments[-1]
    starts = [one.start for one in tokens if one.start < first.start][-1:]
    starts += [one.start for one in tokens if first.start < one.start < first.end][:1]
    ends = [one.end for one in tokens if one.end > last.end][:1]
    ends += [one.end for one in tokens if last.start < one.end < last.end][-1:]
    shapes = [(Fragment(start, first.end), *entity.fragments[1:]) for start in starts]
    shapes += [(*entity.fragments[:-1], Fragment(last.start, end)) for end in ends]
    return [replace(entity, fragments=rng.choice(shapes))] if shapes else []


def listed_names(records, labels, language):
    """Return, for each row of the review list, the names of its sentences' records."""
    with TemporaryDirectory() as folder, project_of(folder, records, labels, language) as project:
        with project.read() as connection:
            lead = default_annotator(connection)
        find_disagreements(project)
        likely_errors = review_list(project, scan_gold(project), lead).likely_errors
    return [
        [one.place.record_name for one in likely_error.copies] for likely_error in likely_errors
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--sentences", type=int, default=2000)
    parser.add_argument("--share", type=float, default=0.03)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    language = arguments.language
    corpus = read_corpus([arguments.corpus], ReadOptions(language, empty_ann="confirmed"))
    passages = [one for record in corpus.records for one in confirmed_passages(record, language)]
    hits = []
    for seed in range(arguments.seeds):
        rng = random.Random(seed)
        drawn = rng.sample(passages, min(arguments.sentences, len(passages)))
        records = [
            Record(str(number), one.text, one.entities, (Fragment(0, len(one.text)),))
            for number, one in enumerate(drawn)
        ]
        records, errors = add_errors(records, corpus.labels, arguments.share, language, rng)
        began = time.process_time()
        rows = listed_names(records, corpus.labels, language)[:ROWS]
        caught = Counter(errors[names[0]] for names in rows if names[0] in errors)
        hits.append(caught.total())
        print(
            f"seed {seed}: {hits[-1]} of the first {len(rows)} rows are among the {len(errors)} "
            f"corrupted of {len(records)} sentences {dict(sorted(caught.items()))}; "
            f"{time.process_time() - began:.0f} s of CPU"
        )
    print(f"mean: {mean(hits):.1f}")


if __name__ == "__main__":
    main()
