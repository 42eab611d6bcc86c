"""What every page shares: who may see it, its forms and limits, and how things are displayed."""
