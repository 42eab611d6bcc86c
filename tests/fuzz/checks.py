"""What must hold of each reader, whatever it is given. Each check lets the reader's own refusal through."""

import json
import math
import re

from question_bank import Dataset, analyse, generate, mark
from question_bank.kinds import echo_of
from question_bank.kinds.points import read_points
from question_bank.marking.notation import read_number
from question_bank.papers.blueprint import Blueprint
from question_bank.requests import Request
from question_bank.tables import pick_pairs, read_table
from question_bank.tables.pairs import column_choices
from question_bank.worked_analysis import worked_analysis
from quizapp.classes.roster_file import layout_of, read_roster, roster_table
from quizapp.cli.terminal import print_analysis
from tests.examples import keys


def storable(value):
    if isinstance(value, dict | list | tuple):
        return all(map(storable, value.values() if isinstance(value, dict) else value))
    return not (isinstance(value, str) and re.search("[\0\ud800-\udfff]", value))


def number(text):
    assert all(reading.value.is_finite() for reading in read_number(text))
    echo_of("proportion", text)


def points(text):
    assert all(math.isfinite(value) for point in read_points(text) for value in point)


def sound(result, answers):
    json.dumps(result.to_json(), allow_nan=False)
    assert 0 <= result.score <= result.marks
    for name, part in result.parts.items():
        assert 0 <= part.score <= part.marks
        for start, end in (span for reason in part.reasons or () for span in reason.spans):
            assert 0 <= start <= end <= len(answers[name])


def request(given):
    asked = Request.from_json(given)
    sound(asked.marked(), asked.answers)
    if asked.dataset:
        question = generate(asked.family, asked.seed, dataset=asked.dataset, at=asked.at)
        for answers in (keys(question), dict.fromkeys(keys(question), "1e300")):
            sound(mark(question, answers), answers)


def table(data):
    read = read_table(data)
    assert storable([read.notes, *(row.cells for row in read.rows)])
    column_choices(read)
    pairs = pick_pairs(read)
    json.dumps(analyse(pairs.xs, pairs.ys).values, allow_nan=False)
    x, y = {"name": pairs.x_name[:200], "values": pairs.xs}, {"name": pairs.y_name[:200], "values": pairs.ys}
    print_analysis(worked_analysis(Dataset.from_json({"x": x, "y": y})))


def roster(data):
    assert storable([vars(entry) for entry in read_roster(layout_of(roster_table(data)))])


def blueprint(data):
    read = Blueprint.from_toml(data)
    assert storable([read.to_json(), read.plan(1).to_json()])
