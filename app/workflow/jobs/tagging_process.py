"""Tag some sentences in a child process and wait for the result.

Models are loaded only in separate processes, so that the window never imports torch.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress

from app.workflow.core.rows import Values
from app.workflow.core.stored_messages import message_from
from cner.store.location import Location
from cner_model.text import CnerError, Message, Passage, Progress

BINARY_COLUMNS = ("doubt", "entropy")
"""The columns of `predictions` that are sent between the processes in hexadecimal."""


def tag_in_process(
    location: Location, model_id: str, passages: Mapping[int, Passage], progress: Progress
) -> Iterator[Values]:
    """Yield a row of `predictions` for each text key. The project is only read."""
    request = {
        "project": location.with_password(),
        "model": model_id,
        "passages": [[key, one.text, one.section] for key, one in passages.items()],
    }
    done = 0
    progress(Message("Loading the model"), 0, 0)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "app.worker.tagging"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as process:
        assert process.stdin
        assert process.stdout
        try:
            # A process that has died is reported below.
            with suppress(OSError), process.stdin:
                process.stdin.write(json.dumps(request).encode())
            for answer in (json.loads(line) for line in process.stdout if line.endswith(b"\n")):
                if "refusal" in answer:
                    raise CnerError(message_from(answer["refusal"]))
                done += 1
                progress(Message("Updating suggestions"), done, len(passages))
                yield answer | {name: bytes.fromhex(answer[name]) for name in BINARY_COLUMNS}
        finally:
            process.kill()
    if done < len(passages):
        raise CnerError("The model stopped unexpectedly. Close other programs, and try again.")
