"""A number: one step, or one cell of a column. Boxes are judged together, in `Work`, as each may follow from others."""

import math
from decimal import Decimal
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from question_bank.kinds.base import Echo, Kind, SchemeRow
from question_bank.kinds.line import drawn_line
from question_bank.kinds.number_scheme import number_row
from question_bank.lms.accepted import Span
from question_bank.lms.gaps import Gap, number_gap
from question_bank.lms.markup import paragraph, words
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.marking import ranges
from question_bank.marking.arithmetic import MAX_EXPONENT
from question_bank.marking.number_feedback import IMPLIED, explain
from question_bank.marking.result import PartResult, Status
from question_bank.marking.work import Work, number_box
from question_bank.model.formula import attempt, formula
from question_bank.model.parts import NumberPart
from question_bank.model.question import Question, Slot
from question_bank.model.record import Entry
from question_bank.model.rounding import decimal, for_reading, in_full, settle, shown, typed
from question_bank.model.steps import Step
from question_bank.model.values import Rows, Value, Values, cells, charge
from question_bank.recipes.draw import Redraw
from question_bank.writing.definitions import Local
from question_bank.writing.expressions import Expression, StepFormula, kept
from question_bank.writing.scope import FileFault, NoValue
from question_bank.writing.sheet import Name, PartEntry, PartMarks, Sheet, working_of
from question_bank.writing.steps import StepEntry
from question_bank.writing.tables import TableEntry
from question_bank.writing.wording import BoxWords, Wording, wording

_MOST_EXACT_DECIMALS = 12
# Canvas is unsafe with a bound under 0.0001 in size.
_SAFE_DECIMALS = 4
_slot = lru_cache(maxsize=1024)(Slot)


class ReadOff(Entry):
    what = "reading from a line"

    line: Name
    at: StepFormula


class NumberEntry(PartEntry):
    """A box for a step. The reader of the file has gathered the step's own keys into `step`."""

    what = "number part"
    known_by = ()

    name: Name
    marks: PartMarks
    step: StepEntry
    working: bool = False
    worked: bool = True
    """The solution has a line for it."""
    read_off: ReadOff | None = None

    @classmethod
    def written_keys(cls) -> list[str]:
        return [*(key for key in super().written_keys() if key != "step"), *StepEntry.written_keys(), "like", "version"]

    def write(self, sheet: Sheet) -> None:
        scope, earlier = sheet.scope, sheet.scope.definitions.get(self.name)
        if self.name in scope and getattr(earlier, "formula", None) != self.step.formula:
            raise FileFault(f"Something earlier is also called “{self.name}”. Rename one of them.", self.name)
        if earlier is not self.step:
            scope.definitions = {**scope.definitions, self.name: self.step}
        slots = _boxes(sheet, self, self.name, self.marks, self.step.box, working=self.working)
        if self.read_off:
            source = self.read_off.line, kept(self.read_off.at, scope).text
            sheet.parts[-1] = sheet.parts[-1].model_copy(update={"read_off": source})
        if self.worked:
            sheet.section.solution.append(working_of(step=self.name, method=self.method))
        if isinstance(value := scope[self.name], tuple):
            cell, heading = wording(f"[{self.name}]"), self.step.label or wording(self.name)
            table = (
                TableEntry.model_construct(cells=cell)
                if isinstance(value, Rows)
                else TableEntry.model_construct(columns={heading: cell})
            )
            sheet.section.grids.append(table.grid(scope, {self.name: slots}))
            if self.worked:
                sheet.section.solution.append(table.value(scope))


class BoxesEntry(PartEntry):
    """A table to fill in. Its steps share the marks equally, unless each is given its own."""

    what = "table of boxes"
    known_by = ("table",)

    table: Expression
    marks: PartMarks | dict[str, PartMarks]
    working: bool | tuple[str, ...] = False
    box: BoxWords | None = None
    worked: bool = True
    """The solution has a line for each step, and then the table."""

    def write(self, sheet: Sheet) -> None:
        scope, called = sheet.scope, self.table.text
        if not isinstance(table := scope.definitions.get(called), TableEntry):
            raise FileFault(f"There is no [table.{called}].", called)
        asked = {name: entry for name in table.boxes if isinstance(entry := scope.definitions.get(name), StepEntry)}
        marks = self.marks if isinstance(self.marks, dict) else dict.fromkeys(asked, self.marks / max(len(asked), 1))
        if not asked or marks.keys() != asked.keys():
            raise FileFault(f'Each step to fill in goes in [table.{called}] as "[name]", and needs marks.', called)
        working = asked if self.working is True else self.working or ()
        boxes = {
            name: _boxes(sheet, self, name, marks[name], self.box or entry.box, working=name in working)
            for name, entry in asked.items()
        }
        sheet.section.grids.append(table.grid(scope, boxes))
        if self.worked:
            worked = (working_of(step=name, method=self.method) for name in scope.steps if name in asked)
            sheet.section.solution += (*worked, table.value(scope))


