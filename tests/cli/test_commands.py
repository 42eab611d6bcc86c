import json

import pytest
from click.testing import CliRunner

from quizapp.cli import main
from tests.examples import STUDY_HOURS
from tests.tables.test_workbooks import workbook


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def study_table(tmp_path):
    table = tmp_path / "study.csv"
    table.write_text(
        "Hours,Score\n" + "".join(f"{x},{y}\n" for x, y in zip(STUDY_HOURS.x.values, STUDY_HOURS.y.values, strict=True))
    )
    return table


def test_families():
    assert {"id": "pearson", "marks": 5, "topic": "correlation"}.items() <= next(
        family for family in json.loads(run("families", "--json").stdout) if family["id"] == "pearson"
    ).items()
    assert "full-analysis" in run("families").stdout


def test_generate_then_mark():
    questions = lines(run("generate", "regression-line", "--seed", 7, "--count", 2, "--json"))
    assert [question["seed"] for question in questions] == [7, 8]
    answers = {part["id"]: part["key"] for part in questions[1]["parts"]}
    requests = [
        {"question": questions[1], "answers": answers},
        {"family": "regression-line", "seed": 8, "answers": answers},
    ]
    assert [result["score"] for result in lines(run("mark", "-", stdin="\n".join(map(json.dumps, requests))))] == [5, 5]


def test_generate_prints_for_people():
    assert "Solution:" in run("generate", "spearman", "--seed", 1).stdout


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("{", "not one JSON object"),
        ("[]", "request"),
        ('{"answers": {}}', "give a question"),
        ('{"family": "nope", "seed": 1, "answers": {}}', "no family 'nope'"),
        ('{"family": "pearson", "seed": -1, "answers": {}}', "0 or more"),
        ('{"family": "pearson", "seed": 1, "answers": {"sxx": []}}', "answers.sxx"),
        (
            json.dumps({"family": "regression-line", "dataset": STUDY_HOURS.to_json(), "answers": {"prediction": "1"}}),
            '"at"',
        ),
    ],
)
def test_a_bad_line_gives_an_error_in_its_place(line, reason):
    result = run(
        "mark", "-", stdin=f'{line}\n{{"family": "pearson", "seed": 1, "answers": {{"sxx": 1, "syy": null}}}}\n'
    )
    bad, good = lines(result)
    assert (result.exit_code, good["marks"]) == (1, 5)
    assert reason in bad["error"]


def test_solve_prints_the_worked_analysis(study_table):
    printed = " ".join(run("solve", study_table).stdout.split())
    for expected in ("= 355 / 82.5 = 4.30", "43.03 + 4.30x", "Regression 1527.58 1 1527.58 1902.26", "p = 8.4 × 10⁻¹¹"):
        assert expected in printed


def test_solve_takes_a_sheet_a_direction_and_rows():
    across = [["Hours", 1, 2, 3, 9], ["Mark", 4, 5, 7, 9], ["Age", 17, 18, 17, 16]]
    book = workbook(First=[["a", "b"], [1, 2], [3, 5], [4, 4]], Second=across)

    def mean_x(*options):
        return json.loads(run("solve", "-", "--json", *options, stdin=book).stdout)["mean_x"]

    assert mean_x("--x", "Hours", "--y", "Mark") == 3.75
    assert mean_x("--sheet", "second", "--along", "rows", "--x", 1, "--y", 3, "--leave-out", 5) == 2
    assert 'only "First" was read' in run("solve", "-", "--x", "Height", stdin=book).stderr


def test_solve_can_swap_the_columns(study_table):
    assert json.loads(run("solve", study_table, "--x", "Score", "--y", "Hours", "--json").stdout)["mean_x"] == 71


@pytest.mark.parametrize(
    "table", ["x,y\n1,1\n1,2\n1,3\n", "x,y\n1,5\n2,5\n3,5\n", "x,y\n1,-2\n2,-4\n", "x,y\n1,2\n2,4\n3,6\n"]
)
def test_solve_gives_the_reason_for_what_is_undefined(table):
    assert "Not defined, because" in run("solve", "-", stdin=table).stdout
    assert json.loads(run("solve", "-", "--json", stdin=table).stdout)["f"] is None


@pytest.mark.parametrize("arguments", [("solve", "missing.csv"), ("generate", "nope"), ("solve", "-")])
def test_bad_input_is_one_message_on_standard_error(arguments):
    result = run(*arguments, stdin="x,y\n1,2\n")
    assert result.exit_code and not result.stdout
    assert result.stderr.count("Error:") == 1


def test_verify():
    assert "All passed" in run("verify", "pearson", "--seeds", 2, "--jobs", 1).stdout
