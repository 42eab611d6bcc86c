"""Stored sets of exam variants, and marks from paper."""
