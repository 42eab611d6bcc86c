"""The question record, and the formulas that it is declared with."""
