"""Draw records that are not stored yet, one under another, on the editor's canvas."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from app.gui.canvas.column import MARGIN
from app.gui.canvas.content import DrawnSentence
from app.gui.canvas.painting import PaintState
from app.gui.canvas.selection import Selection
from app.gui.canvas.view import Canvas
from app.gui.common.captions import Captions
from app.gui.common.i18n import tr
from app.workflow.core.rows import Provenance
from app.workflow.suggestions.annotations import Annotation
from app.workflow.suggestions.imported import FILE
from cner_model.text import Fragment, Label, Language, Record, Section
from cner_model.text.links import codes_of, relations_of
from cner_model.text.sentences import split_sentences
from cner_model.text.spans import canonical, covers

_ZOOM = 0.92
_NO_SENTENCE = -1


class PreviewPage:
    """Joins several records into one text, in which each starts under a heading with its name."""

    def __init__(
        self, records: Sequence[Record], labels: Sequence[Label], language: Language
    ) -> None:
        self.text = "\n".join(record.text for record in records)
        self.spans: list[Fragment] = []
        self.sections: list[Section] = []
        self._records = records
        self._captions = Captions(labels)
        self._starts: list[int] = []
        self._drawn: dict[int, DrawnSentence] = {}
        start = 0
        for record in records:
            self._starts.append(start)
            sentences = list(split_sentences(record.text, language))
            self.spans += (Fragment(start + one.start, start + one.end) for one in sentences)
            self.sections += (
                Section(name, start + first, start + last)
                for name, first, last in (_headings(record, sentences[0]) if sentences else ())
            )
            start += len(record.text) + 1

    def sentence(self, index: int) -> DrawnSentence:
        if index not in self._drawn:
            self._drawn[index] = self._draw(self.spans[index])
        return self._drawn[index]

    def _draw(self, span: Fragment) -> DrawnSentence:
        number = bisect_right(self._starts, span.start) - 1
        record, start = self._records[number], self._starts[number]
        own = Fragment(span.start - start, span.end - start)
        suggested = record.model_labelled
        source = FILE.name if suggested else Provenance.IMPORT
        inside = [one for one in record.entities if one.start < own.end and own.start < one.end]
        codes = codes_of(record)
        drawn = (
            self._captions.drawn_entity(
                Annotation("", entity.shifted(start), source, suggested),
                self.text,
                dict.fromkeys(codes.get(entity.id, ()), suggested),
            )
            for entity in sorted(inside, key=lambda one: (one.start, -one.end))
        )
        by_id, ids = {one.id: one for one in record.entities}, {one.id for one in inside}
        relations = (
            self._captions.drawn_relation(
                one.type,
                (by_id[one.head].shifted(start), by_id[one.tail].shifted(start)),
                self.text,
                suggested=suggested,
                confidence=one.confidence,
            )
            for one in relations_of(record)
            if one.head in ids or one.tail in ids
        )
        is_confirmed = not suggested and covers(canonical(record.text, record.confirmed), own)
        return DrawnSentence(span, tuple(drawn), is_confirmed, relations=tuple(relations))


class PreviewCanvas(Canvas):
    """A canvas that can only be read and scrolled."""

    def __init__(self) -> None:
        super().__init__()
        self.set_zoom(_ZOOM)
        self.show_selection(Selection(), _NO_SENTENCE)
        self.setAccessibleName(tr("Preview"))

    def reveal_sentence(self) -> None:
        """Stay in place, because no sentence is being worked on."""

    def show_records(self, page: PreviewPage) -> None:
        self.show_page(page, keep_place=False)
        if self.column:
            self.column.place(0, MARGIN)

    def _paint_state(self) -> PaintState:
        # The editor dims all but the sentence that is being worked on. Here all are to be read.
        state = super()._paint_state()
        theme = replace(state.theme, muted=state.theme.text, window=state.theme.surface)
        return replace(state, theme=theme)


def _headings(record: Record, first_sentence: Fragment) -> list[Section]:
    """Return the record's sections, with the record's name in the first heading."""
    opening = [one for one in record.sections if one.start < first_sentence.end]
    patient = record.patient and tr("patient {id}", id=record.patient)
    title = " · ".join(filter(None, [record.name, patient, *(one.name for one in opening)]))
    later = (one for one in record.sections if one not in opening)
    return [Section(title, 0, len(record.text)), *later]
