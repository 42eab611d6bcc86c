"""Judging strength from a plot alone, where weak cannot fairly be told from moderate."""

from question_bank.families.sheet import Choice

STRENGTHS = {
    "tight": Choice("Strong", "In a strong relationship the points keep close to their line or curve."),
    "wide": Choice("Weak or moderate", "In a weaker relationship the points scatter widely about their trend."),
    "none": Choice("No relationship", "With no relationship, knowing x says nothing about y."),
}