def _boxes(sheet: Sheet, part: PartEntry, name: str, marks: float, box: Wording | None, *, working: bool) -> list[Slot]:
    """One for a number, or one for each cell of a column, which share the marks."""
    scope, entry = sheet.scope, sheet.scope.definitions[name]
    if not isinstance(entry, StepEntry):
        raise FileFault(f"“{name}” is a given, so a part that is worked out needs another name.", name)
    step, value = entry.ask(scope, name, sheet.reports), scope[name]
    sheet.asked.add(name)
    is_column, count = isinstance(value, tuple), len(cells(value))
    if box:
        local = Local(scope, {"label": step.label})
        labels = box.by_row(local, box.values(local), count)
    else:
        labels = _usual_labels(entry, step, value)
    unit = entry.unit.plain(scope) if entry.unit else ""
    common = part.common(sheet)
    if entry.hint and not part.hint:
        common["hint"] = entry.hint.fill(scope)
    for cell, key in enumerate(cells(value)):
        charge(50)
        _check_key(step, key)
        decimals = step.decimals(key)
        sheet.parts.append(
            NumberPart(
                id=f"{name}_{cell + 1}" if is_column else name,
                label=labels[cell],
                marks=marks / count,
                key=typed(key, decimals),
                step=name,
                cell=cell,
                decimals=decimals,
                unit=unit,
                working=working,
                **common,
            )
        )
    return [_slot(part=each.id) for each in sheet.parts[-count:]]


def _usual_labels(entry: StepEntry, step: Step, value: Value) -> list[str]:
    if isinstance(value, Rows):
        places = ((row, column) for row, length in enumerate(value.lengths, 1) for column in range(1, length + 1))
        return [f"{step.label} in row {row}, column {column}" for row, column in places]
    if isinstance(value, tuple):
        return [f"{step.label} in row {row + 1}" for row in range(len(value))]
    if entry.symbol:
        return [f"{step.label}, ${step.symbol}$" if entry.label else f"${step.symbol}$"]
    return [step.label if entry.label or "\\text" in step.symbol else f"${step.symbol}$"]


def _check_key(step: Step, key: Decimal) -> None:
    if key and abs(key.adjusted()) > MAX_EXPONENT:
        raise NoValue(step.id, "it is too large or too small")
    if step.bounds and step.bounds.exclude(settle(key)):
        raise Redraw(f"{step.id} would be {shown(key)}, whereas {step.bounds.check}", step.id)
    if step.exact and step.decimals(key) > _MOST_EXACT_DECIMALS:
        raise FileFault(f"{step.id} comes to {shown(key)}…, which cannot be typed exactly. Leave out exact.", step.id)


