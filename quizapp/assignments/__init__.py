"""Work that is set for a class, and its terms for each student."""
