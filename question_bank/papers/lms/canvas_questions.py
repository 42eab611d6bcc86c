"""One question as a run of Canvas items: its data, then each instruction, then an item for each part."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from question_bank.model.parts import ChoicePart, NumberPart, Part, PointsPart
from question_bank.papers.lms.accepted import Span, accepted
from question_bank.papers.lms.markup import paragraph, rich, words
from question_bank.papers.lms.pages import FORMAT_HINT, PLOT_BY_HAND, Pages
from question_bank.papers.lms.qti_items import Item
from question_bank.papers.lms.weights import scale_for, weights, worth

# Canvas is unsafe with a bound under 0.0001 in size.
_SAFE_DECIMALS = 4


def items(pages: Pages, number: int, quiz_id: str) -> Iterator[Element]:
    question, ident = pages.question, f"{quiz_id}_q{number}"
    scale = max(100, scale_for(question.parts))
    weight, spans = weights(question.parts, scale), accepted(question)
    heading = f"<h3>Problem {number} ({worth(question.marks)})</h3>"
    hint = paragraph(f"<em>{FORMAT_HINT}</em>") if spans else ""
    yield Item(ident, f"Problem {number}", heading + pages.stem() + hint).passage()
    for section in range(len(question.sections)):
        # Canvas numbers every item as a question of its own, so the paper's questions go by another word.
        name = f"Problem {number}{question.letter(section)}"
        grids = "".join(pages.grid(grid, lambda _: "?") for grid in pages.grids(section))
        yield Item(
            f"{ident}_s{section}", name, pages.instruction(section) + pages.convention(section) + grids
        ).passage()
        parts = question.parts_in(section)
        for count, part in enumerate(parts, 1):
            item = Item(
                f"{ident}_s{section}_p{count}",
                f"{name}, answer {count}",
                paragraph(rich(part.label), f"{name}."),
                weight[part.id] / scale,
                pages.solution(section) if part is parts[-1] else "",
            )
            yield _answered(item, part, pages, spans)


def _answered(item: Item, part: Part, pages: Pages, spans: dict[str, list[Span]]) -> Element:
    if isinstance(part, NumberPart):
        return _number(item, part, spans[part.id])
    if isinstance(part, ChoicePart):
        return item.choice(part)
    text = item.text + (paragraph(PLOT_BY_HAND) if isinstance(part, PointsPart) else "")
    return replace(item, text=text, feedback=pages.marking_points(part) + item.feedback).essay()


def _number(item: Item, part: NumberPart, spans: list[Span]) -> Element:
    """A very small answer is asked for in thousandths, millionths or the like."""
    power = 3 * max(0, -((_SAFE_DECIMALS - part.decimals) // 3))
    text = item.text + (paragraph(f"Unit: {words(part.unit)}") if part.unit else "")
    if power:
        text += paragraph(f"<strong>Multiply your answer by 10<sup>{power}</sup> before you type it.</strong>")
    scaled = [Span(low.scaleb(power), high.scaleb(power)).outwards(_SAFE_DECIMALS) for low, high in spans]
    return replace(item, text=text).number(scaled)
