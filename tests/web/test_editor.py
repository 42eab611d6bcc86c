"""Writing a question through the editor's forms."""

import io
import tomllib

import pytest
from PIL import Image

from question_bank import Dataset, built_in, list_families
from quizapp.authoring.editor.editing import edited, form_of
from quizapp.authoring.editor.file_text import rewritten
from quizapp.authoring.editor.formulas import as_on_a_calculator
from quizapp.authoring.editor.notes import notes_on
from quizapp.authoring.editor.typed import ROWS, TEXT, figure_notation
from quizapp.authoring.questions import BLANK, as_own
from tests.web.school import OWN_QUESTION
from tests.web.visitor import soup


def draft_of(school, question):
    return school.teacher.client.get(f"{question}/export").text


def editor(school, question):
    return school.teacher.form(question, "#editor")


def autosave(form, fields):
    return form.visitor.client.post(f"{form.action}/draft", data={**form.fields, **fields}).json


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("1,585", 1585),
        ("95%", 0.95),
        ("−0.5", -0.5),
        ("145,152,160", [145, 152, 160]),
        ("100,000,000", 100_000_000),
        ("$2.50", 2.5),
        ("red, dark green", ["red", "dark green"]),
        ("10-20", "whole(10, 20)"),
        ("2 ½", 2.5),
        ("0,05", "0,05"),
        ("0.1-0.5", "between(0.1, 0.5, 0.1)"),
        ("3,5,8", [3, 5, 8]),
        ("1,585, 1,690", [1585, 1690]),
        ("2.7; 2.8\n", [2.7, 2.8]),
        ("4\n5\n6", [4, 5, 6]),
        ("1\t2\n3\t4", [[1, 2], [3, 4]]),
        ("10 to 20", "whole(10, 20)"),
        ("1.5 to 3", "between(1.5, 3, 0.1)"),
        ("10 to 50 by 5", "between(10, 50, 5)"),
        ("90%, 95% or 99%", "pick(0.9, 0.95, 0.99)"),
        ("red or dark blue", "pick('red', 'dark blue')"),
        ("5 - 3", "5 - 3"),
        ("mean + 2sd", "mean + 2 * sd"),
    ],
)
def test_a_figure_is_read_as_it_is_typed_and_reads_back_the_same(typed, stored):
    figures = figure_notation({"mean", "sd"})
    assert figures.read(typed) == stored == figures.read(figures.show(stored))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("=p(1-p)", "p * (1-p)"),
        ("sd(x)/√n", "sd(x)/sqrt(n)"),
        ("sd √(n)", "sd * sqrt(n)"),
        ("(1-p)(1-p)", "(1-p) * (1-p)"),
        ("2x² n", "2 * x² * n"),
        ("1e-3 + x2", "1e-3 + x2"),
        ("200(100%-5%)", "200 * ((100 / 100)-(5 / 100))"),
        *((unclear, unclear) for unclear in ("s/2n", "1·5", "√2n", "2^2n", "1/(n(n-1))p", "x/n^2 p", "x/-2n")),
        ("sd (x)", "sd (x)"),
        ("2n!", "2 * factorial(n)"),
        ("p^2 (1-p)", "p^2 * (1-p)"),
        ("2p/(n(n-1))", "2 * p/(n * (n-1))"),
        ("5!", "factorial(5)"),
        ("n > 5 and p < 0.5", "n > 5 and p < 0.5"),
        ("chi2_above(x, 2)", "chi2_above(x, 2)"),
    ],
)
def test_a_formula_is_typed_as_on_a_calculator(typed, stored):
    assert as_on_a_calculator(typed, {"p", "n", "x", "x2", "sd"}) == stored


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("It costs $5.", r"It costs \$5."),
        ("${a} and ${b}", r"\${a} and \${b}"),
        (r"$\bar{x}$ is {m}", r"$\bar{x}$ is {m}"),
        ("From {1, 2, 3}, take {max(a, b)}", r"From \{1, 2, 3\}, take {max(a, b)}"),
    ],
)
def test_money_and_sets_stay_text(typed, stored):
    assert (TEXT.read(typed), TEXT.show(stored)) == (stored, typed)


