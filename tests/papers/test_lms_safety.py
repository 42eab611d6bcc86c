"""Users' text stays text in the exports, and nothing secret gets into them."""

from functools import partial
from xml.etree.ElementTree import fromstring

import pytest

from question_bank import generate
from tests.papers.making import moodle_files, qti_zip
from tests.papers.test_lms import GAP, canvas, gaps, in_order_asked, issued, moodle, moodle_xml, own_data, shown

HOSTILE = r"<b>{1:NM:=1}$x$ ]]> & #~} {#1} \(y\) @@PLUGINFILE@@" + "\\"


@pytest.mark.parametrize("family", ["full-analysis", "covariance", "residual-analysis"])
def test_hostile_names_stay_text(family):
    question = generate(family, 1, dataset=own_data(f"{HOSTILE}\x0b."))
    quiz = moodle(question, title=f"{HOSTILE}\x00")
    package, _ = canvas(question, title=f"{HOSTILE}\x00")
    in_gaps = [text for _, answers in gaps(quiz) for _, *texts in answers for text in texts]
    assert len(gaps(quiz)) == len(in_order_asked(question))
    assert family != "covariance" or any(HOSTILE in shown(text) for text in in_gaps)
    in_moodle = [GAP.sub("", text.text or "") for text in quiz.findall("question/*[@format]/text")] + in_gaps
    in_canvas = [text.text for text in fromstring(package.read(package.namelist()[0])).findall(".//{*}mattext")]
    for texts in (in_moodle, in_canvas):
        assert any(HOSTILE in shown(text) for text in texts)
        assert not any(active in text for text in texts for active in ("<b>", "{1:NM", "{#1}", "@@PLUGINFILE@@\\"))
    assert fromstring(package.read(package.namelist()[1])).findtext("{*}title").startswith(HOSTILE)


def test_a_letter_in_brackets_is_not_left_for_moodle_to_show_as_an_icon():
    quiz = moodle(generate("regression-line", 1, dataset=own_data("sales (y) of (n) shops")))
    texts = [text.text or "" for text in quiz.findall("question/*[@format]/text")]
    assert any("sales (y) of (n) shops" in shown(text) for text in texts)
    assert not any("(y)" in text or "(n)" in text for text in texts)


def test_output_is_repeatable_and_holds_no_seed_or_family_title():
    questions = [issued(family).model_copy(update={"title": "GIVEAWAY"}) for family in ("full-analysis", "spearman")]
    unseeded = [question.model_copy(update={"seed": None}) for question in questions]
    for export in (partial(moodle_files, "Paper", 60), partial(qti_zip, "Paper")):
        assert export({"A": questions}) == export({"A": unseeded})
    package, _ = canvas(*questions)
    assert {entry.date_time[0] for entry in package.infolist()} == {1980}
    assert b"GIVEAWAY" not in moodle_xml("Paper", {"A": questions}) + b"".join(map(package.read, package.namelist()))
