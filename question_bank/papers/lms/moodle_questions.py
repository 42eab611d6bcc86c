"""A variant as Moodle's questions: a cloze for the boxes and choices, and an essay for each other part."""

import html
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from question_bank.kinds import kind_of
from question_bank.lms.gaps import Gap
from question_bank.lms.markup import paragraph, rich
from question_bank.lms.pages import Pages
from question_bank.lms.weights import weights, worth
from question_bank.model.parts import Part
from question_bank.model.question import Question
from question_bank.papers.paper_set import Variant

_LONGEST_NAME = 200
_NARROWEST_BOX, _NARROWEST_CELL = 10, 4
_PLACE_OF_GAP = re.compile(r"\{#(\d+)\}")


class MoodleQuestion(NamedTuple):
    number: int
    """That of the paper's question which it is a piece of."""
    shown_as: str
    name: str
    marks: float
    stem: str
    pictures: Mapping[str, bytes]
    text: str = ""
    """It has {#1} where the first gap goes. Users' own text never has a bare brace."""
    solution: str = ""
    gaps: Sequence[tuple[Gap, int]] = ()
    """With their weights. An essay has none."""
    guide: str = ""
    is_drawn: bool = False

    def with_gaps(self, written: Callable[[Gap, int], str]) -> str:
        return _PLACE_OF_GAP.sub(lambda found: written(*self.gaps[int(found[1]) - 1]), self.text)

    def pictures_in(self, text: str) -> dict[str, bytes]:
        """Each field has its own store of files."""
        return {name: content for name, content in self.pictures.items() if name in text}

    def essay_settings(self) -> dict[str, str]:
        drawings = str(int(self.is_drawn))
        return {
            "responseformat": "noinline" if self.is_drawn else "plain",
            "responserequired": str(int(not self.is_drawn)),
            "responsefieldlines": "5",
            "attachments": drawings,
            "attachmentsrequired": drawings,
        }


class _Contents(NamedTuple):
    """What the pieces of one question are put together from."""

    pages: Pages
    stem: str
    solutions: list[str]
    """For each section."""
    gaps: dict[str, Gap]
    """For each part that has one."""


def moodle_questions(variants: Sequence[Variant], scales: Sequence[int]) -> list[list[MoodleQuestion]]:
    """Those of each variant. They are written question by question and stage by stage, as `by_question` explains."""
    written: list[list[MoodleQuestion]] = [[] for _ in variants]
    for place in range(len(variants[0].questions)):
        pages = [Pages(variant.questions[place], "@@PLUGINFILE@@") for variant in variants]
        stems, solutions, gaps = list(map(Pages.stem, pages)), list(map(_solutions, pages)), list(map(_gaps, pages))
        every = map(_Contents, pages, stems, solutions, gaps)
        for variant, contents, scale, its_own in zip(variants, every, scales, written, strict=True):
            its_own += _in_pieces(variant.code, place + 1, contents, scale)
    return written


def _solutions(pages: Pages) -> list[str]:
    return ["".join(pages.solution_lines(section)) for section in range(len(pages.question.sections))]


def _gaps(pages: Pages) -> dict[str, Gap]:
    return {part.id: kind.moodle_gap(part, pages) for part in pages.question.parts if (kind := kind_of(part)).has_gap}


def _in_pieces(code: str, number: int, contents: _Contents, scale: int) -> Iterator[MoodleQuestion]:
    pieces = list(_pieces(contents.pages.question))
    for count, parts in enumerate(pieces, 1):
        piece, marks = f".{count}" if len(pieces) > 1 else "", sum(part.marks for part in parts)
        name = f"Question {number:02}{piece} ({worth(marks)}), variant {code}"
        blank = MoodleQuestion(number, f"{number}{piece}", name, marks, contents.stem, contents.pages.pictures)
        yield (
            _cloze(blank, contents, parts, scale) if parts[0].id in contents.gaps else _essay(blank, contents, parts[0])
        )


def _pieces(question: Question) -> Iterator[list[Part]]:
    """Section by section, so that they are read in order: a run of parts with gaps, or one part without."""
    run: list[Part] = []
    for parts in map(question.parts_in, range(len(question.sections))):
        run += (part for part in parts if kind_of(part).has_gap)
        if essays := [[part] for part in parts if not kind_of(part).has_gap]:
            yield from filter(None, [run, *essays])
            run = []
    yield from filter(None, [run])


def as_name(text: str) -> str:
    """Moodle strips tags from a name, and limits its length."""
    text = " ".join(text.split())[:_LONGEST_NAME]
    while len(escaped := html.escape(text, quote=False)) > _LONGEST_NAME:
        text = text[:-1]
    return escaped


def _evened(contents: _Contents, parts: Sequence[Part]) -> dict[str, Gap]:
    """The gaps of these parts. The cells of a grid are all of one width, and so are the other boxes."""
    gaps = {part.id: contents.gaps[part.id] for part in parts}
    grids = {part.id: contents.pages.question.grid_of(part) for part in parts if not gaps[part.id].is_choice}
    # A grid is slow to hash, and is known as well by its boxes.
    groups = {name: grid.part_ids if grid else None for name, grid in grids.items()}
    widths = {group: _NARROWEST_CELL if group else _NARROWEST_BOX for group in groups.values()}
    for name, group in groups.items():
        widths[group] = max(widths[group], gaps[name].width)
    return gaps | {name: gaps[name].as_wide_as(widths[group]) for name, group in groups.items()}


def _cloze(blank: MoodleQuestion, contents: _Contents, parts: Sequence[Part], scale: int) -> MoodleQuestion:
    pages, question = contents.pages, contents.pages.question
    gaps, weight = _evened(contents, parts), weights(parts, scale)
    placed: list[tuple[Gap, int]] = []

    def place(name: str) -> str:
        placed.append((gaps[name], weight[name]))
        return f"{{#{len(placed)}}}"

    has_boxes = not all(gap.is_choice for gap in gaps.values())
    text, sections = pages.how_to_answer() if has_boxes else "", sorted({part.section for part in parts})
    for section in sections:
        text += pages.instruction(section) + pages.only_way(section)
        drawn = []
        for part in (part for part in parts if part.section == section):
            if gaps[part.id].is_choice:
                text += f'{paragraph(rich(part.label))}<div style="margin-bottom: 1em">{place(part.id)}</div>'
            elif not (grid := question.grid_of(part)):
                text += paragraph(f"{rich(part.label)}: {place(part.id)} {gaps[part.id].unit}".rstrip())
            elif grid not in drawn:
                drawn.append(grid)
                text += pages.grid(grid, place)
        if any(part.id not in gaps for part in question.parts_in(section)):
            text += paragraph("<em>The rest of this part is answered in the next question.</em>")
    return blank._replace(text=text, solution="".join(contents.solutions[each] for each in sections), gaps=placed)


def _essay(blank: MoodleQuestion, contents: _Contents, part: Part) -> MoodleQuestion:
    kind, text = kind_of(part), contents.pages.instruction(part.section)
    if any(other.id in contents.gaps for other in contents.pages.question.parts_in(part.section)):
        text += paragraph("<em>The boxes and choices of this part were in an earlier question.</em>")
    text += paragraph(kind.drawing or f"<strong>{rich(part.label)}</strong>")
    solution = contents.solutions[part.section]
    guide = kind.marking_guide(part) + (solution if kind.drawing else "")
    return blank._replace(text=text, solution=solution, guide=guide, is_drawn=bool(kind.drawing))
