"""Setting work for a class, and a student starting it."""
