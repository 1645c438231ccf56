"""What the annotator has in hand: characters, kept and pinned fragments, and marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.gui.canvas.content import DrawnEntity
from cner_model.text import Fragment, Fragments, Mention
from cner_model.text.spans import merged, share_a_character


@dataclass(frozen=True, slots=True)
class Selection:
    caret: int = 0
    anchor: int = 0
    """The end of the running selection that stays put."""
    kept: Fragments = ()
    """Fragments that were chosen before the running one."""
    pinned: Fragments = ()
    """Fragments that outlast the making of an entity."""
    taken: tuple[Mention, ...] = ()
    """The marks that lent their fragments whole."""
    picked: Mention | None = None
    """The mark that commands act on."""
    just_made: bool = False
    """The picked mark is in hand only because it was edited last."""

    @classmethod
    def at(cls, offset: int) -> "Selection":
        return cls(offset, offset)

    @property
    def running(self) -> Fragment:
        return Fragment(min(self.anchor, self.caret), max(self.anchor, self.caret))

    @property
    def loose(self) -> Fragments:
        """The selected characters, pinned ones aside."""
        return merged((*self.kept, self.running))

    @property
    def fragments(self) -> Fragments:
        """What a label key would make an entity of."""
        return merged((*self.pinned, *self.loose))

    def moved(self, offset: int, *, extend: bool = False) -> "Selection":
        return replace(self, caret=offset, anchor=self.anchor if extend else offset)

    def restarted(self, offset: int) -> "Selection":
        """Nothing in hand but the pin."""
        return Selection(offset, offset, pinned=self.pinned)

    def keeping(self) -> "Selection":
        """The running selection becomes a fragment, so that another can follow."""
        return replace(self, kept=self.loose, anchor=self.caret)

    def picking(self, mention: Mention, *, just_made: bool = False) -> "Selection":
        return replace(self.restarted(self.caret), picked=mention, just_made=just_made)

    def taking(self, mention: Mention, part: Fragment | None = None) -> "Selection":
        """Add a mark's fragments, or just one of them. A mark in hand comes along."""
        held = [self.picked] if self.picked and not self.just_made else []
        is_whole = part is None or (part,) == mention.fragments
        taken = tuple(dict.fromkeys([*self.taken, *held, *([mention] if is_whole else [])]))
        lent = [fragment for one in taken for fragment in one.fragments]
        kept = merged([*self.loose, *lent, *([part] if part else [])])
        return replace(self.restarted(self.caret), kept=kept, taken=taken)

    def pinning(self) -> "Selection":
        """Pin the selected characters, or else the first fragment in hand, or else unpin."""
        head = self.picked.fragments[:1] if self.picked and not self.pinned else ()
        return Selection(self.caret, self.caret, pinned=self.loose or head)

    def dropped(self) -> "Selection":
        """One step back: first whatever is loose or picked, then the pin."""
        if self.loose or (self.picked and not self.just_made):
            return self.restarted(self.caret)
        return Selection.at(self.caret)

    def mark_in_hand(self, marks: Sequence[DrawnEntity]) -> DrawnEntity | None:
        return next((mark for mark in marks if mark.key == self.picked), None)

    def targets(self, marks: Sequence[DrawnEntity]) -> list[DrawnEntity]:
        """The marks that a command means: taken, selected, picked, or else under the caret."""
        if self.taken:
            return [mark for mark in marks if mark.key in self.taken]
        if loose := self.loose:
            return [mark for mark in marks if share_a_character(mark.entity.fragments, loose)]
        if held := self.mark_in_hand(marks):
            return [held]
        return marks_at(marks, self.caret)[:1]


def marks_at(marks: Sequence[DrawnEntity], offset: int) -> list[DrawnEntity]:
    """The marks on a character, the shortest first."""
    return sorted(
        (mark for mark in marks if mark.covers(offset)),
        key=lambda mark: mark.entity.end - mark.entity.start,
    )


def cycled(
    marks: Sequence[DrawnEntity], after: Mention | None, step: int = 1
) -> DrawnEntity | None:
    """The mark that follows one, going round; the first or last if that one is not there."""
    if not marks:
        return None
    keys = [mark.key for mark in marks]
    if after not in keys:
        return marks[0 if step > 0 else -1]
    return marks[(keys.index(after) + step) % len(marks)]
