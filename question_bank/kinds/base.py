"""What every kind of part can do."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from question_bank.lms.gaps import Gap
from question_bank.lms.markup import paragraph, words
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.marking.result import PartResult, Status
from question_bank.marking.work import Work
from question_bank.model.blocks import Plot
from question_bank.model.markup import literal
from question_bank.model.parts import BasePart, Option
from question_bank.model.question import Question
from question_bank.model.values import Values
from question_bank.writing.sheet import PartEntry

P = TypeVar("P", bound=BasePart)


class Echo(NamedTuple):
    text: str = ""
    unreadable: bool = False
    warning: bool = False
    """The text can be read, but may lose marks for the way in which it is written."""


class SchemeRow(NamedTuple):
    """`label` and `answer` are markup, and `notes` are plain text."""

    label: str
    marks: float
    answer: str
    notes: list[str]


class Kind(ABC, Generic[P]):
    """Parses, marks and describes the parts whose record is `P`. An answer is always one string. A kind keeps no state.

    A new kind needs its record in `model.parts.Part`, a subclass with `name`, `entries` and `mark`, a place in `KINDS`,
    and three templates: papers/pdf/kinds/NAME.typ, and input.html and marked.html in quizapp/templates/kinds/NAME.
    The defaults suit an answer that any text can be, and that Moodle and Canvas leave to a teacher as an essay.
    """

    name: str
    """The `kind` of its record."""
    entries: tuple[type[PartEntry], ...]
    """The ways in which a family's file may declare it."""
    other_boxes: tuple[str, ...] = ()
    """What `box` may return, apart from `name`. No two kinds may share a box."""
    by_hand = False
    """`mark` leaves every answer to a teacher, so `quizapp verify` does not expect the key to earn the marks."""
    has_gap = False
    """Moodle can mark it, so it is exported by `moodle_gap` and not as an essay."""
    drawing = ""
    """For an essay that is drawn and not typed, how to hand it in."""

    def box(self, part: P, question: Question) -> str:
        """Names how the part's text is read. It is stored, so it must keep its meaning, and never depend on the key."""
        return self.name

    def echo(self, box: str, text: str) -> Echo:
        """Tells the student on every save how `text`, which may be blank, is read. Raise `Unreadable` if it is not."""
        return Echo()

    def check(self, part: P, values: Values) -> None:
        """Runs before marking. Raise `InputError` if the question has been edited so that the part cannot be marked."""
        return

    @abstractmethod
    def mark(self, part: P, answer: str, work: Work) -> PartResult:
        """`answer` is any text that is not blank. Never raise because of it: give the status UNREADABLE.

        `work` has the student's other answers and figures, for follow-through. Set `review` to ask for a teacher.
        """

    def mark_blank(self, part: P, work: Work) -> PartResult:
        return PartResult.of(part, Status.BLANK, "Left blank.")

    def restated(self, part: P, answer: str, work: Work) -> dict[str, float]:
        """The student's own version of any givens, from which other parts follow through."""
        return {}

    def weak_answer(self, part: P, rng: random.Random) -> str:
        """What a simulated student types when they do not know."""
        return part.key

    def faults(self, part: P, question: Question) -> Iterable[str]:
        """A sentence for each thing that `quizapp verify` should report, beyond a key that loses marks."""
        return ()

    def check_correction(self, part: P, issued: P) -> None:
        """Raises InputError if what is kept about answers to the `issued` part would not fit this newer one."""
        return

    def rescaled(self, part: P, factor: float) -> P:
        """Worth that many times as much."""
        return part.model_copy(update={"marks": part.marks * factor})

    def alone(self, part: P) -> P | None:
        """As it is asked with no other part beside it. None if it cannot be."""
        return None if self.by_hand or self.drawing else part.model_copy(update={"section": 0, "method": None})

    def slips(self, part: P, question: Question) -> list[str]:
        """Those that the question declares for it."""
        return [option.slip for option in self.options(part) if option.slip and option.id != part.key]

    def options(self, part: P) -> tuple[Option, ...]:
        """What there is to pick from. Options are printed under the label, and searched for ugly text and leaks."""
        return ()

    def in_words(self, part: P, answer: str) -> str:
        """An answer or a key as plain text, for a teacher who cannot see the question."""
        return answer

    def strokes(self, answer: str) -> list[str]:
        """The lines of any drawing in an answer, each as the points of an SVG polyline, 600 across and 360 down."""
        return []

    def figure(self, part: P) -> Plot | None:
        """A plot to draw on, for a paper. It must not depend on the key."""
        return None

    def as_drawn(self, part: P, answer: str) -> Plot | None:
        """The student's own drawing, to show with its mark."""
        return None

    def on_paper(self, part: P) -> dict[str, Any]:
        """What its Typst template needs besides the label and options, and the `height` in mm that it adds to them.

        It goes on the student's paper, so it must not depend on the key.
        """
        return {}

    def scheme_row(self, part: P, question: Question, values: Values) -> SchemeRow | None:
        """None if an earlier part's row covers this one."""
        return SchemeRow(part.label, part.marks, literal(part.key), [])

    def marking_guide(self, part: P) -> str:
        """HTML for the teacher who marks an essay."""
        return paragraph(words(part.key), "Model answer:")

    def moodle_gap(self, part: P, pages: Pages) -> Gap:
        """Needed only with `has_gap`."""
        raise NotImplementedError

    def canvas_item(self, part: P, pages: Pages, item: QtiItem) -> Element:
        """Gives a way of answering to `item`, which already has the label, the marks and the comment."""
        text = item.text + (paragraph(self.drawing) if self.drawing else "")
        return item._replace(text=text).essay()
