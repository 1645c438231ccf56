"""Read the corpora of an experiment, and run a model on the test corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from cner_model.tagger import Tagger
from cner_model.text import CnerError, Entity, Language, Passage, Progress, Record
from cner_model.text.passages import confirmed_passages
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import canonical, covers


@dataclass(frozen=True, slots=True)
class Corpora:
    """The training, test and unlabelled records of an experiment."""

    language: Language
    train: Sequence[Record]
    test: Sequence[Record]
    unlabelled: Sequence[Record] = ()

    def passages(self) -> list[Passage]:
        """Return the confirmed training sentences, except those of records marked as dev."""
        return [
            passage
            for record in self.train
            if record.split != "dev"
            for passage in confirmed_passages(record, self.language)
        ]

    def pretraining_text(self) -> list[str]:
        """Return the sentences of the training records and the unlabelled ones."""
        return self._sentences(self.train) + self.unlabelled_text()

    def unlabelled_text(self) -> list[str]:
        return self._sentences(self.unlabelled)

    def _sentences(self, records: Sequence[Record]) -> list[str]:
        return [
            span.of(record.text)
            for record in records
            for span in split_sentences(record.text, self.language)
        ]

    def gold_and_predicted(
        self, tagger: Tagger
    ) -> Iterator[tuple[str, list[Entity], list[Entity]]]:
        """Yield each test text with its gold and predicted entities, in confirmed ranges only."""
        for gold, predicted in zip(self.test, tagger.label_records(self.test), strict=True):
            confirmed = canonical(gold.text, gold.confirmed)
            wanted, found = (
                [
                    entity
                    for entity in record.entities
                    if all(covers(confirmed, part) for part in entity.mention(gold.text).fragments)
                ]
                for record in (gold, predicted)
            )
            yield gold.text, wanted, found


def read_corpora(
    train: Path, test: Path, unlabelled: Sequence[Path], options: ReadOptions, progress: Progress
) -> Corpora:
    """Read the corpora, and check that both the training and test records have entities.

    A corpus that marks its own test records, as `icrc` does, can be both `train` and `test`.
    """
    options = replace(options, empty_ann="confirmed")
    training = read_corpus([train], options, progress)
    testing = read_corpus([test], replace(options, known_labels=training.labels), progress).records
    text_only = ReadOptions(options.language, text_only=True)
    corpora = Corpora(
        options.language,
        [record for record in training.records if record.split != "test"],
        [record for record in testing if record.split == "test"] or testing,
        read_corpus(unlabelled, text_only, progress).records if unlabelled else (),
    )
    for path, records in ((train, corpora.train), (test, corpora.test)):
        if not any(record.confirmed and record.entities for record in records):
            raise CnerError(
                "{path} holds no confirmed entities that this experiment can use. "
                "Give a labelled corpus.",
                path=path,
            )
    return corpora
