"""The gradebook, the analysis of an assignment, and exports."""
