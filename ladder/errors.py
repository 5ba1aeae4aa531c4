"""The one error that users are meant to see."""

from ladder.messages import Message, Remedy


class Refusal(Exception):
    """Input that we will not take: where, what, and what to do about it.

    Give the problem as text, and a `Remedy` wherever the way out is a flag, a command or a control:
    `Refusal("The date is missing. ", remedies.give_detail("date"))`. As text it names none of
    those. The command line and the pages word its `message` for themselves.
    """

    @property
    def message(self) -> Message:
        return Message(*self.args)

    @property
    def problem(self) -> str:
        return "".join(part for part in self.message.parts if isinstance(part, str)).strip()

    @property
    def remedy(self) -> Remedy | None:
        """The first, if a refusal of several faults has several."""
        return next(iter(self.message.remedies), None)

    def __str__(self) -> str:
        return str(self.message)
