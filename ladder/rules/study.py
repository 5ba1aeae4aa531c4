"""Settings for the league's format study."""

from pydantic import Field

from ladder.rules.section import Section


class StudyRules(Section):
    """The comparison of tournament formats that the nightly run publishes."""

    enabled: bool = Field(True, description="Set to false to publish no study.")
