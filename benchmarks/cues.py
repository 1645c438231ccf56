"""Measure how often the default cues propose the same assertion as the corpus's annotators.

python -m benchmarks.cues CORPUS/test [--errors]
"""

import argparse
from collections import Counter
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from cner_model.attributes.cues import DEFAULT_CUES, CueReader
from cner_model.text.sentences import split_sentences


def assertions(corpus, language):
    """Yield each entity that has an assertion, with its record and the proposed value.

    The corpus's own entities are used. An entity without a proposal counts as present.
    """
    reader = CueReader(DEFAULT_CUES[language], corpus.labels, language)
    for record in corpus.records:
        for span in split_sentences(record.text, language):
            shown = [one for one in record.entities if span.start <= one.start < span.end]
            for entity, values in zip(shown, reader.propose(record.text, span, shown), strict=True):
                if "Assertion" in entity.attributes:
                    yield record, entity, values.get("Assertion", "present")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--errors", action="store_true", help="print each one in its context")
    options = parser.parse_args()
    corpus = read_corpus([options.corpus], ReadOptions(options.language))
    counts = Counter()
    for record, entity, proposed in assertions(corpus, options.language):
        wanted, text = entity.attributes["Assertion"], record.text
        counts[wanted, proposed] += 1
        if options.errors and wanted != proposed:
            before, after = text[: entity.start][-30:], text[entity.end :][:15]
            print(f"{wanted} as {proposed}: {before}[{entity.surface(text)}]{after}")
    right = sum(count for (wanted, proposed), count in counts.items() if wanted == proposed)
    print(f"{right} of {counts.total()} right: {right / counts.total():.1%}")
    for (wanted, proposed), count in sorted(counts.items()):
        print(f"  {wanted} as {proposed}: {count}")


if __name__ == "__main__":
    main()
