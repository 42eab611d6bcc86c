"""Sitting questions: saving answers, keeping time and marking."""
