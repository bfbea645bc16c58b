"""Akoma Ntoso, from the Senate and from Normattiva."""
