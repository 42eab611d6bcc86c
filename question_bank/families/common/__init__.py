"""Steps, working and wording that several families share."""
