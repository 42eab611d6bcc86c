"""Teachers' own questions, and the papers that they build."""
