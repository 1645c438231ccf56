"""Write the confirmed sentences as tokens and tags, in the chosen scheme."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path

from app.formats.core.notices import Notice
from app.formats.core.writing import WriteContext
from app.formats.shared.sentence_blocks import sentence_blocks
from app.formats.shared.token_files import SplitFiles
from cner_model.schemes import SCHEMES
from cner_model.text import Entity, Fragment, Fragments, Language, Mention, Message, Record
from cner_model.text.records import reading_position
from cner_model.text.spans import canonical
from cner_model.text.tokens import tokenize


def write(records: Iterable[Record], folder: Path, context: WriteContext) -> None:
    with SplitFiles(folder, ".conll") as files:
        for record in records:
            lines: list[str] = []
            written = 0
            for span, entities in sentence_blocks(record, context):
                if entities is not None:
                    rows, kept = _rows_of(record, span, entities, context)
                    lines += [*rows, ""]
                    written += kept
            if not (record.wholly_confirmed or record.model_labelled):
                context.losses.warn(
                    Message("The unconfirmed text of some records was left out"),
                    record.name,
                    Message("Confirm those sentences and export again."),
                )
            if lines:
                files.stream(record).write("\n".join([*lines, ""]))
                context.wrote(record, written)
    context.caveats.append(
        Notice(Message("CoNLL holds no record names, label names or whitespace."))
    )


def _rows_of(
    record: Record, span: Fragment, entities: Iterable[Entity], context: WriteContext
) -> tuple[list[str], int]:
    """Return the lines of a sentence, and how many of its entities they hold."""
    scheme, text = SCHEMES[context.options.scheme], record.text
    forms = [(one.label, canonical(text, one.fragments)) for one in entities]
    starts, words = _tokens(text, span, context.options.language, (one for _, one in forms))
    # Tokens are cut at every entity's edges, so nothing is lost by counting in tokens.
    in_tokens = {
        Mention(label, _in_tokens(starts, fragments)): fragments
        for label, fragments in forms
        if fragments
    }
    mentions = sorted(in_tokens, key=reading_position)
    tags = scheme.write(len(words), mentions)
    lost = []
    if not (scheme.lossless or _are_flat(mentions)):
        held = set(scheme.read(tags))
        lost = [Entity(one.label, in_tokens[one]) for one in mentions if one not in held]
    if lost:
        context.lose_entities(
            Message("Entities that {scheme} tags cannot hold were left out", scheme=scheme.name),
            record,
            lost,
            Message(
                "To keep them, choose another tagging scheme, or export as brat or JSON lines."
            ),
        )
    return list(map("\t".join, zip(words, tags, strict=True))), len(mentions) - len(lost)


def _tokens(
    text: str, span: Fragment, language: Language, entities: Iterable[Fragments]
) -> tuple[Sequence[int], Sequence[str]]:
    """Return where the sentence's tokens start in the record, and their texts."""
    sentence = span.of(text)
    if language == "zh":
        characters = "".join(sentence.split())
        if sentence.startswith(characters):
            return range(span.start, span.start + len(characters)), characters
        return [at for at, one in enumerate(sentence, span.start) if not one.isspace()], characters
    cuts = {edge - span.start for fragments in entities for one in fragments for edge in one}
    tokens = tokenize(sentence, language, cuts)
    return [span.start + one.start for one in tokens], [one.of(sentence) for one in tokens]


def _in_tokens(starts: Sequence[int], fragments: Fragments) -> Fragments:
    return tuple(
        [Fragment(bisect_left(starts, start), bisect_left(starts, end)) for start, end in fragments]
    )


def _are_flat(ordered: Iterable[Mention]) -> bool:
    """Tell whether the mentions are contiguous and apart, so that every scheme holds them."""
    reach = 0
    for _, fragments in ordered:
        if len(fragments) > 1 or fragments[0].start < reach:
            return False
        reach = fragments[0].end
    return True