@pytest.mark.parametrize("family", list_families(), ids=lambda family: family.id)
def test_every_family_can_be_copied_and_sent_through_the_forms_with_nothing_lost(family):
    source = as_own(family, family.title)
    boxes = form_of(source, {}).every_box
    assert not [box.id for box in boxes if box.problem] and len({box.id for box in boxes}) == len(boxes)
    sent = {box.id: box.value.replace("\n", "\r\n") for box in boxes}
    assert edited(source, sent, {}).source == source
    changed = edited(source, sent | {"about-minutes": "77"}, {}).source
    assert [line for line in family.source.splitlines() if line.startswith("#") and line not in changed] == []
    copy = built_in().unchecked_family(family.id, changed).generate(3)
    assert copy == family.generate(3).model_copy(update={"minutes": 77})


def test_what_only_the_file_can_say_outlasts_the_forms(school):
    source = "# Ask Sam.\n" + OWN_QUESTION.replace("working = true", 'limits = { least = 0, because = "sales" } # Why')
    question = school.write_question(source)
    editor(school, question).send(
        {"a-answer1-label": "Forecast", "figures-figure1-name": "start", "do": "a-add_a_choice"}
    )
    draft = draft_of(school, question)
    assert "# Ask Sam." in draft and 'because = "sales" } # Why' in draft
    assert list(tomllib.loads(draft)["given"]) == ["start", "b", "t", "sold"]


def test_a_mistake_is_explained_beside_its_box_and_is_kept(school):
    form = editor(school, question := school.write_question())
    notes = autosave(form, {"a-answer2-formula": "sold - predictde"})["notes"]
    assert "Did you mean “predicted”" in notes["a-answer2-formula"]["html"]
    assert "Type a number" in autosave(form, {"a-answer1-marks": "two"})["notes"]["a-answer1-marks"]["html"]
    assert "already" in autosave(form, {"figures-figure2-name": "a"})["notes"]["figures-figure2-name"]["html"]
    assert [editor(school, question).value(f"figures-figure{n}-value").strip() for n in (1, 2)] == [
        "10 to 30",
        "4 to 7 by 0.1",
    ]
    assert "cannot be used yet" in school.teacher.text(editor(school, question).send(do="use").location)


def test_values_are_still_shown_while_another_part_is_half_typed(school):
    question = school.write_question()
    editor(school, question).send(do="a-add_a_number")
    reply = autosave(editor(school, question), {"b-answer1-trial-try_an_answer": "It is outsde the range."})
    assert "<math" in reply["notes"]["a-answer2-formula"]["html"] and "Boxes to finish: 2" in reply["overall"]
    assert "1 of 1" in reply["notes"]["b-answer1-trial-try_an_answer"]["html"]


def test_a_second_tab_overwrites_nothing_until_it_is_told_to(school):
    question = school.write_question()
    first, second = editor(school, question), editor(school, question)
    assert not any(autosave(first, {"about-title": title})["refusal"] for title in ("One", "One more"))
    assert "Not saved" in autosave(second, {"about-title": "Two"})["refusal"]
    asked = second.after({"about-title": "Two", "do": "save"}, "#ask")
    assert asked.after(selector="#editor", reconsider="").value("about-title") == "Two"
    assert "One more" in draft_of(school, question)
    asked.send()
    assert '"Two"' in draft_of(school, question)


def test_a_late_autosave_does_not_undo_a_button_and_undo_does(school):
    form = editor(school, question := school.write_question())
    form.send({"about-title": "Kept", "do": "b-remove"})
    assert autosave(form, {"about-title": "Kep"})["refusal"] and "why_not" not in draft_of(school, question)
    editor(school, question).send(do="undo")
    assert "why_not" in draft_of(school, question) and "Kept" in draft_of(school, question)


def test_a_file_that_is_not_toml_is_kept_and_shown_as_a_file(school):
    question = school.write_question()
    school.teacher.form(f"{question}/file", "#editor").send(source='title = "Broken\n\0', do="save")
    assert "cannot show this file" in school.teacher.text(question) and "Broken" in draft_of(school, question)
    assert all("not valid TOML" in school.teacher.text(f"{question}/{tab}") for tab in ("file", "preview", "check"))
    assert "Ice creams" in school.teacher.text("/bank?words=kiosk")


def test_a_picture_needs_its_description_and_a_bad_one_loses_nothing(school):
    question = school.write_question()
    refused = editor(school, question).after({"about-title": "Typed", "picture": (io.BytesIO(b"<svg/>"), "a.png")})
    assert "not a picture" in refused.text and refused.value("about-title") == "Typed"
    Image.new("RGB", (3000, 2000), "teal").save(photo := io.BytesIO(), "JPEG")
    refused.send(picture=(io.BytesIO(photo.getvalue()), "photo.jpg"))
    assert "Description" in school.teacher.text(f"{question}/check")
    editor(school, question).send({"exhibits-picture1-description": "<b>A kiosk</b>", "do": "use"})
    assert school.teacher.page(f"{question}/preview").select_one("img.picture")["alt"] == "<b>A kiosk</b>"
    assert school.teacher.client.get(f"{question}/page.png").data.startswith(b"\x89PNG")


