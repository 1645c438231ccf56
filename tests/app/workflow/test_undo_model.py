"""Random operations, undo, redo and reopening agree with a model that just keeps snapshots."""

import itertools
import shutil
from dataclasses import dataclass, replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from app.workflow.annotation import entities, sentences
from app.workflow.core.gold import gold_records
from app.workflow.core.project import open_project
from app.workflow.core.undo import can_redo, can_undo, redo, undo
from cner_model.text import Fragment
from tests.samples import add_records, session_of, views

TEXT = "皮肤粗糙。𠮷某发热；咳嗽。"
labels = st.sampled_from(["Symptom", "Disease"])
offsets = st.integers(0, len(TEXT) - 1)
selections = st.frozensets(offsets, min_size=1, max_size=4)


@dataclass(frozen=True)
class State:
    """Entities map a label and a set of offsets to an assertion."""

    entities: dict
    confirmed: frozenset = frozenset()
    cuts: frozenset = frozenset({0, 5, 10, len(TEXT)})

    def sentence_at(self, offset):
        return next(
            range(*pair) for pair in itertools.pairwise(sorted(self.cuts)) if offset < pair[1]
        )

    def is_confirmed(self, offset):
        return self.confirmed.issuperset(self.sentence_at(offset))

    def moved(self, old, new):
        rest = {key: value for key, value in self.entities.items() if key != old}
        return replace(self, entities={new: self.entities[old]} | rest if new else rest)


def as_spans(selection):
    return [(offset, offset + 1) for offset in selection]


def key_of(entity):
    return entity.label, frozenset(i for start, end in entity.fragments for i in range(start, end))


class Annotating(RuleBasedStateMachine):
    def __init__(self, path):
        super().__init__()
        self.path, self.project = path, open_project(path)
        (self.record,) = add_records(self.project, TEXT)
        self.start_session()
        self.history, self.undone = [State({})], []

    def start_session(self):
        self.session = session_of(self.project)
        self.session.hide_suggestions = True
        self.me = self.session.annotator.id

    def teardown(self):
        self.project.close()

    @property
    def state(self):
        return self.history[-1]

    def expect(self, state):
        if state != self.state:
            self.history.append(state)
            self.undone.clear()

    def view_at(self, offset):
        return self.session.views(self.record, Fragment(offset, offset + 1))[0]

    def some(self, index):
        items = [
            annotation
            for view in views(self.session, self.record)
            for annotation in view.annotations
        ]
        chosen = [items[index % len(items)]] if items else []
        return [(item, key_of(item.entity)) for item in chosen]

    @rule(label=labels, selection=selections)
    def create(self, label, selection):
        entities.create(self.session, self.record, label, as_spans(selection))
        self.expect(replace(self.state, entities={(label, selection): None} | self.state.entities))

    @rule(index=offsets)
    def delete(self, index):
        for item, key in self.some(index):
            entities.delete(self.session, [item])
            self.expect(self.state.moved(key, None))

    @rule(index=offsets, label=labels)
    def relabel(self, index, label):
        for item, key in self.some(index):
            entities.relabel(self.session, [item], label)
            self.expect(self.state.moved(key, (label, key[1])))

    @rule(index=offsets, selection=selections)
    def reshape(self, index, selection):
        for item, key in self.some(index):
            entities.reshape(self.session, item, as_spans(selection))
            self.expect(self.state.moved(key, (key[0], selection)))

    @rule(index=offsets, value=st.sampled_from(["present", "absent"]))
    def set_attribute(self, index, value):
        for item, key in self.some(index):
            entities.set_attribute(self.session, [item], "Assertion", value)
            self.expect(replace(self.state, entities=self.state.entities | {key: value}))

    @rule(offset=offsets)
    def confirm_or_reopen(self, offset):
        state, sentence = self.state, frozenset(self.state.sentence_at(offset))
        if state.is_confirmed(offset):
            sentences.reopen(self.session, self.view_at(offset))
            self.expect(replace(state, confirmed=state.confirmed - sentence))
        else:
            sentences.confirm(self.session, [self.view_at(offset)])
            self.expect(replace(state, confirmed=state.confirmed | sentence))

    @rule(offset=offsets)
    def split_sentence(self, offset):
        sentences.split_sentence(self.session, self.view_at(offset).sentence, offset)
        self.expect(replace(self.state, cuts=self.state.cuts | {offset}))

    @rule(offset=offsets)
    def merge_sentences(self, offset):
        sentences.merge_with_next(self.session, self.view_at(offset).sentence)
        cuts = self.state.cuts - {self.state.sentence_at(offset).stop} | {len(TEXT)}
        self.expect(replace(self.state, cuts=cuts))

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            if undo(self.project, self.me):
                self.undone.append(self.history.pop())

    @rule(times=st.integers(1, 3))
    def redo(self, times):
        for _ in range(times):
            if redo(self.project, self.me):
                self.history.append(self.undone.pop())

    @rule()
    def close_and_open(self):
        self.project.close()
        self.project = open_project(self.path)
        self.start_session()

    @invariant()
    def the_project_agrees_with_the_model(self):
        (gold,) = gold_records(self.project, drafts=True)
        stored = {key_of(one): one.attributes.get("Assertion") for one in gold.record.entities}
        assert (stored, len(gold.record.entities)) == (self.state.entities, len(stored))
        assert [
            (*view.sentence.span, view.confirmed) for view in views(self.session, self.record)
        ] == [
            (start, end, self.state.is_confirmed(start))
            for start, end in itertools.pairwise(sorted(self.state.cuts))
        ]
        with self.project.read() as connection:
            assert can_undo(connection, self.me) == (len(self.history) > 1)
            assert can_redo(connection, self.me) == bool(self.undone)


def test_operations_agree_with_an_in_memory_model(empty_project, tmp_path):
    copies = (shutil.copy(empty_project, tmp_path / f"{n}.cner") for n in itertools.count())
    run_state_machine_as_test(
        lambda: Annotating(next(copies)), settings=settings(max_examples=10, stateful_step_count=40)
    )
