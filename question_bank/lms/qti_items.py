"""The three kinds of QTI 1.2 item that a Canvas quiz is made of."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from question_bank.lms.accepted import Span, figure
from question_bank.lms.markup import rich
from question_bank.lms.xml_tree import node
from question_bank.model.parts import ChoicePart

_RESPONSE = "response1"
# Canvas tells the kind of a comment from its identifier.
_FEEDBACK = "general_fb"


class QtiItem(NamedTuple):
    ident: str
    title: str
    text: str
    points: float
    feedback: str

    def essay(self) -> Element:
        anything = node("respcondition", node("conditionvar", node("other")), **{"continue": "No"})
        return self._element("essay_question", _box(), [anything])

    def number(self, spans: Sequence[Span]) -> Element:
        """Canvas gives full marks for every condition that it imports, so only right answers may be listed."""
        return self._element("numerical_question", _box(fibtype="Decimal"), [_right(*_within(span)) for span in spans])

    def choice(self, part: ChoicePart) -> Element:
        idents = {option.id: str(place) for place, option in enumerate(part.options, 1)}
        labels = (node("response_label", _material(rich(each.text)), ident=idents[each.id]) for each in part.options)
        options = node("response_lid", node("render_choice", *labels), ident=_RESPONSE, rcardinality="Single")
        return self._element("multiple_choice_question", options, [_right(_test("varequal", idents[part.key]))])

    def _element(self, kind: str, response: Element, conditions: Sequence[Element]) -> Element:
        fields = {"question_type": kind, "points_possible": f"{self.points:g}"}
        entries = (node("qtimetadatafield", node("fieldlabel", k), node("fieldentry", v)) for k, v in fields.items())
        shown = node("presentation", _material(f"<div>{self.text}</div>"), response)
        metadata = node("itemmetadata", node("qtimetadata", *entries))
        item = node("item", metadata, shown, ident=self.ident, title=self.title)
        score = node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
        marking = node("resprocessing", node("outcomes", score), *conditions)
        item.append(marking)
        if self.feedback:
            show = node("displayfeedback", feedbacktype="Response", linkrefid=_FEEDBACK)
            marking.insert(1, node("respcondition", node("conditionvar", node("other")), show, **{"continue": "Yes"}))
            item.append(node("itemfeedback", node("flow_mat", _material(self.feedback)), ident=_FEEDBACK))
        return item


def _material(markup: str) -> Element:
    return node("material", node("mattext", markup, texttype="text/html"))


def _box(**attributes: str) -> Element:
    blank = node("render_fib", node("response_label", ident="answer1"), **attributes)
    return node("response_str", blank, ident=_RESPONSE, rcardinality="Single")


def _test(comparison: str, value: str) -> Element:
    return node(comparison, value, respident=_RESPONSE)


def _within(span: Span) -> list[Element]:
    ends = [_test("vargte", figure(span.low)), _test("varlte", figure(span.high))]
    if span.low == span.high:
        return [node("or", _test("varequal", figure(span.low)), node("and", *ends))]
    return ends


def _right(*tests: Element) -> Element:
    full_marks = node("setvar", "100", action="Set", varname="SCORE")
    return node("respcondition", node("conditionvar", *tests), full_marks, **{"continue": "No"})
