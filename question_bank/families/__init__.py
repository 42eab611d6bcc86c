"""The bank: one file a family, in a folder a topic. `common/` holds what they share."""
