"""Tag the sentences given on standard input. `app.workflow.jobs.tagging_process` starts it."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from app.worker.model_cache import ModelCache
from app.workflow.core.project import open_project
from app.workflow.core.rows import Values
from app.workflow.core.stored_messages import message_json
from app.workflow.files.error_log import log_failure
from app.workflow.jobs.tagging_process import BINARY_COLUMNS
from app.workflow.models.predictions import prediction_values
from app.workflow.models.registry import model_versions
from cner_model.active_learning import measure
from cner_model.text import CnerError, Passage
from db.bulk import batches
from db.tables.training import models

_SENTENCES_AT_ONCE = 200


def main() -> None:
    answers = sys.stdout
    try:
        # Standard output carries the results, so libraries must not print to it.
        with redirect_stdout(sys.stderr):
            for row in _tagged(json.load(sys.stdin)):
                in_hex = {name: row[name].hex() for name in BINARY_COLUMNS}
                print(json.dumps(row | in_hex), file=answers, flush=True)
    except CnerError as error:
        print(json.dumps({"refusal": message_json(error.message)}), flush=True)
    except BrokenPipeError:
        pass
    except Exception as error:
        log_failure(error)


def _tagged(request: dict[str, Any]) -> Iterator[Values]:
    with open_project(request["project"]) as project:
        with project.read() as connection:
            (version,) = model_versions(connection, models.c.id == request["model"])
        tagger = ModelCache(project).tagger(version).fast()
    for some in batches(request["passages"], _SENTENCES_AT_ONCE):
        predicted = tagger.tag([Passage(text, (), section) for _, text, section in some])
        for (key, text, _), prediction in zip(some, predicted, strict=True):
            yield prediction_values(
                key, 0, version.id, prediction, measure(text, prediction).to_bytes()
            )


if __name__ == "__main__":
    main()
