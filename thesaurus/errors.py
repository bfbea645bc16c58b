"""The one kind of error that pages and commands show as a message instead of a crash."""


class Refusal(Exception):
    """A request or file that cannot be accepted. The message names the cause."""
