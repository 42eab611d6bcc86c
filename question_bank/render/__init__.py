"""Turning a question's formulas, text and plots into something to look at."""
