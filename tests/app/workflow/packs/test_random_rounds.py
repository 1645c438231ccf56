"""Whatever an annotator does in a pack, and whenever it travels, the project ends up the same."""

import random
import shutil
from contextlib import suppress

import pytest

from app.workflow.annotation import entities, sentences
from app.workflow.annotation.label_editing import merge_labels
from app.workflow.core.project import open_project
from app.workflow.core.undo import redo, undo
from app.workflow.maintenance.checking import check_project
from app.workflow.packs.merge import merge_packs
from app.workflow.packs.write import write_pack
from cner_model.text import CnerError
from tests.samples import add_records, person, session_of, views
from tests.teams import assign_to, working_in

TEXT = "头痛伴发热。查血常规。皮肤粗糙、苍白。"


def act(session, record, chance):
    session.hide_suggestions = True
    view, label = chance.choice(views(session, record)), chance.choice(session.labels).id
    items = chance.sample(view.annotations, min(1, len(view.annotations)))
    start = chance.randrange(len(TEXT) - 3)
    actions = (
        lambda: entities.create(session, record, label, [(start, start + 3)]),
        lambda: entities.create(
            session, record, label, [(start, start + 1), (start + 2, start + 3)]
        ),
        lambda: entities.relabel(session, items, label),
        lambda: entities.delete(session, items),
        lambda: entities.set_attribute(session, items, "Assertion", "absent"),
        lambda: [entities.reshape(session, one, [(start, start + 2)]) for one in items],
        lambda: sentences.confirm(session, [view]),
        lambda: sentences.confirm(session, views(session, record)),
        lambda: sentences.reopen(session, view),
        lambda: sentences.flag(session, view.sentence, str(start)),
        lambda: sentences.split_sentence(session, view.sentence, view.sentence.span.start + 2),
        lambda: sentences.merge_with_next(session, view.sentence),
        lambda: undo(session.project, session.annotator.id),
        lambda: redo(session.project, session.annotator.id),
    )
    with suppress(CnerError):
        chance.choice(actions)()


def work(session, record, merged):
    """As it reads once Disease has been merged into Symptom, if it has."""
    session.hide_suggestions = True
    label_ids = {"Disease": "Symptom"} if merged else {}
    return [
        (
            view.sentence.span,
            view.confirmed,
            {
                (label_ids.get(e.label, e.label), e.fragments)
                for e in (i.entity for i in view.annotations)
            },
            {item.entity.fragments for item in view.annotations if item.entity.attributes},
            sorted(flag.text for flag in view.flags),
        )
        for view in views(session, record)
    ]


@pytest.mark.parametrize("seed", range(2))
def test_merges_refreshes_and_old_copies_lose_nothing(file_project, tmp_path, seed):
    project, chance, merged = file_project, random.Random(seed), False
    (record,) = add_records(project, TEXT)
    assign_to(project, "An")
    pack, copies = write_pack(project, tmp_path / "an.cner", person(project, "An")).path, []

    for week in range(5):
        with working_in(pack) as an:
            for _ in range(7):
                act(an, record, chance)
            if week == 1 + seed % 3:
                merged = bool(merge_labels(session_of(project), "Disease", "Symptom"))
            expected = work(an, record, merged)
        copies.append(shutil.copy(pack, tmp_path / f"{week}.cner"))
        if chance.random() < 0.5:
            merge_packs(project, person(project), [chance.choice(copies)])
        if chance.random() < 0.5:
            write_pack(project, pack, None)
            with open_project(pack) as refreshed:
                assert work(session_of(refreshed), record, merged) == expected

    arrivals = chance.sample([pack, *copies[-2:]], 3)
    results, _ = merge_packs(project, person(project), arrivals)

    assert work(session_of(project, "An"), record, merged) == expected
    assert (results[-1].conflicts, check_project(project)) == ([], [])
