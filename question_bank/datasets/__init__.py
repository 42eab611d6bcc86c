"""Believable scenarios, and data drawn for them."""
