"""Helpers that make records with invented identifiers, and search files for them."""

import html
import random
import zipfile

from app.workflow.identifiers import marking
from app.workflow.identifiers.review import Review
from cner_model.identifiers import Identifier, Kind
from cner_model.text import Entity, Fragment, Link, Record, Section
from tests.samples import add_records, person

# No pattern finds the odd ones, so only a person's mark can get them replaced.
VALUES = {
    "欧阳𬌗峰": Kind.NAME,
    "阿依古丽·买买提": Kind.NAME,
    "Zyxw O'Quill": Kind.NAME,
    "13912345678": Kind.PHONE,
    "QX-77031-B": Kind.NUMBER,
    "quill@example.org": Kind.EMAIL,
    "桃花坞九曲巷": Kind.ADDRESS,
    "杏林济世堂": Kind.HOSPITAL,
    "2021年3月5日": Kind.DATE,
    "蓝色摩托": Kind.OTHER,
}
FINDINGS = ("头痛", "咳嗽", "皮肤…苍白")


def random_record(number, rng):
    """Return a confirmed record that has identifiers in its text and in every other field."""
    text, entities = "", []
    for at in range(rng.randint(2, 5)):
        text += (
            rng.choice(["", "据", "见"]) + rng.choice(list(VALUES)) + rng.choice(["", "，", "诉"])
        )
        spans = []
        for part in rng.choice(FINDINGS).split("…"):
            spans.append(Fragment(len(text), len(text) + len(part)))
            text += part + ("（" + rng.choice(list(VALUES)) + "）") * rng.randint(0, 1) + "伴"
        text += rng.choice(["。", "。\n"])
        one, other = rng.sample(list(VALUES), 2)
        entities.append(Entity("Finding", tuple(spans), {"Who": one}, f"问过{other}", f"T{at}"))
    name, patient, field, note, section = rng.sample(list(VALUES), 5)
    relation = Link("R1", "relation", "With", (("Arg1", "T0"), ("Arg2", "T1")), text=f"据{note}")
    return Record(
        f"{name}-{number}",
        text,
        tuple(entities),
        (Fragment(0, len(text)),),
        patient=patient,
        sections=(Section(f"{section}主诉", 0, len(text)),),
        links=(relation,),
        metadata={"备注": f"联系{field}", f"{field}的床": "7"},
    )


def marked_project(project, seed, count=6):
    """Add random records, mark each value at one place alone, and check every record."""
    rng = random.Random(seed)
    records = [random_record(number, rng) for number in range(count)]
    records.append(Record("all", "，".join(VALUES), confirmed=(Fragment(0, 1),)))
    *ids, last = add_records(project, *records)
    starts = {value: records[-1].text.index(value) for value in VALUES}
    places = [Identifier(at, at + len(value), VALUES[value]) for value, at in starts.items()]
    marking.accept(project, person(project).id, {last: places})
    for record in Review.read(project).records.values():
        if record.id != last:
            marking.check(project, person(project).id, record)
    return dict(zip(ids, records, strict=False))


def values_in(path, values=VALUES):
    """Return the values that occur in the files' names or bytes, zipped or not."""
    content = b""
    for file in filter(lambda one: one.is_file(), (path, *path.rglob("*"))):
        content += str(file.relative_to(path)).encode() + file.read_bytes()
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                content += b"".join(map(archive.read, archive.namelist()))
    spellings = ("utf-8", "utf-16-le", "unicode_escape")
    content += html.unescape(content.decode(errors="replace")).encode()
    return {value for value in values if any(value.encode(one) in content for one in spellings)}


def listed(review):
    """Return each record's identifiers by its name, with `?` after one that is only found."""
    return {
        record.name: [record.value(one) + "?" * (one not in record.marked) for one in record.all]
        for record in review.records.values()
    }
