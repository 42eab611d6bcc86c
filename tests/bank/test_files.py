"""What a family's file can say."""

import re
import tomllib
from pathlib import Path

import pytest

from question_bank import Bank, Dataset, InputError, Question, built_in, generate, mark
from question_bank.papers.blueprint import Blueprint
from question_bank.papers.paper_set import variants
from question_bank.papers.plan import Plan
from question_bank.papers.variants import variant
from question_bank.render.maths import to_html
from question_bank.render.working import worked_line
from question_bank.verify import faults
from tests.bank.files import FIXED, SIMPLE, changed, family, with_parts
from tests.examples import keys

DOCS = Path(__file__).parents[2] / "docs"
ONE = '{ name = "b", marks = 1, formula = "1 + 1" }'
A_PLUS_MEAN = '{ name = "b", marks = 1, formula = "a + mean" }'


def blocks_in(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


def statuses(question, answers):
    return {name: part.status for name, part in mark(question, answers).parts.items() if name in answers}


def test_the_guide_builds_a_question_that_verifies():
    first, *pieces, whole = blocks_in("authors/writing-a-file.md")[:-5]
    assert keys(family(first).generate(0)) == {"share": "0.106"}
    assert [piece for piece in pieces if piece not in whole] == []
    assert [fault for seed in (None, *range(50)) for fault in faults(family(whole), seed)] == []


def test_the_guides_other_examples_work():
    money, listed, two_way, tail, _ = blocks_in("authors/writing-a-file.md")[-5:]
    top, ask = 'title = "T"\nminutes = 1\n', '[[section]]\nask = "Go."\npart = [{ name = "%s", marks = 1%s }]\n'
    bills = family(
        top
        + money
        + listed.replace("[given]", "[given]\nmean = 7.5\nlevel = 0.9")
        + ask % ("m", ', formula = "mean(x)"')
    )
    assert (
        bills.generate(0, given={"x": [1, 2, 6]}).prompt
        == r"Sam's 3 bills have mean $\bar{x}$ = \$7.50. Use a level of 90%."
    )
    counts = family(f'{top}text = "T"\n{two_way}').generate(0, given={"seen": [[10, 20, 30], [20, 20, 20]]})
    (section,) = counts.sections
    assert section.exhibits[0].rows[::2] == (("Men", "10", "20", "30", "60"), ("Total", "30", "40", "50", "120"))
    assert section.grids[0].header == ("", "Bus", "Car", "Train")
    assert section.solution[-1].rows[1][:4] == ("Women", "15", "20", "25")
    tails = family(top + 'text = "{side}"\n' + tail.replace("[given]", "[given]\nz = 1") + ask % ("share", ""))
    seen = {(question.prompt, question.step("share").routes) for question in map(tails.generate, range(8))}
    assert seen == {("more than", ("normal_above(z)",)), ("less than", ("normal_below(z)",))}


def test_the_references_tables_and_plot_are_drawn():
    (example,) = blocks_in("authors/file-reference.md")
    given = "x = [1, 2, 3, 4, 5]\nage = [1, 2]\nprice = [9, 7]\na = 11\nb = -2\nc = 3\nd = 4"
    show = 'show = ["{weights}", "{counts}", "{fit}"]'
    weights, counts, fit = with_parts(ONE.replace('"b"', '"e"'), given, show, example).generate(0).exhibits
    assert (weights.rows[0], counts.rows[0]) == (("Bag", *"ABCDE"), ("Men", "11", "−2"))
    assert fit.curves[0].points == fit.points == ((1, 9), (2, 7))


def test_a_question_is_worth_the_sum_of_its_parts():
    assert family(SIMPLE).marks == family(SIMPLE).generate(0).marks == 1.5


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("{a} {a + 0} {a:1} {a:2sf} {a:usual} {p:%} {p / 100:p}", "−1.23456 −1.23 −1.2 −1.2 −1.23 95% 0.0095"),
        ("{0:2} {-0.001:2} {0.001:0} {0}", "0.00 0.00 0 0"),
        ("${a:+}x {1:+term}y {p:%}$", r"$- 1.23456x + y 95\%$"),
        (r"$\frac{{p}}{n} \bar{x}^{2} = {p}$", r"$\frac{0.95}{n} \bar{x}^{2} = 0.95$"),
        (r"\${p} \{1, 2\} {x}", r"\$0.95 {1, 2} 1, 2.5"),
        ("${a}^2$ {item(x, 2) / 3} {max(a, -9)}", "$(-1.23456)^2$ 0.833 −1.23456"),
        ("${p / a:working}$", r"$\frac{0.95}{-1.23456} = -0.770$"),
    ],
)
def test_figures_in_text(text, printed):
    made = family(
        changed('"Find the standard error."', f"'{text}'", "[given]", "[given]\na = -1.23456\np = 0.95\nx = [1, 2.5]")
    )
    assert made.generate(0).sections[0].prompt == printed


