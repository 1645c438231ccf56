"""Measure the model of attributes on a corpus's assertions, with and without the default cues.

python -m benchmarks.attributes CORPUS [--language en] [--dev] [--sizes 30 300]

The options are those of benchmarks.relations. An entity without a value counts as present.
"""

import time

from benchmarks.relations import confirmed_only_in, parse_options, read_splits
from cner_model.attributes.cues import ASSERTION, DEFAULT_CUES, CueReader
from cner_model.attributes.model import AttributeModel, Choice
from cner_model.attributes.training import train_attributes
from cner_model.calibration import Outcome, expected_calibration_error
from cner_model.text.passages import by_sentence
from cner_model.text.records import in_reading_order


def score(model, records, cues, language):
    outcomes, sentences, began = [], 0, time.process_time()
    for record in records:
        for span, shown in by_sentence(record.text, language, in_reading_order(record.entities)):
            sentences += 1
            predicted = model.predict(record.text, span, shown, cues)
            for entity, choices in zip(shown, predicted, strict=True):
                if wanted := entity.attributes.get(ASSERTION):
                    value, confidence = choices.get(ASSERTION, Choice("", None))
                    outcomes.append(Outcome(confidence or 1.0, (value or "present") == wanted))
    milliseconds = 1000 * (time.process_time() - began) / sentences
    return (
        f"{sum(one.right for one in outcomes) / len(outcomes):.1%} of {len(outcomes)} right, "
        f"calibration error {expected_calibration_error(outcomes):.3f}, "
        f"{milliseconds:.1f} ms a sentence"
    )


def main():
    options = parse_options(__doc__)
    language = options.language
    train, test, labels = read_splits(options)
    for title, own in (("with cues", DEFAULT_CUES[language]), ("without cues", [])):
        cues = CueReader(own, labels, language)
        print(f"{title}, untrained: {score(AttributeModel(), test, cues, language)}")
        for size in options.sizes:
            records = confirmed_only_in(train, size, language)
            began = time.process_time()
            model = train_attributes(records, cues, language)
            seconds = time.process_time() - began
            result = score(AttributeModel.load(model.store()), test, cues, language)
            print(f"{title}, {size or 'all'} sentences, trained in {seconds:.0f} s: {result}")


if __name__ == "__main__":
    main()
