"""From a family's file to its questions: `reading` checks the file, and `interpreter` writes a question from it."""
