"""A family's file as forms. What a form does not show, it leaves as it was."""
