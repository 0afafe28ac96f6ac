"""The errors whose messages are written for users."""


class TablegoldError(Exception):
    """Something that the user can put right. The message says what, in a whole sentence."""


class InputError(TablegoldError):
    """A file, line or page cannot be used."""


class LimitError(InputError):
    """Input is past a stated limit."""


class ProblemWarning(UserWarning):
    """Some of the input was passed over, and the rest was read."""