class NumberKind(Kind[NumberPart]):
    name = "number"
    entries = (NumberEntry, BoxesEntry)
    other_boxes = ("exact", "proportion", "percentage", "multiples", "size", ranges.BOX)
    has_gap = True

    def box(self, part: NumberPart, question: Question) -> str:
        return number_box(question, question.step(part.step))

    def echo(self, box: str, text: str) -> Echo:
        if not text.strip():
            return Echo()
        readings = ranges.read_entry(text, box)
        if span := readings[0].span:
            return Echo("Read as between {} and {}".format(*map(in_full, span)))
        figures = " or ".join(for_reading(in_full(reading.value, at_most=10)) for reading in readings)
        said = f"Read as {figures}"
        lacks_percent_sign = "%" not in text and all(2 <= abs(reading.value) <= 100 for reading in readings)
        if box in ("proportion", ranges.BOX) and lacks_percent_sign:
            return Echo(f"{said}. Did you mean {figures}%?", warning=True)
        if box != "exact" and any(reading.is_short for reading in readings):
            return Echo(f"{said}. If rounded, give more figures.", warning=True)
        return Echo(said)

    def check(self, part: NumberPart, values: Values) -> None:
        """Raises IndexError, which `scoring` words, if the step has no such cell."""
        cells(values[part.step])[part.cell]

    def mark(self, part: NumberPart, answer: str, work: Work) -> PartResult:
        if part.id in work.unreadable:
            return PartResult.of(part, Status.UNREADABLE, work.unreadable[part.id], key=_key(part, work))
        verdict = work.verdicts[part.id]
        if not verdict.status.credited and _is_on_own_line(part, verdict.reading.value, work):
            return PartResult.of(part, Status.FOLLOWED_THROUGH, "Full marks: this is what your own line gives.")
        slip = verdict.slip.id if verdict.slip and not verdict.status.credited else None
        followed = work.rules.follow_through and (verdict.explained or not work.script.rests_on_uncarried(part.step))
        tabled = part.step in work.script.rests_on_a_table
        feedback = explain(work.steps[part.step], verdict, followed=followed, tabled=tabled)
        return PartResult.of(part, verdict.status, feedback, slip, key=_key(part, work))

    def mark_blank(self, part: NumberPart, work: Work) -> PartResult:
        status, feedback = (Status.RIGHT, IMPLIED) if _is_implied(part, work) else (Status.BLANK, "Left blank.")
        return PartResult.of(part, status, feedback, key=_key(part, work))

    def alone(self, part: NumberPart) -> NumberPart | None:
        return None if part.read_off else super().alone(part.model_copy(update={"working": False}))

    def slips(self, part: NumberPart, question: Question) -> list[str]:
        return [slip.id for slip in question.step(part.step).slips]

    def on_paper(self, part: NumberPart) -> dict[str, Any]:
        return {"unit": part.unit}

    def scheme_row(self, part: NumberPart, question: Question, values: Values) -> SchemeRow | None:
        return number_row(part, question, values)

    def moodle_gap(self, part: NumberPart, pages: Pages) -> Gap:
        return number_gap(part, pages.question.step(part.step), pages.accepted[part.id])

    def canvas_item(self, part: NumberPart, pages: Pages, item: QtiItem) -> Element:
        """A very small answer is asked for in thousandths, millionths or the like."""
        unsafe_places = max(0, part.decimals - _SAFE_DECIMALS)
        power = 3 * math.ceil(unsafe_places / 3)
        text = item.text + (paragraph(f"Unit: {words(part.unit)}") if part.unit else "")
        if power:
            text += paragraph(f"<strong>Multiply your answer by 10<sup>{power}</sup> before you type it.</strong>")
        spans = pages.accepted[part.id].spans
        scaled = [Span(low.scaleb(power), high.scaleb(power)).outwards(_SAFE_DECIMALS) for low, high in spans]
        return item._replace(text=text).number(scaled)


def _key(part: NumberPart, work: Work) -> str:
    if not (work.convention and work.convention.givens):
        return part.key
    value = work.script.key(part.step, part.cell)
    return typed(value, work.steps[part.step].decimals(value))


def _is_on_own_line(part: NumberPart, entry: Decimal, work: Work) -> bool:
    if not (part.read_off and work.rules.follow_through):
        return False
    name, at = part.read_off
    paper = next((each for each in work.parts if each.id == name), None)
    line, place = drawn_line(work.answers.get(name, "")), attempt(formula(at), work.values)
    if not (line and place and paper):
        return False
    x = float(place[0])
    return paper.has_room_for(x, line.at(x)) and work.steps[part.step].is_within(entry, decimal(line.at(x)))


def _is_implied(part: NumberPart, work: Work) -> bool:
    """Whether it is working that an entry shows, and every result of its section that rests on it is credited."""
    if work.rules.require_working or not part.working:
        return False
    results = (box for box in work.boxes if box.section == part.section and not box.working)
    resting = [work.verdicts.get(box.id) for box in results if part.step in work.script.rests_on[box.step]]
    # A rough figure such as r = 0.9 can be had with no working, so it is no evidence of any.
    is_sound = bool(resting) and all(each and each.status.credited and not each.over_rounded for each in resting)
    return is_sound and _is_shown(part.step, work)


def _is_shown(name: str, work: Work) -> bool:
    """Whether a credited entry is evidence of a step. One that reaches it only through a wrong entry is none."""
    rests_on = work.script.rests_on
    later = [
        (box.step, verdict)
        for box in work.boxes
        if name in rests_on[box.step] and (verdict := work.verdicts.get(box.id))
    ]
    wrong = {step for step, verdict in later if not (verdict.status.credited or verdict.sources)}
    return any(
        verdict.status is not Status.FOLLOWED_THROUGH
        or wrong.isdisjoint(rests_on[step])
        or name in formula(work.steps[step].routes[0]).names
        for step, verdict in later
        if verdict.status.credited
    )
