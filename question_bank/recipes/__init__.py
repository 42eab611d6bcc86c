"""What a file cannot say for itself: believable scenarios, and data of a chosen shape drawn for them."""
