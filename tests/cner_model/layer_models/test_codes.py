from dataclasses import replace
from itertools import product

import pytest

from cner_model.classifier import two_stages
from cner_model.codes.model import CodeModel
from cner_model.codes.terminology import Concept, Terminology
from cner_model.codes.training import train_codes
from cner_model.text import Entity, Fragment, Record

ORGANS = "胃肝肺肾脾肠胆胰脑骨"
ROWS = [
    *((f"C{n}", f"{organ}恶性肿瘤") for n, organ in enumerate(ORGANS)),
    *((f"K{n}", f"{organ}炎") for n, organ in enumerate(ORGANS)),
    ("I10", "高血压"),
    ("I10", "原发性高血压"),
    ("I15.9", "继发性高血压"),
    ("I25.1", "冠状动脉粥样硬化性心脏病"),
    ("G70.0", "重症肌无力"),
    ("E11", "2型糖尿病"),
    ("J18", "Pneumonia, unspecified"),
]
ICD = Terminology("ICD", ROWS, ["Disease"])


def coded(term, *codes, label="Disease"):
    whole = (Fragment(0, len(term)),)
    concepts = (ICD.get(code) or Concept(code, term) for code in codes)
    links = tuple(one.as_link(f"N{n}", "T1") for n, one in enumerate(concepts))
    return Record("", term, (Entity(label, whole, id="T1"),), whole, links=links)


def proposed(model, term, label="Disease", terminologies=(ICD,)):
    return {one.concept.code for one in model.rank(term, label, terminologies) if one.is_proposed}


def trained(records):
    return CodeModel.load(train_codes(records, [ICD]).store())


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        ("高血压", ["I10", "I15.9"]),
        ("gxy", ["I10", "I15.9"]),
        ("G'X'Y", ["I10", "I15.9"]),
        ("zzjwl", ["G70.0"]),
        ("2xtnb", ["E11"]),
        ("ｉ１", ["I10", "I15.9"]),
        ("I251", ["I25.1"]),
        ("冠心病", ["I25.1"]),
        ("高血压 继发", ["I15.9"]),
        ("unspec PNEUM", ["J18"]),
        *((query, []) for query in ("", " ", "[", "\\", ".*", "^头")),
    ],
)
def test_a_terminology_is_searched_by_name_code_or_initials(query, codes):
    assert [one.bare_code for one in ICD.search(query)] == codes


def test_without_training_the_names_decide():
    model = CodeModel()
    assert proposed(model, "２型糖尿病") == {"ICD:E11"}
    assert proposed(model, "高血压") == {"ICD:I10"}
    assert model.rank("pneumonias", "Disease", [ICD])[0].concept.code == "ICD:J18"
    assert len(model.rank("恶性肿瘤", "Disease", [ICD], limit=3)) == 3
    assert not model.rank("高血压", "Drug", [ICD])
    for term in ("", "？", "𬌗", "头" * 500):
        assert not proposed(model, term)
    assert not model.rank("高血压", "Disease", [Terminology("Empty", [])])


def test_a_term_that_was_coded_once_gets_those_codes_while_they_exist():
    unconfirmed = replace(coded("肺炎", "ICD:I10"), confirmed=())
    other = coded("阿司匹林", "ATC:B01", label="Drug")
    model = trained([coded("HTN+DM", "ICD:I10", "ICD:E11"), coded("胃炎"), unconfirmed, other])
    assert proposed(model, "htn+dm") == {"ICD:I10", "ICD:E11"}
    assert proposed(model, "胃炎") == set()
    assert proposed(model, "肺炎") == {"ICD:K2"}
    assert proposed(model, "阿司匹林", "Drug") == {"ATC:B01"}
    assert proposed(model, "阿司匹林") == set()
    newer = Terminology("ICD", [("I10", "高血压")], ["Disease"])
    assert proposed(model, "HTN+DM", terminologies=[newer]) == {"ICD:I10"}


@pytest.mark.parametrize("with_network", [False, True])
def test_wordings_and_several_codes_carry_over_to_new_terms(with_network, monkeypatch):
    monkeypatch.setattr(two_stages, "FEWEST_FOR_NETWORK", 1 if with_network else 1000)
    endings = {"癌": [], "癌术后": [], "癌伴高血压": ["ICD:I10"]}
    records = [
        coded(organ + ending, f"ICD:C{n}", *endings[ending])
        for (n, organ), ending in product(enumerate(ORGANS[:8]), endings)
    ]
    model = trained(
        records + [coded(f"慢性{one}炎", f"ICD:K{n}") for n, one in enumerate(ORGANS[:8])]
    )
    assert (model.trained[1].network is not None) == with_network
    assert CodeModel().rank("脑癌", "Disease", [ICD])[0].concept.name == "脑炎"
    assert model.rank("脑癌", "Disease", [ICD])[0].concept.name == "脑恶性肿瘤"
    assert proposed(model, "胃癌术后伴高血压") == {"ICD:C0", "ICD:I10"}
