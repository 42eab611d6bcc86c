"""Revision notes, the formula sheet, statistical tables and the tools beside a question."""
