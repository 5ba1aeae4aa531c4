"""The nightly format study."""

from prefect import flow, task
from prefect.cache_policies import NO_CACHE

from ladder.simulation.study import Study
from ladder.tournament.catalogue import format_title
from pipelines.league import League
from pipelines.simulation.published import (
    is_published,
    nightly_study,
    publish_study,
    withdraw_study,
)


@flow(name="format-study", persist_result=False)
def study_flow(league_dir: str, by_night: bool = False) -> str:
    """Publish the league's format study unless its inputs are unchanged, and say what happened.

    By day it is quick. By night it is thorough, unless the league has set its number of runs.
    """
    league = League.open(league_dir)
    if not league.rules().study.enabled:
        withdraw_study(league)
        return "The format study is turned off."
    study = _plan(league_dir)
    thorough = by_night and league.rules().study.runs is None
    if is_published(league, study, thorough=thorough):
        return "The format study is up to date."
    return _publish(league_dir, study, thorough)


@task(name="plan-study", cache_policy=NO_CACHE, persist_result=False)
def _plan(league_dir: str) -> Study:
    league = League.open(league_dir)
    return nightly_study(league, league.rules().study)


@task(name="publish-study", cache_policy=NO_CACHE, persist_result=False)
def _publish(league_dir: str, study: Study, thorough: bool) -> str:
    findings = publish_study(League.open(league_dir), study, thorough=thorough)
    best = format_title(findings.recommended)
    return f"Published the format study: for {findings.event}, use {best}."
