"""Import a corpus, export it as brat, and import that, checking that every layer is unchanged.

python -m benchmarks.layer_round_trip CORPUS [--language zh]
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from app.formats import ReadOptions, read_corpus
from app.workflow.core.gold import gold_records
from app.workflow.core.layers import COMPARED_LAYERS
from app.workflow.core.project import Project, create_project
from app.workflow.import_export.exporting import ExportRequest, export_records
from app.workflow.import_export.importing import ImportRequest, import_files
from cner.store.labels import load_relation_types
from cner_model.text import Record
from cner_model.text.links import codes_of, relations_of


def annotations(records: Iterable[Record]) -> Iterator[tuple[str, Hashable]]:
    """Yield each annotation's layer, and a key that does not depend on ids."""
    for record in records:
        mentions = {one.id: (record.name, one.mention(record.text)) for one in record.entities}
        for entity in record.entities:
            yield "entities", mentions[entity.id]
            yield from (
                ("attributes", (mentions[entity.id], one)) for one in entity.attributes.items()
            )
        for one in relations_of(record):
            yield "relations", (one.type, mentions[one.head], mentions[one.tail])
        for entity_id, concepts in codes_of(record).items():
            yield from (("codes", (mentions[entity_id], one)) for one in concepts)


def settings(project: Project) -> tuple[object, dict[str, int]]:
    """Return the relation types, and how many records are wholly confirmed in each layer."""
    with project.read() as connection:
        types = load_relation_types(connection)
    return types, {
        layer.name: sum(one.record.wholly_confirmed for one in gold_records(project, layer=layer))
        for layer in COMPARED_LAYERS
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="zh")
    arguments = parser.parse_args()
    source = read_corpus([arguments.corpus], ReadOptions(language=arguments.language)).records
    with (
        tempfile.TemporaryDirectory() as folder,
        create_project(Path(folder, "first.cner"), [], arguments.language) as first,
        create_project(Path(folder, "second.cner"), [], arguments.language) as second,
    ):
        import_files(first, ImportRequest([arguments.corpus]))
        written = export_records(first, ExportRequest(Path(folder, "brat")))
        import_files(second, ImportRequest([written.out]))
        before = set(annotations(source))
        after = set(annotations(one.record for one in gold_records(second)))
        (types, confirmed), again = settings(first), settings(second)
    print("annotations:", dict(Counter(layer for layer, _ in before)))
    print(f"lost: {len(before - after)}, added: {len(after - before)}")
    print(f"records confirmed, of {len(source)}: {confirmed}")
    print("relation types and confirmations are the same:", (types, confirmed) == again)


if __name__ == "__main__":
    main()
