"""The Senate's published classifications, and their join to the texts of the bills."""
