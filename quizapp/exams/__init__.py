"""A class sitting an assignment: who may start, where each student stands, and changes to their time."""
