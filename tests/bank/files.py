"""Small family files, to change one thing in."""

from question_bank import built_in

SIMPLE = """title = "Standard error"
minutes = 2
text = "A sample of {n} has standard deviation {sd}."

[given]
n = "whole(4, 30)"
sd = "between(2, 6, 0.1)"

[[section]]
ask = "Find the standard error."

[[section.part]]
name = "se"
marks = 1.5
formula = "sd / sqrt(n)"
slips = [{ formula = "sd / n", say = "Divide by √n." }]

[[example]]
given = { n = 9, sd = 3 }
expect = { se = 1 }
"""
FIXED = SIMPLE.replace('"whole(4, 30)"', "16").replace('"between(2, 6, 0.1)"', "5")


def changed(*pairs, text=SIMPLE):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def family(text, name="mine"):
    return built_in().outside_family(name, text.encode())


def with_parts(parts, given="", top="", more=""):
    return family(
        f'title = "T"\nminutes = 2\ntext = "Text."\n{top}\n[given]\n{given}\n{more}\n'
        f'[[section]]\nask = "Go."\npart = [{parts}]\n'
    )
