"""What the common rules publish."""

from tricklab import Fact

SHUT_OUT = Fact[bool]("shut-out", False, "trick", visible=True)
"""By seat: whether a pass has put it out of this trick."""
