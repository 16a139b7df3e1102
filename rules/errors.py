"""The two ways in which the rules say no."""


class Refusal(ValueError):
    """Something that may not be done. Its message is for the player, and nothing has changed."""


class Unreadable(ValueError):
    """A save that is damaged, or comes from a newer version."""