def test_a_fault_is_shown_with_its_variant_and_a_lesser_one_can_be_accepted(school):
    question = school.write_question()
    check = editor(school, question).send({"b-answer1-model_answer": "It is too cold.", "do": "use"}).location
    assert school.teacher.page(check).select_one("#faults a")["href"] == f"{question}/preview?variant=1"
    stale = school.teacher.form(check)
    editor(school, question).send({"about-title": "Other", "do": "save"})
    assert "has changed since it was checked" in stale.after().text and "Version 1 is in use" in school.teacher.text(
        check
    )
    school.teacher.form(check).send()
    assert "Version 2 is in use" in school.teacher.text(check)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("", "empty"),
        ("section = 5", "double square brackets"),
        (OWN_QUESTION.replace('a + b * t"\nworking', "__import__('os')\"\nworking"), "function"),
        (
            OWN_QUESTION.replace('"whole(10, 30)"', '"sum(several(999, sum(several(999, whole(1, 2)))))"'),
            "too much work",
        ),
        (OWN_QUESTION.replace('"fit"', '"elsewhere"'), "no topic"),
        (OWN_QUESTION + "#" * 200_000, "200,000 bytes"),
    ],
    ids=range(6),
)
def test_an_import_that_cannot_be_used_is_refused_and_leaves_nothing(school, source, said):
    page = soup(school.teacher.post("/questions", {"file": (io.BytesIO(source.encode()), "own.toml")}))
    assert said in page.select_one("#errors").text and not page.select(".rows")


def test_text_that_looks_like_a_list_of_numbers_is_still_text(school):
    form = editor(school, question := school.write_question())
    assert not autosave(form, {"about-opening_text": "CI = [1,200, 1,500]"})["refusal"]
    assert editor(school, question).value("about-opening_text") == "CI = [1,200, 1,500]"


def test_any_two_things_can_be_added_and_left_empty():
    def pressed(source):
        actions = [action.id for group in form_of(source, {}).walk() for action in group.actions]
        return [edited(source, {}, {}, action).source for action in actions]

    for source in (twice for once in pressed(BLANK) for twice in pressed(once)):
        assert notes_on(source, "own-1", {}).overall


def test_a_table_may_be_pasted_as_markdown():
    assert ROWS.read("| x | 1 |\n|---|:-:|\n| y | 2 |") == ROWS.read("x | 1\ny | 2") == [["x", "1"], ["y", "2"]]


def after(source, *sendings):
    """Each sending is what was typed, or the button that was pressed."""
    for each in sendings:
        source = (edited(source, {}, {}, each) if isinstance(each, str) else edited(source, each, {})).source
    return source


def shown_in(source):
    return {box.id: box.value for box in form_of(source, {}).every_box}


def faults_in(source):
    return {name: note.text for name, note in notes_on(source, "own-1", {}).by_box.items() if note.tone}


def test_a_formula_may_be_typed_before_the_figure_that_it_uses():
    early = {"a-answer1-formula": "p(1 - p)", "figures-conditions": "p(a + 1) > 0", "figures-figure2-value": "p a"}
    source = after(OWN_QUESTION, early, "figures-add_a_figure")
    source = after(source, {"figures-figure5-name": "p", "figures-figure5-value": "0.3"})
    assert [shown_in(source)[name] for name in early] == ["p * (1 - p)", "p * (a + 1) > 0", "p * a"]
    assert faults_in(source) == {}


def test_a_namesake_is_no_longer_at_fault_once_the_other_is_removed():
    twice = after(OWN_QUESTION, "figures-add_a_figure", {"figures-figure5-name": "t", "figures-figure5-value": "20"})
    assert "figures-figure5-name" in faults_in(twice)
    assert faults_in(after(twice, "figures-figure3-remove")) == {}


