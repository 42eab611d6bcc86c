import pytest

from question_bank.model.rounding import in_quarters, rounded, shown, to_figures


@pytest.mark.parametrize(
    ("marks", "text"),
    [
        (4.625, "4.63"),
        (4.375, "4.38"),
        (2.675, "2.68"),
        (1.005, "1.01"),
        (1.75, "1¾"),
        (0.1 + 0.2, "0.3"),
        (9.999, "10"),
    ],
)
def test_marks_round_half_up(marks, text):
    assert in_quarters(marks) == text


@pytest.mark.parametrize(
    ("noisy", "text"), [(4.624999999999997, "4.63"), (100.005 - 100, "0.01"), (0.7 + 0.1 + 0.005, "0.81")]
)
def test_float_noise_does_not_decide_a_half(noisy, text):
    assert f"{noisy:.2f}" != text
    assert in_quarters(noisy) == shown(noisy, 2) == text


def test_what_is_truly_under_a_half_goes_down():
    assert rounded(4.62499, 2) == 4.62


def test_a_negative_half_goes_away_from_zero():
    assert (rounded(-2.675, 2), str(to_figures(-0.1245, 3))) == (-2.68, "-0.125")
