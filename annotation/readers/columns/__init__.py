"""Texts in two columns (testo a fronte), in any format that has tables."""
