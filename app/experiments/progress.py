"""Progress that says which of many runs it is about."""

from cner_model.text import Message, Progress


def with_title(progress: Progress, *names: object) -> Progress:
    title = ", ".join(map(str, names))
    return lambda stage, done, total: progress(
        Message("{title}: {stage}", title=title, stage=stage), done, total
    )
