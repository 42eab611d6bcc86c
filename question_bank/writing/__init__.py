"""What a family's file is made of, and the sheet on which one question is written from it."""
