"""Choosing what to practise, and looking back at it."""
