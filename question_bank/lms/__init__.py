"""The pieces of a Moodle or Canvas question. Each kind of part picks its own, and papers/lms makes the files."""
