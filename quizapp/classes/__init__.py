"""Classes, their members and their rosters."""
