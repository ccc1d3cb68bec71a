"""The error that pages and commands show to the user as it stands."""


class UserError(Exception):
    """Something the user can put right. The message names the value and the next step."""