def test_text_stays_text():
    prompt = family(changed("A sample", "<b>A</b> $a<b$ sample")).generate(0).prompt
    assert "<b>" not in to_html(prompt)


def test_a_table_of_boxes_follows_through():
    question = with_parts(
        '{ name = "expected", marks = 2, formula = "times_table(row_totals(seen), column_totals(seen)) / sum(seen)" },'
        '{ name = "chi", marks = 1, formula = "sum((seen - expected)^2 / expected)" }',
        "seen = [[10, 30], [20, 40]]",
    ).generate(0)
    question = Question.model_validate_json(question.model_dump_json())
    assert list(keys(question).values()) == ["12.00", "28.00", "18.00", "42.00", "0.794"]
    answers = keys(question) | {"expected_1": "14", "chi": "1.603"}
    assert statuses(question, answers)["chi"] == "followed_through"


def test_a_slip_may_name_its_own_step():
    question = family(changed('"sd / n"', '"se^2"', text=FIXED)).generate(0)
    assert mark(question, {"se": "1.5625"}).parts["se"].feedback == "Divide by √n."


def test_only_the_figures_that_are_used_are_kept():
    assert with_parts('{ name = "b", marks = 1, formula = "a" }', 'secret = 4\na = "secret + 1"').generate(
        0
    ).givens.keys() == {"a"}


def test_a_dataset_replaces_named_columns():
    more = '[variable.before]\nname = "pulse"\n[variable.after]\nname = "later pulse"'
    made = with_parts(
        '{ name = "gain", marks = 1, formula = "mean(after - before)" }',
        "before = [1, 2, 3]\nafter = [2, 3, 4]",
        more=more,
    )
    own = Dataset.from_json(
        {name: {"name": name, "values": values} for name, values in (("before", [1, 1, 1, 1]), ("after", [2, 4, 6, 8]))}
    )
    assert made.generate(0).dataset.columns["after"].name == "later pulse"
    assert (keys(made.generate(0, dataset=own)), made.generate(0, dataset=own).dataset) == ({"gain": "4.00"}, own)
    for refuser, reason in ((built_in().family("pearson"), "columns x and y"), (family(SIMPLE), "its own figures")):
        with pytest.raises(InputError, match=reason):
            refuser.generate(0, dataset=own)


def test_given_replaces_some_figures_and_leaves_the_rest():
    drawn, fixed = generate("mean-interval", 4), generate("mean-interval", 4, given={"n": 9})
    assert (fixed.givens["n"].value, fixed.givens["sd"]) == (9, drawn.givens["sd"])
    assert "sample of 9 " in fixed.prompt


@pytest.mark.parametrize(
    ("name", "given", "said"),
    [
        ("mean-interval", {"levl": 0.9}, "no given 'levl'. Did you mean “level”"),
        ("mean-interval", {"se": 1}, "no given 'se'"),
        ("mean-interval", {"n": 1}, "at least 2"),
        ("mean-interval", {"n": 8.5}, "whole number"),
        ("mean-interval", {"n": [8, 9]}, "must be a number"),
        ("mean-interval", {"n": "8"}, "must be a number"),
        ("mean-interval", {"n": None}, "cannot be used"),
        ("mean-interval", {"sd": -1}, "above 0"),
        ("mean-interval", {"level": 95}, "between 0 and 1"),
        ("sample-size", {"case": "bread"}, "one of: mean"),
        ("pearson", {"x": [1, 2, 3]}, "x and y together"),
        ("pearson", {"x": [1, 2, 3], "y": [1, 2]}, "x has 3 values"),
        ("pearson-from-sums", {"sum_x": 1, "sd_x": 1}, "not given with"),
        ("r-from-coefficients", {"b_yx": 2, "b_xy": 2}, "between −1 and 1"),
        ("interpret-slope", {"at": 1}, "no use of at"),
    ],
)
def test_an_impossible_given_is_refused(name, given, said):
    with pytest.raises(InputError, match=said):
        generate(name, 0, given=given)


def plan_of(folder, text):
    (folder / "mine.toml").write_text(text, "utf-8")
    return Blueprint.from_toml(b'[[section]]\nfamilies = ["mine.toml", "pearson"]', folder).plan(1)


def test_variants_of_fixed_figures_end(tmp_path):
    made = list(variants(plan_of(tmp_path, FIXED), 1, 40))
    assert [len({each.questions[place].prompt for each in made}) for place in (0, 1)] == [1, 40]


def test_a_plan_keeps_its_families_and_what_they_share(tmp_path):
    plan = plan_of(tmp_path, SIMPLE)
    before, stored = variant(plan, 1, "A"), plan.to_json()
    (tmp_path / "mine.toml").unlink()
    assert variant(Plan.from_json(stored), 1, "A") == before
    stored["shared"]["correlation"] = stored["shared"]["correlation"].replace("Correlation coefficient", "As it was")
    assert variant(Plan.from_json(stored), 1, "A")[1].part("pearson_r").label == "As it was, $r$"


