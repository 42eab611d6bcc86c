"""Changing one's mind: renaming, moving, merging, copying and deleting, which reach into every feature."""
