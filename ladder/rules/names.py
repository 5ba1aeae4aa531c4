"""Settings for matching names."""

from pydantic import Field

from ladder.rules.section import Section


class NameRules(Section):
    """Deciding which names are one person."""

    merge_nicknames: bool = Field(
        False,
        description="Join Matt and Matthew of one surname without asking. In a large league this "
        "will join two different people sooner or later.",
    )