@pytest.mark.parametrize(
    ("sendings", "symbols"),
    [
        ([{"figures-figure1-name": "b", "figures-figure2-name": "a"}], {"b": "A", "a": "B"}),
        ([{"figures-figure2-name": "a"}, {"figures-figure2-name": "c"}], {"a": "A", "c": "B"}),
        ([{"figures-figure1-name": "t"}, {"figures-figure1-name": "a"}], {"a": "A", "b": "B"}),
        ([{"figures-figure1-name": ""}, {"figures-figure1-name": "c"}], {"c": "A", "b": "B"}),
        ([{"figures-figure2-name": "a"}, "figures-figure1-remove"], {"a": "B"}),
        (["figures-figure1-remove"], {"b": "B"}),
    ],
)
def test_a_symbol_stays_with_its_figure(sendings, symbols):
    source = after(OWN_QUESTION, {"figures-figure1-symbol": "A", "figures-figure2-symbol": "B"}, *sendings)
    assert tomllib.loads(source)["symbols"] == symbols


def test_a_branch_that_is_renamed_keeps_its_place():
    first, second = "exhibits-plot1-branch1-path", "exhibits-plot1-branch2-path"
    tree = after(OWN_QUESTION, "exhibits-add_a_tree", "exhibits-plot1-add_a_branch", {first: "Rd", second: "Blue"})
    assert list(tomllib.loads(after(tree, {first: "Red"}))["plot"]["plot1"]["branches"]) == ["Red", "Blue"]


def test_a_step_that_is_renamed_keeps_its_place_and_its_comments():
    steps = '\n[step.first]\nformula = "1"  # By hand\n\n[step.second]\n# Checked\nformula = "2"\n'
    renamed = after(OWN_QUESTION + steps, {"steps-step1-name": "other"})
    assert renamed.split() == (OWN_QUESTION + steps.replace("first", "other")).split()


def test_a_comment_that_loses_its_place_goes_to_the_top():
    texts = '''a = "\\" # 1"\nb = \'# 2\'\nc = """\n# 3 """"\nd = \'\'\'it\'s\n# 4\'\'\'\n'''
    source = f'{texts}[gone]\n  #It\'s indented\ne = 1  # "Beside"\n[kept]\nf = 2  # Stays\n'
    raw = tomllib.loads(source)
    del raw["gone"]
    assert rewritten(source, raw) == f'#It\'s indented\n# "Beside"\n{texts}[kept]\nf = 2  # Stays\n'


@pytest.mark.parametrize(
    ("chosen", "rows", "kept"),
    [
        ({"data-for_each_student": "nudge"}, 40, {"vary": "nudge", "rows": 8}),
        ({"data-for_each_student": "no", "data-how_many_rows": ""}, 40, {"vary": "no"}),
        ({"data-how_many_rows": "12"}, 20, {"vary": "sample", "rows": 12}),
    ],
)
def test_other_saved_data_keeps_what_each_student_gets(chosen, rows, kept):
    def pairs(count):
        return Dataset.of({axis: {"name": axis, "values": list(range(count))} for axis in "xy"})

    saved = {"First": lambda: pairs(50), "Second": lambda: pairs(rows)}
    first = edited(OWN_QUESTION, {}, saved, "data-use_first").source
    data = tomllib.loads(edited(first, chosen, saved, "data-use_second").source)["dataset"]
    assert len(data.pop("x")["values"]) == len(data.pop("y")["values"]) == rows and data == kept


def test_a_sample_that_the_new_data_is_too_short_for_is_shown_at_its_box():
    pairs = Dataset.of({axis: {"name": axis, "values": [1, 2, 4, 7, 9]} for axis in "xy"})
    sampled = after(
        OWN_QUESTION, "data-type_paired_data", {"data-for_each_student": "sample", "data-how_many_rows": "8"}
    )
    change = edited(sampled, {}, {"Few": lambda: pairs}, "data-use_few")
    assert "has 5 rows" in notes_on(change.source, "own-1", {}).by_box["data-how_many_rows"].text
    assert edited(OWN_QUESTION, {}, {"Few": lambda: pairs}, "data-use_few").place == change.place == "data"


def test_a_page_whose_question_was_deleted_can_be_kept_as_a_new_one(school):
    form = editor(school, question := school.write_question())
    school.teacher.confirm(f"{question}/delete")
    assert "has been deleted" in autosave(form, {"about-title": "Kept"})["refusal"]
    kept = form.send({"about-title": "Kept", "do": "save"}).location
    assert tomllib.loads(draft_of(school, kept)) == tomllib.loads(OWN_QUESTION) | {"title": "Kept"}
    assert form.send({"about-title": "Kept", "do": "save"}).location == kept != question


