"""What a simulated student is given to practise."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from question_bank import list_families
from quizapp.practice.needs import Needs, PastQuestion
from tests.examples import TOPICS

START = datetime(2027, 3, 1, tzinfo=UTC)


def practise(record, count, share_in, rng):
    for _ in range(count):
        now = START + timedelta(minutes=6 * len(record))
        family = Needs(record, [each for each in list_families() if each.topic in TOPICS], now).pick(rng).family
        record.append(PastQuestion(family.id, family.topic, share_in(family.topic), now))
    return Counter(outcome.topic for outcome in record[-count:])


@pytest.mark.parametrize("weak", ["ranks", "curves", "inference"])
def test_a_weak_topic_comes_up_most_and_less_once_it_improves(weak):
    record, rng = [], random.Random(1)
    before = practise(record, 60, lambda topic: 0.3 if topic == weak else 0.95, rng)
    assert before.most_common(1)[0][0] == weak
    assert set(before) == set(TOPICS)
    assert practise(record, 60, lambda topic: 0.95, rng)[weak] < before[weak] / 2


def test_a_missed_question_comes_back_after_a_gap():
    families = [family for family in list_families() if family.topic == "ranks"]
    record = [PastQuestion(families[0].id, "ranks", 0, START), PastQuestion(families[1].id, "ranks", 1, START)]
    soon, later = (Needs(record, families, START + timedelta(minutes=gap)).pick(random.Random(1)) for gap in (1, 30))
    assert soon.family not in families[:2]
    assert later.family == families[0]
    assert "lost marks" in later.reason
