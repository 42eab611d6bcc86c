"""The steps that families share, by name."""

from question_bank.families.common.library import anova, line, ranks, sums, two_lines

LIBRARY = {step.id: step for module in (sums, line, anova, ranks, two_lines) for step in module.STEPS}