def test_the_preview_says_when_it_is_not_of_the_version_in_use(school):
    question = school.write_question()
    assert "without this draft" not in school.teacher.text(f"{question}/preview")
    autosave(editor(school, question), {"about-minutes": "9"})
    assert "Version 1 is in use, without this draft's changes" in school.teacher.text(f"{question}/preview")


def test_a_bar_inside_a_cell_does_not_split_it():
    assert ROWS.read("P(A | B) | 0.3 | P(B|A)") == [["P(A | B)", "0.3", "P(B|A)"]]
    pasted = ROWS.read("\t|x|\nP(A|B)\t0.3")
    assert pasted == [["", "|x|"], ["P(A|B)", "0.3"]] == ROWS.read(ROWS.show(pasted))


def test_rewording_a_solution_leaves_its_working_in_place():
    source = OWN_QUESTION.replace('that day."', 'that day."\nconclude = ["First.", { work = ["residual"] }, "So."]')
    reworded = after(source, {"a-end_of_the_solution": "One.\nTwo.\nThree."})
    assert tomllib.loads(reworded)["section"][0]["conclude"] == ["One.", {"work": ["residual"]}, "Two.", "Three."]


def test_the_table_of_a_teachers_data_follows_the_data():
    one_column = after(OWN_QUESTION, "data-type_one_column")
    pairs = Dataset.of({"x": {"name": "Age", "values": [1, 2, 3]}, "y": {"name": "Price", "values": [9, 7, 4]}})
    paired = edited(one_column, {}, {"Cars": lambda: pairs}, "data-use_cars").source
    assert list(tomllib.loads(paired)["table"]["table1"]["columns"].values()) == ["{x}", "{y}"]
    for source in (one_column, paired):
        assert tomllib.loads(after(source, "data-remove")) == tomllib.loads(OWN_QUESTION)


@pytest.mark.parametrize("removal", ["b-answer2-remove", "b-remove"])
def test_a_table_to_fill_in_goes_with_its_part(removal):
    assert "table" not in tomllib.loads(after(OWN_QUESTION, "b-add_a_table_to_fill_in", removal))


@pytest.mark.parametrize(
    ("action", "place"),
    [
        ("a-move_down", "b"),
        ("a-answer2-move_up", "a-answer1"),
        ("a-remove", ""),
        ("a-answer1-remove", "a"),
        ("b-add_a_number", "b-answer2"),
    ],
)
def test_the_page_goes_to_what_was_moved_or_added(action, place):
    assert edited(OWN_QUESTION, {}, {}, action).place == place


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("a-answer2-marks", "-1", "0.01"),
        ("b-answer1-marks", "0", "0.01"),
        ("a-answer2-name", "", "still needed"),
        ("a-answer2-name", "the residual", "cannot be a name"),
        ("a-answer2-name", "predicted", "Two parts"),
        ("a-answer2-name", "t", "Two things"),
        ("about-minutes", "5.5", "whole number"),
    ],
)
def test_a_mistake_is_shown_at_the_box_that_has_it(name, typed, said):
    faults = faults_in(after(OWN_QUESTION, {name: typed}))
    assert list(faults) == [name] and said in faults[name]


def test_a_wrong_option_with_an_empty_condition_can_still_be_edited():
    choice = '[[section.part]]\nname = "c"\nmarks = 1\nright.Yes = ""\nwrong.No = { when = "" }\n'
    assert shown_in(OWN_QUESTION + choice)["b-answer2-wrong1-option"] == "No"


def test_a_picture_that_a_stale_page_cannot_add_is_not_dropped_in_silence(school):
    question = school.write_question()
    stale = editor(school, question)
    editor(school, question).send({"about-title": "Newer", "do": "save"})
    Image.new("RGB", (30, 20)).save(photo := io.BytesIO(), "PNG")
    assert "picture is not added" in soup(stale.send(picture=(io.BytesIO(photo.getvalue()), "a.png"))).text


@pytest.mark.parametrize("family", ["slope-test", "rank-with-ties"])
def test_an_option_that_is_reworded_stays_in_its_place(family):
    source = built_in().family(family).source
    keys = {name: text for name, text in shown_in(source).items() if name.endswith("-option")}
    for name in keys:
        shown = shown_in(after(source, {name: "other"}))
        assert {each: shown[each] for each in keys} == keys | {name: "other"}


def test_a_figure_can_be_renamed_where_the_file_cannot_be_changed_in_place():
    renamed = after(built_in().family("spearman").source, {"cases-case2-figure1-name": "other"})
    assert shown_in(renamed)["cases-case2-figure1-name"] == "other"