def test_a_blueprint_from_a_form_cannot_name_a_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text(SIMPLE, "utf-8")
    with pytest.raises(InputError, match="There is no family"):
        Blueprint.from_json({"section": [{"families": [str(file)]}]})


@pytest.mark.parametrize(
    ("text", "units", "heading"),
    [
        ("[[section]]\nmarks = 5\ncount = 40", {"correlation-and-regression"}, "Correlation and regression"),
        ('units = ["intervals"]\n[[section]]\nmarks = 5', {"intervals"}, "Intervals"),
        ('[[section]]\nmarks = 5\ntopics = ["confidence-intervals"]', {"intervals"}, "Intervals"),
        (
            '[[section]]\nmarks = 5\nunits = ["intervals"]\n[[section]]\nmarks = 2',
            {"intervals", "correlation-and-regression"},
            "Statistics",
        ),
    ],
)
def test_units_in_a_blueprint(text, units, heading):
    blueprint = Blueprint.from_json(tomllib.loads(text))
    assert ({each.unit for each in blueprint.plan(1).sources}, blueprint.heading) == (units, heading)


def test_a_unit_a_topic_and_a_family_are_files():
    bank = Bank(
        {
            "a-unit/a-topic/mine": changed("[given]", 'use = ["spread"]\n[given]', "sd / sqrt(n)", "root"),
            "b/unit": 'title = "First"\norder = 1',
            "b/spread/topic": 'title = "Spread"\nstep.root.formula = "sd / sqrt(n)"',
        }
    )
    assert (bank.usual_unit, bank.topic_titles) == ("b", {"spread": "Spread", "a-topic": "A topic"})
    assert [(each.id, each.unit, faults(each, None)) for each in bank.families] == [("mine", "a-unit", [])]


def test_a_given_above_the_case_may_rest_on_it():
    cases = "[case.small]\ngiven.mean = 5\n[case.large]\ngiven.mean = 500"
    made = with_parts(A_PLUS_MEAN, "a = \"mean + 1\"\ncase = \"pick('small', 'large', 'large')\"", more=cases)
    assert {keys(made.generate(seed))["b"] for seed in range(10)} == {"11.00", "1001.00"}


def test_a_cases_conditions_join_the_files():
    made = with_parts(A_PLUS_MEAN, "a = 1\nmean = 1", 'require = "a > 0"', '[case.only]\nrequire = "a < 10"')
    for a in (-1, 11):
        with pytest.raises(InputError, match="it needs a"):
            made.generate(0, given={"a": a})


def test_a_replaced_column_keeps_its_count_right():
    part, given = (
        '{ name = "b", marks = 1, formula = "sum(x) / n" }',
        'n = "whole(6, 9)"\nx = "several(n, whole(1, 9))"',
    )
    question = with_parts(part, given, more='[variable.x]\nname = "weight"').generate(0, given={"x": [1, 2, 6]})
    assert statuses(question, {"b": "3"}) == {"b": "right"}
    with pytest.raises(InputError, match="count"):
        with_parts(part, "n = 2\nx = [1, 2]").generate(0, given={"x": [1, 2, 6]})


def test_a_worked_table_keeps_its_rows_when_it_is_followed_through():
    parts = '{ name = "r", marks = 1, formula = "2 * o" }, { name = "t", marks = 1, formula = "row_totals(r)" }'
    question = with_parts(parts, "o = [[1, 2], [3, 4]]").generate(0)
    assert statuses(question, keys(question) | {"r_2": "5", "t_1": "7"})["t_1"] == "followed_through"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("log(a, 2)", r"\log_{2}(a) = \log_{2}(8) = 3"),
        ("sum(x) * a", r"(\sum x) \, a = 3 \times 8 = 24"),
        ("if(a > 2, a / 2, a)", r"\frac{a}{2} = \frac{8}{2} = 4"),
        ("t_inverse(1 - 0.05 / 2, a - 1)", r"t_{1 - 0.05/2,\,a - 1} = t_{0.975,\,7} = 2.36"),
        ("lambda * price", r"\lambda \times \text{price} = 2 \times 3 = 6"),
        ("factorial(a - 5)", "(a - 5)! = (8 - 5)! = 6"),
    ],
)
def test_a_worked_line_states_its_formula(text, line):
    part = f'{{ name = "b", marks = 1, formula = "{text}" }}'
    question = with_parts(part, "a = 8\nx = [1, 2]\nlambda = 2\nprice = 3").generate(0)
    assert " = ".join(worked_line(question, question.sections[0].solution[0], question.values())[1:]) == line
