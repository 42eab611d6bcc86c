"""Moodle XML: a cloze question for the boxes and choices, and an essay for each part that a teacher marks."""

import base64
import html
import io
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from question_bank.model.formula import formula
from question_bank.model.markup import latex_number
from question_bank.model.parts import ChoicePart, NumberPart, PointsPart, TextPart
from question_bank.model.question import Question
from question_bank.papers.lms.accepted import accepted
from question_bank.papers.lms.gaps import choice_gap, number_gap
from question_bank.papers.lms.markup import maths, paragraph, rich, words
from question_bank.papers.lms.pages import FORMAT_HINT, PLOT_BY_HAND, Pages
from question_bank.papers.lms.weights import scale_for, weights, worth
from question_bank.papers.lms.xml_tree import DECLARATION, node, written

_LONGEST_NAME = 200


def moodle_xml(title: str, variants: Mapping[str, Sequence[Question]]) -> bytes:
    """Every category holds one question of each variant, so a quiz can draw one at random from each."""
    scale = scale_for(part for questions in variants.values() for question in questions for part in question.parts)
    # Each entry is written as it is made, since a tree of a thousand variants would fill the memory.
    quiz = io.BytesIO()
    quiz.write(DECLARATION + b"<quiz>\n")
    for number, versions in enumerate(zip(*variants.values(), strict=True), 1):
        differ = any((each.prompt, each.parts) != (versions[0].prompt, versions[0].parts) for each in versions)
        categories: dict[str, list[bytes]] = {}
        for code, question in zip(variants, versions, strict=True):
            for suffix, entry in _entries(Pages(question, "@@PLUGINFILE@@"), scale, give_figures=differ):
                name = f"Question {number:02}{suffix}"
                entry.insert(0, node("name", node("text", _name(f"{name}, variant {code}"))))
                categories.setdefault(name, []).append(written(entry))
        for name, entries in categories.items():
            quiz.writelines([written(_category(title, name)), *entries])
    quiz.write(b"</quiz>\n")
    return quiz.getvalue()


def _entries(pages: Pages, scale: int, *, give_figures: bool) -> Iterator[tuple[str, Element]]:
    automatic = [part for part in pages.question.parts if isinstance(part, NumberPart | ChoicePart)]
    by_hand = [part for part in pages.question.parts if isinstance(part, TextPart | PointsPart)]
    if automatic:
        yield f" ({worth(sum(part.marks for part in automatic))})", _cloze(pages, automatic, scale)
    for count, part in enumerate(by_hand, 1):
        yield f" written {count} ({worth(part.marks)})", _essay(pages, part, scale, give_figures=give_figures)


def _cloze(pages: Pages, parts: Sequence[NumberPart | ChoicePart], scale: int) -> Element:
    question, weight, spans = pages.question, weights(parts, scale), accepted(pages.question)
    gaps = {
        part.id: number_gap(part, question.step(part.step), pages.values, spans[part.id], weight[part.id])
        if isinstance(part, NumberPart)
        else choice_gap(part, weight[part.id])
        for part in parts
    }
    text = pages.stem() + (paragraph(f"<em>{FORMAT_HINT}</em>") if spans else "")
    sections = sorted({part.section for part in parts})
    for section in sections:
        text += pages.instruction(section) + pages.convention(section)
        drawn = []
        for part in (part for part in parts if part.section == section):
            if isinstance(part, ChoicePart):
                text += f"{paragraph(rich(part.label))}<div>{gaps[part.id]}</div>"
            elif not (grid := question.grid_of(part)):
                text += paragraph(f"{rich(part.label)}: {gaps[part.id]} {words(part.unit)}".rstrip())
            elif grid not in drawn:
                drawn.append(grid)
                text += pages.grid(grid, gaps.__getitem__)
        if any(part.id not in gaps for part in question.parts_in(section)):
            text += paragraph("<em>The rest of this part is answered in a separate question.</em>")
    return node(
        "question",
        _field("questiontext", text, pages),
        _field("generalfeedback", "".join(map(pages.solution, sections)), pages),
        node("defaultgrade", str(sum(weight.values()))),
        type="cloze",
    )


def _essay(pages: Pages, part: TextPart | PointsPart, scale: int, *, give_figures: bool) -> Element:
    is_plot = isinstance(part, PointsPart)
    text = pages.stem()
    if isinstance(part, TextPart) and give_figures:
        text += _figures(pages.question, part)
    text += pages.instruction(part.section)
    beside = [other for other in pages.question.parts_in(part.section) if other is not part]
    if any(isinstance(other, NumberPart) for other in beside):
        text += paragraph("<em>Only your written answer is marked here.</em>")
    elif not is_plot and any(isinstance(other, ChoicePart) for other in beside):
        text += paragraph("<em>State your choice as part of your answer.</em>")
    text += paragraph(PLOT_BY_HAND if is_plot else f"<strong>{rich(part.label)}</strong>")
    solution = pages.solution(part.section)
    return node(
        "question",
        _field("questiontext", text, pages),
        _field("generalfeedback", solution, pages),
        node("defaultgrade", f"{part.marks * scale:g}"),
        node("responseformat", "noinline" if is_plot else "plain"),
        node("responserequired", str(int(not is_plot))),
        node("responsefieldlines", "5"),
        node("attachments", str(int(is_plot))),
        node("attachmentsrequired", str(int(is_plot))),
        _field("graderinfo", pages.marking_points(part, scale) + (solution if is_plot else ""), pages),
        _field("responsetemplate", "", pages),
        type="essay",
    )


def _figures(question: Question, part: TextPart) -> str:
    """The results to write about, since Moodle may have drawn another variant for the calculation."""
    boxes = [box for box in question.parts if isinstance(box, NumberPart)]
    named = {name for text in part.figures.values() for name in formula(text).names}
    last_results = {box.section: box for box in boxes if box.section < part.section}
    needed = [box for box in boxes if box.step in named] if named else list(last_results.values())
    if not needed:
        return ""
    results = ", ".join(maths(f"{question.step(box.step).symbol} = {latex_number(box.key)}") for box in needed)
    return paragraph(f"These data may differ from those of your calculation. Take as your results: {results}.")


def _field(tag: str, text: str, pages: Pages) -> Element:
    """Each field has its own store of files."""
    files = (
        node("file", base64.b64encode(svg).decode(), name=name, path="/", encoding="base64")
        for name, svg in pages.pictures.items()
        if name in text
    )
    return node(tag, node("text", text), *files, format="html")


def _category(title: str, name: str) -> Element:
    # A slash in a name is doubled, and a space keeps it from joining the slash that ends the name.
    paper = _name(title).replace("/", "//") or "Paper"
    paper = f"{' ' * paper.startswith('/')}{paper}{' ' * paper.endswith('/')}"
    return node("question", node("category", node("text", f"$course$/top/{paper}/{name}")), type="category")


def _name(text: str) -> str:
    """Moodle strips tags from a name, and limits its length."""
    text = " ".join(text.split())[:_LONGEST_NAME]
    while len(escaped := html.escape(text, quote=False)) > _LONGEST_NAME:
        text = text[:-1]
    return escaped
