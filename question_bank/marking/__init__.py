"""The engines that the kinds of part mark with: reading numbers, the numeric rules, and written answers."""
