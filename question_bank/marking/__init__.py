"""Marking: reading numbers, the numeric rules, choices and written answers."""
