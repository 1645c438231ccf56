"""What the database counts must be what reading every record's gold gives."""

import random
from collections import Counter
from dataclasses import replace

from sqlalchemy import select

from app.workflow.core.annotator_versions import EARLIER_LABELS
from app.workflow.core.bulk_insert import BulkInserter
from app.workflow.core.people import ADJUDICATION, Role, add_annotator, ensure_annotator
from app.workflow.reports.dashboard_data import read_corpus_figures
from app.workflow.review.gold_scan import scan_gold
from cner_model.text import Entity, Fragment, Record
from cner_model.text.links import Concept, Relation
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import share_a_character
from db.tables.corpus import sentences
from tests.lead_samples import labelling_of

TEXT = f"头痛 CT发热。腹部{'很' * 60} 痛；皮肤苍白。\n无咳嗽。"
SENTENCES = split_sentences(TEXT, "zh")
USUAL = [[(0, 2)], [(3, 5)], [(3, 7)], [(0, 2), (5, 7)], [(0, 2), (3, 5)], [(73, 77)], [(80, 82)]]
ODD = [[(0, 3)], [(8, 70), (71, 72)], [(8, 10), (71, 72)], [(5, 10)], [(73, 75), (80, 82)]]


def version(chance, record):
    """Return the record with random labels, which may repeat, cross sentences or be unconfirmed."""
    spans = chance.sample(USUAL, 3) + chance.sample(ODD + USUAL, chance.random() < 0.5)
    entities = [
        replace(
            Entity.at(chance.choice(["Symptom"] * 5 + ["Test"]), *one),
            id=f"T{number}",
            attributes=chance.choice([{}, {}, {"Assertion": "absent"}, {"Assertion": ""}]),
        )
        for number, one in enumerate(spans)
    ]
    relation = Relation("Site", "T0", "T1").as_link("R")
    links = [
        chance.choice([relation, replace(relation, arguments=(("Arg2", "T0"), ("Arg1", "T1")))]),
        Concept("ICD:R51", "头痛").as_link("N", "T2"),
    ]
    confirmed = chance.choice([[Fragment(0, len(TEXT))], sorted(chance.sample(SENTENCES, 2))])
    return replace(
        record,
        entities=tuple(entities),
        confirmed=tuple(confirmed) * (chance.random() < 0.9),
        links=tuple(chance.sample(links, chance.randrange(3))),
    )


def fill(project, count, seed=0):
    chance = random.Random(seed)
    with project.write() as connection:
        owners = [ensure_annotator(connection, name) for name in ("Wang", "Li", "Zhao")]
        owners += [ensure_annotator(connection, "example", Role.MODEL), ADJUDICATION]
        owners += [add_annotator(connection, EARLIER_LABELS)]
        inserters = [BulkInserter(connection, "zh", one.id) for one in owners]
        for number in range(count):
            bare = Record(f"r{number}", TEXT, split=chance.choice(["train", "dev"]))
            record_id = inserters[0].add(bare)
            inserters[0].flush()
            own = select(sentences).where(sentences.c.record_id == record_id)
            rows, labelled = connection.execute(own).mappings().all(), version(chance, bare)
            for inserter in chance.sample(inserters, chance.choice([1, 1, 1, 2, 3])):
                labelled = chance.choice([labelled, version(chance, bare)])
                inserter.attach(record_id, labelled, rows)
        for inserter in inserters:
            inserter.finish()


def test_the_counts_are_those_of_the_gold_sentences(project):
    fill(project, 80)
    labelling, scan = labelling_of(project), scan_gold(project)
    corpus = read_corpus_figures(project, labelling)
    assert min(len(labelling.survey.plain), len(labelling.survey.rest.disputed)) > 5
    gold = [(sentence, one) for sentence in scan.sentences for one in sentence.entities]
    gapped = Counter(sentence.split for sentence, one in gold if len(one.fragments) > 1)
    assert (labelling.stats.entities, labelling.stats.discontiguous) == (len(gold), gapped.total())
    assert labelling.stats.states.total() == 80 * len(SENTENCES)
    assert corpus.entities.discontiguous == gapped
    for label, figures in corpus.entities.labels.items():
        own = [(sentence, one) for sentence, one in gold if one.label == label]
        assert figures.by_split == Counter(sentence.split for sentence, _ in own)
        assert figures.terms == Counter(one.surface(sentence.text) for sentence, one in own)
        assert figures.values == Counter(pair for _, one in own for pair in one.attributes.items())
        assert figures.overlapping == sum(
            sum(share_a_character(one.fragments, other.fragments) for other in where.entities) > 1
            for where, one in own
        )
    assert (corpus.layer_stats.relations, corpus.layer_stats.codes) == (scan.relations, scan.codes)
