"""A check's counts and estimates, and the statement of them for a paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from app.workflow.study.assertions import Status
from app.workflow.study.checks.estimates import Estimate, Tally, precision, sensitivity
from app.workflow.study.checks.stored import Check, Stratum
from cner_model.text import Message

STRATUM_NAMES = {
    Stratum.PRESENT: Message("present"),
    Stratum.MENTIONED: Message("absent or possible"),
    Stratum.WITH_WORD: Message("empty, with a keyword in the notes"),
    Stratum.WITHOUT_WORD: Message("empty, with no keyword in the notes"),
}


@dataclass(frozen=True, slots=True)
class Result:
    tallies: dict[Stratum, Tally]
    precision: Estimate | None
    sensitivity: Estimate | None
    keyword_sensitivity: Estimate | None
    """Among the patients who have a mention or a keyword."""

    @classmethod
    def of(cls, tallies: dict[Stratum, Tally]) -> "Result":
        present, *others = (tallies[stratum] for stratum in Stratum)
        overall, by_keyword = sensitivity(present, others), sensitivity(present, others[:-1])
        return cls(tallies, precision(present), overall, by_keyword)


def result_of(check: Check) -> Result:
    def tally(stratum: Stratum) -> Tally:
        answers = [cell.answer for cell in check.answered if cell.stratum == stratum]
        return Tally(check.sizes[stratum], len(answers), answers.count(Status.PRESENT))

    return Result.of({stratum: tally(stratum) for stratum in Stratum})


def described(estimate: Estimate | None) -> Message:
    if estimate is None:
        return Message("not estimable")
    value, low, high, is_census = estimate
    if is_census:
        return Message("{value:.1%} (a full count, with no sampling error)", value=value)
    return Message("{value:.1%} (95% CI {low:.1%} to {high:.1%})", value=value, low=low, high=high)


def state_of(check: Check) -> Message:
    """Return how far the check has got, or its estimates once it is finished."""
    if not check.is_revealed:
        done = len(check.answered)
        return Message("Answered and saved: {n:,} of {all:,}", n=done, all=len(check.cells))
    result = result_of(check)
    values = (f"{one.value:.1%}" if one else "?" for one in (result.precision, result.sensitivity))
    return Message(
        "Precision {precision}, sensitivity {sensitivity}",
        precision=next(values),
        sensitivity=next(values),
    )


def cautions(check: Check) -> Iterator[Message]:
    """Yield what a reader of the figures must also know."""
    if trained := sum(cell.in_training for cell in check.answered):
        yield Message(
            "The model's training data included notes of {n:,} of the reviewed patients, so its "
            "accuracy on new patients may be lower.",
            n=trained,
        )
    if check.reading is None:
        yield Message("Where people had labelled the notes, the table used their labels.")
    if missing := len(check.cells) - len(check.answered):
        yield Message(
            "The notes were no longer available for {n:,} more of the sampled patients.", n=missing
        )
    if revised := sum(cell.is_revised for cell in check.cells):
        yield Message(
            "The reviewer changed {n:,} of the answers after seeing the result.", n=revised
        )


def statement(check: Check, result: Result) -> Message:
    """Return the method, the counts and the estimates, as a paper would give them."""
    counts = (
        Message(
            "{true:,} of {checked:,} drawn from the {size:,} whose value was “{stratum}”",
            stratum=STRATUM_NAMES[stratum],
            **tally._asdict(),
        )
        for stratum, tally in result.tallies.items()
        if tally.size
    )
    checked, patients = len(check.answered), sum(check.sizes.values())
    sample = Message(
        "a stratified random sample of {n:,} of the {patients:,} patients",
        n=checked,
        patients=patients,
    )
    main = Message(
        "To validate “{column}”, a reviewer who was not shown the extracted values read all the "
        "notes, with keywords highlighted, of {sample}. The reviewer found it present in {counts}. "
        "Precision (positive predictive value) was {precision}, and sensitivity, weighted by the "
        "sizes of the strata, was {sensitivity}.",
        column=check.heading,
        sample=sample if checked < patients else Message("all {n:,} patients", n=patients),
        counts=reduce(lambda one, other: Message("{one}; {other}", one=one, other=other), counts),
        precision=described(result.precision),
        sensitivity=described(result.sensitivity),
    )
    method = Message(
        "The intervals refer to this cohort. They come from the exact (hypergeometric) confidence "
        "distribution of each stratum, and for sensitivity these were melded."
    )
    further = [*([method] if checked < patients else []), *cautions(check)]
    return reduce(lambda text, more: Message("{text} {more}", text=text, more=more), further, main)
