"""One question as a run of Canvas items: its data, then each instruction, then an item for each part."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from question_bank.kinds import kind_of
from question_bank.lms.markup import paragraph, rich
from question_bank.lms.pages import FORMAT_HINT, Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.lms.weights import scale_for, weights, worth


def items(pages: Pages, number: int, quiz_id: str) -> Iterator[Element]:
    question, ident = pages.question, f"{quiz_id}_q{number}"
    scale = max(100, scale_for(question.parts))
    weight = weights(question.parts, scale)
    heading = f"<h3>Problem {number} ({worth(question.marks)})</h3>"
    hint = paragraph(f"<em>{FORMAT_HINT}</em>") if pages.spans else ""
    yield QtiItem(ident, f"Problem {number}", heading + pages.stem() + hint).passage()
    for section in range(len(question.sections)):
        # Canvas numbers every item as a question of its own, so the paper's questions go by another word.
        name = f"Problem {number}{question.letter(section)}"
        grids = "".join(pages.grid(grid, lambda _: "?") for grid in pages.grids(section))
        yield QtiItem(
            f"{ident}_s{section}", name, pages.instruction(section) + pages.convention(section) + grids
        ).passage()
        parts = question.parts_in(section)
        for count, part in enumerate(parts, 1):
            item = QtiItem(
                f"{ident}_s{section}_p{count}",
                f"{name}, answer {count}",
                paragraph(rich(part.label), f"{name}."),
                weight[part.id] / scale,
                pages.solution(section) if part is parts[-1] else "",
            )
            yield kind_of(part).canvas_item(part, pages, item)
