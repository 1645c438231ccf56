"""Prefix progress messages with the name of the run that they belong to."""

from cner_model.text import Message, Progress


def with_title(progress: Progress, *names: object) -> Progress:
    """Wrap a progress callback so that each stage is prefixed with these names."""
    title = ", ".join(map(str, names))
    return lambda stage, done, total: progress(
        Message("{title}: {stage}", title=title, stage=stage), done, total
    )
