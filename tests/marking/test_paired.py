"""A paired test whose differences are taken the other way round."""

import pytest

from question_bank import generate, mark

LOW, HIGH = [77, 45, 53, 60, 56, 50, 70, 55], [76, 53, 53, 67, 61, 53, 76, 59]
OTHER_TAIL = {"upper": "lower", "lower": "upper", "two": "two"}


def asked_and_reversed(tail):
    before, after = (HIGH, LOW) if tail == "lower" else (LOW, HIGH)
    return (
        generate("paired-t", 0, given={"before": first, "after": second, "tail": side, "alpha": 0.05})
        for first, second, side in ((before, after, tail), (after, before, OTHER_TAIL[tail]))
    )


def lost(question, worked_as, method="by_p", **changes):
    answers = {part.id: part.key for part in worked_as.parts_for(method)}
    result = mark(question, answers | {"conclusion": question.part("conclusion").key} | changes)
    return {name for name, part in result.parts.items() if part.score < part.marks}


@pytest.mark.parametrize("tail", OTHER_TAIL)
@pytest.mark.parametrize("method", ["by_p", "by_critical"])
def test_reversing_throughout_costs_nothing(tail, method):
    asked, other_way = asked_and_reversed(tail)
    assert not lost(asked, other_way, method)
    assert not lost(asked, other_way, method, hypotheses=asked.part("hypotheses").key)
    assert not lost(asked, other_way, method, **{f"d_{row}": "" for row in range(1, 9)})


@pytest.mark.parametrize(("relation", "faults"), [(">", set()), ("<", {"hypotheses"})])
def test_hypotheses_that_name_both_means_are_not_turned_round(relation, faults):
    asked, other_way = asked_and_reversed("upper")
    assert lost(asked, other_way, hypotheses=f"H0: mu2 = mu1; H1: mu2 {relation} mu1") == faults


def test_the_wrong_tail_is_still_wrong_without_reversed_figures():
    asked, other_way = asked_and_reversed("upper")
    wrong = other_way.part("hypotheses").key
    assert lost(asked, asked, hypotheses=wrong) == {"hypotheses"}
    assert mark(asked, {"hypotheses": wrong}).parts["hypotheses"].slip == "wrong-tail"


def test_a_conclusion_is_about_the_study_whichever_way_it_was_worked():
    asked, other_way = asked_and_reversed("upper")
    assert lost(asked, other_way, conclusion=other_way.part("conclusion").key) == {"conclusion"}


def test_the_area_on_the_wrong_side_of_a_reversed_statistic_costs_one_step():
    asked, other_way = asked_and_reversed("upper")
    not_found = asked.part("conclusion").key.replace("Reject", "Do not reject").replace("is evid", "is not enough evid")
    faults = lost(asked, other_way, p="0.995", conclusion=not_found, hypotheses=asked.part("hypotheses").key)
    assert {asked.part(name).step_name for name in faults} == {"d"}
