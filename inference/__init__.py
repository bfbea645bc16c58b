"""Texts in, ranked descriptors with evidence out. Knows nothing of bills or users."""
