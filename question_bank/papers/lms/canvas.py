"""A QTI 1.2 package for Canvas, with a quiz for each variant."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from question_bank.errors import InputError
from question_bank.kinds import kind_of
from question_bank.lms.markup import paragraph, rich
from question_bank.lms.pages import Pages
from question_bank.lms.qti_items import QtiItem
from question_bank.lms.weights import scale_for, weights, worth
from question_bank.lms.xml_tree import DECLARATION, document, fields, fingerprint, node, written, zip_entry
from question_bank.model.marks import total
from question_bank.model.parts import Part
from question_bank.papers.paper_set import Cover, NewFile, Variant

_PICTURES = "plots"
_LONGEST_TITLE = 200
# Canvas allows 16,384 and 5,120 characters. It lengthens the addresses of pictures, and some items add a line.
_ROOM_FOR_TEXT, _ROOM_FOR_COMMENT = 15_500, 4_800
_LEFT_OUT = paragraph("<em>Some working is too long to show here. It is in the printed mark scheme.</em>")
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST_START = """<manifest identifier="{identifier}" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations />
<resources>
"""
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write_qti(cover: Cover, variants: Iterable[Variant], new_file: NewFile) -> None:
    with ZipFile(new_file("canvas-qti.zip"), "w") as archive:
        pictures: set[str] = set()
        resources = [each for variant in variants for each in _add_quiz(archive, cover.title, variant, pictures)]
        # A large set has too many pictures for their entries to be held as one tree.
        listed = chain(resources, (_resource(_identifier(each), "webcontent", each) for each in sorted(pictures)))
        start = _MANIFEST_START.format(identifier=_identifier(*archive.namelist()))
        with archive.open(zip_entry("imsmanifest.xml"), "w") as manifest:
            manifest.write(DECLARATION + start.encode())
            manifest.writelines(map(written, listed))
            manifest.write(b"</resources>\n</manifest>\n")


def _add_quiz(archive: ZipFile, title: str, variant: Variant, pictures: set[str]) -> list[Element]:
    """Returns its entries for the manifest. `pictures` has the paths of those that the archive holds."""
    code, questions = variant.code, variant.questions
    # Canvas overwrites a quiz whose identifier it has seen, so the identifier depends on the content.
    quiz_id = _identifier(title, code, *(each.model_dump_json(exclude={"seed"}) for each in questions))
    name, section = f"{title[:_LONGEST_TITLE]} (variant {code})", node("section", ident="root_section")
    shown: dict[str, bytes] = {}
    for number, question in enumerate(questions, 1):
        pages = Pages(question, _PICTURES)
        section.extend(list(_items(pages, number, quiz_id)))
        shown |= {f"{_PICTURES}/{file}": content for file, content in pages.pictures.items()}
    quiz, settings = f"{quiz_id}/{quiz_id}.xml", f"{quiz_id}/assessment_meta.xml"
    files = {
        quiz: document(node("questestinterop", node("assessment", section, ident=quiz_id, title=name), xmlns=_QTI)),
        settings: document(_settings(quiz_id, name, total(question.marks for question in questions))),
    }
    for path, content in (files | shown).items():
        if path not in pictures:
            archive.writestr(zip_entry(path), content)
    pictures.update(shown)
    needs = node("dependency", identifierref=f"{quiz_id}_settings")
    return [
        node("resource", node("file", href=quiz), needs, identifier=quiz_id, type="imsqti_xmlv1p2"),
        _resource(f"{quiz_id}_settings", _SETTINGS_TYPE, settings),
    ]


def _items(pages: Pages, number: int, quiz_id: str) -> Iterator[Element]:
    """An item for each part. New Quizzes drops an item that is only text, so the first of each run has its data."""
    question = pages.question
    scale = max(100, scale_for(question.parts))
    weight = weights(question.parts, scale)
    lead = f"<h3>Problem {number} ({worth(question.marks)})</h3>{pages.stem()}{pages.how_to_answer()}"
    for section in range(len(question.sections)):
        # Canvas numbers every item as a question of its own, so the paper's questions go by another word.
        name, parts = f"Problem {number}{question.letter(section)}", question.parts_in(section)
        lead += pages.instruction(section) + pages.only_way(section)
        grids = "".join(pages.grid(grid, lambda _: "?") for grid in pages.grids(section))
        comments = _comments(pages.solution_lines(section), parts)
        for count, (part, comment) in enumerate(zip(parts, comments, strict=True), 1):
            label = paragraph(rich(part.label), f"{name}.")
            # Each cell's own item names it, so a grid can be spared.
            text = _fitting(number, lead + grids + label, lead + label)
            ident, points = f"{quiz_id}_q{number}_s{section}_p{count}", weight[part.id] / scale
            yield kind_of(part).canvas_item(
                part, pages, QtiItem(ident, f"{name}, answer {count}", text, points, comment)
            )
            lead = grids = ""


def _fitting(number: int, *texts: str) -> str:
    for text in texts:
        if len(text) <= _ROOM_FOR_TEXT:
            return text
    raise InputError(f"Question {number} has more data than Canvas can show in one question. Give it fewer rows.")


def _comments(lines: Sequence[str], parts: Sequence[Part]) -> list[str]:
    """A solution is spread over its parts' comments. If it is still too long, its longest lines are left out."""
    guides = ["" if kind_of(part).has_gap else kind_of(part).marking_guide(part) for part in parts]
    waiting = [*guides, *lines]
    while True:
        comments, rest = waiting[: len(parts)], waiting[len(parts) :]
        for place, _ in enumerate(comments):
            while rest and len(comments[place]) + len(rest[0]) <= _ROOM_FOR_COMMENT:
                comments[place] += rest.pop(0)
        if not (rest and parts) and all(len(each) <= _ROOM_FOR_COMMENT for each in comments):
            return comments
        longest = max(waiting, key=len)
        waiting[waiting.index(longest)] = _LEFT_OUT * (len(longest) > len(_LEFT_OUT))


def _identifier(*sources: str) -> str:
    return "g" + fingerprint(*sources)[:32]


def _resource(identifier: str, kind: str, path: str) -> Element:
    return node("resource", node("file", href=path), identifier=identifier, type=kind, href=path)


def _settings(quiz_id: str, name: str, marks: float) -> Element:
    settings = {
        "title": name,
        "quiz_type": "assignment",
        "points_possible": str(marks),
        "allowed_attempts": "1",
        "shuffle_answers": "false",
        # The data is in the first item of its problem, which has to stay in view.
        "one_question_at_a_time": "false",
        # The comments hold the solutions, which an early finisher could pass on.
        "hide_results": "always",
        "available": "false",
    }
    return node("quiz", *fields(settings), identifier=quiz_id, xmlns=_CANVAS)
