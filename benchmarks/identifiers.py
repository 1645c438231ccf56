"""Measure the identifier finder.

python -m benchmarks.identifiers planted CCKS/test           Chinese, with nothing labelled
python -m benchmarks.identifiers planted CCKS/train --tuning the same for tuning, with the errors
python -m benchmarks.identifiers learnt CORPUS/train CORPUS/test [--language es]
python -m benchmarks.identifiers learnt CORPUS/train --tuning  on every fifth training record
python -m benchmarks.identifiers presidio CORPUS/test --python OTHER/bin/python
python -m benchmarks.identifiers speed CCKS/unlabelled.jsonl
"""

import argparse
import json
import re
import subprocess
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import process_time

from app.formats import read_corpus
from benchmarks import planted_values as values
from benchmarks.planted_wordings import REPORTING, TUNING
from cner_model.identifiers import Identifier, Source, find_identifiers, kind_of_label
from cner_model.identifiers.model import Example
from cner_model.identifiers.training import train

WORDINGS_PER_RECORD = 4


def planted(text, wordings, random):
    """Return the text with wordings put between its sentences, and each value's range and slot."""
    surname, given = values.han_name(random)
    # A given name alone can be found only if the full name occurs too.
    chosen = random.sample(wordings, WORDINGS_PER_RECORD)
    if any("{given}" in one for one in chosen):
        while len(given) < 2:
            surname, given = values.han_name(random)
        chosen.append(wordings[0])
    pieces = re.split("(?<=。)", text)
    for wording in chosen:
        pieces.insert(random.randrange(len(pieces) + 1), wording + "\n" * (wording[-1] != "。"))
    result, spans = "", []
    for piece in pieces:
        for number, part in enumerate(re.split(r"\{([a-z_]+)\}", piece)):
            if number % 2:
                own = {"patient": surname + given, "given": given}
                value = own.get(part) or getattr(values, part)(random)
                value, title = value if part == "titled" else (value, "")
                spans.append((len(result), len(result) + len(value), part))
                result += value + title
            else:
                result += part
    return result, spans


def plant_all(records, wordings):
    random = Random(0)
    wordings = [line.replace("\\n", "\n").replace("\\t", "\t") for line in wordings.split("\n")]
    return [planted(record.text, list(filter(None, wordings)), random) for record in records]


def scan(texts, language, model=None):
    sources = [Source(text, str(number)) for number, text in enumerate(texts)]
    batches = (sources[at : at + 200] for at in range(0, len(sources), 200))
    return [found for batch in batches for found in find_identifiers(batch, language, (), model)]


def show(what, text, start, end):
    print(
        f"  {what}: {text[:start][-12:]}〖{text[start:end]}〗{text[end:][:10]}".replace("\n", "⏎")
    )


def report_recall(title, texts, wanted, found, show_misses=False):
    """Print the share of identifiers of which every letter and digit is inside a finding."""
    total, whole = Counter(), Counter()
    for text, spans, identifiers in zip(texts, wanted, found, strict=True):
        covered = {at for one in identifiers for at in range(one[0], one[1])}
        for start, end, kind in spans:
            is_whole = all(at in covered for at in range(start, end) if text[at].isalnum())
            total[kind] += 1
            whole[kind] += is_whole
            if show_misses and not is_whole:
                show(f"missed {kind}", text, start, end)
    share = whole.total() / total.total()
    print(f"{title}: {whole.total()} of {total.total()} wholly found, {share:.2%}")
    print("  " + ", ".join(f"{kind} {whole[kind]}/{total[kind]}" for kind in sorted(total)))
    if "other" in total:
        rest = [kind for kind in total if kind not in ("age", "other")]
        share = sum(whole[kind] for kind in rest) / sum(total[kind] for kind in rest)
        print(f"  without the kinds age and other: {share:.2%}")


def measure_planted(records, is_tuning):
    texts, wanted = zip(*plant_all(records, TUNING if is_tuning else REPORTING), strict=True)
    report_recall("Planted", texts, wanted, scan(texts, "zh"), is_tuning)
    found = scan([record.text for record in records], "zh")
    touched = 0
    for record, identifiers in zip(records, found, strict=True):
        for entity in record.entities:
            hits = [one for one in identifiers if one.start < entity.end and entity.start < one.end]
            touched += bool(hits)
            if is_tuning and hits:
                show(f"touched by {hits[0].kind}", record.text, *hits[0][:2])
    total = sum(len(record.entities) for record in records)
    print(f"Clinical entities touched: {touched} of {total}, {touched / total:.2%}")
    kinds = Counter(str(one.kind) for identifiers in found for one in identifiers)
    print(f"Found in the {len(records)} records as they are: {dict(kinds)}")


def marked(record):
    return [Identifier(one.start, one.end, kind_of_label(one.label)) for one in record.entities]


def measure_learnt(training, test, language, show_errors):
    texts, wanted = [record.text for record in test], list(map(marked, test))
    report_recall("Nothing labelled", texts, wanted, scan(texts, language))
    began = process_time()
    model = train([Example(record.text, marked(record)) for record in training], language)
    print(f"Trained on {len(training)} records in {process_time() - began:.0f} CPU seconds")
    found = scan(texts, language, model)
    report_recall("Trained", texts, wanted, found, show_errors)
    right = 0
    for text, one, other in zip(texts, wanted, found, strict=True):
        right += len(set(one) & set(other))
        for wrong in set(other) - set(one) if show_errors else ():
            show(f"wrong {wrong.kind}", text, *wrong[:2])
    made, total = sum(map(len, found)), sum(map(len, wanted))
    print(
        f"Strict: P {right / made:.2%}, R {right / total:.2%}, F1 {2 * right / (made + total):.2%}"
    )


def measure_presidio(records, python):
    texts = [record.text for record in records]
    command = [python, Path(__file__).with_name("identifiers_presidio.py")]
    output = subprocess.check_output(command, input=json.dumps(texts), text=True)
    report_recall("Presidio", texts, list(map(marked, records)), json.loads(output))


def measure_speed(records):
    texts, wanted = zip(*plant_all(islice(cycle(records), 10_000), REPORTING), strict=True)
    began = process_time()
    found = scan(texts, "zh")
    size = f"{len(texts)} records, {sum(map(len, texts))} characters"
    print(f"{size}, {sum(map(len, wanted))} planted: {process_time() - began:.1f} CPU seconds")
    model = train([Example(*pair) for pair in zip(texts[:200], found, strict=False)], "zh")
    began = process_time()
    scan(texts, "zh", model)
    print(f"With a model too: {process_time() - began:.1f} CPU seconds")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["planted", "learnt", "presidio", "speed"])
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--language", default="es")
    parser.add_argument("--python", help="the Python of an environment that has Presidio")
    options = parser.parse_args()
    records, *others = (read_corpus([path]).records for path in options.corpora)
    if options.measure == "planted":
        measure_planted(records, options.tuning)
    elif options.measure == "speed":
        measure_speed(records)
    elif options.measure == "presidio":
        measure_presidio(records, options.python)
    elif options.tuning:
        training = [record for number, record in enumerate(records) if number % 5]
        measure_learnt(training, records[::5], options.language, True)
    else:
        measure_learnt(records, others[0], options.language, False)


if __name__ == "__main__":
    main()
