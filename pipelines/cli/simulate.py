"""`ladder simulate`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import polars as pl
import typer

from ladder.errors import Refusal
from ladder.simulation.fields import PRESETS, SKILL_SD, Field, normal_field, uniform_field
from ladder.simulation.points_search import points_study
from ladder.simulation.study import Study
from ladder.simulation.tally import Part, Runner, Tally
from ladder.tournament.catalogue import FORMATS, format_title
from ladder.wording import count, listing
from pipelines.cli.options import HERE, AsCsv, AsJson, LeagueDir
from pipelines.cli.output import print_table, say
from pipelines.simulation.answers import compare_formats, compare_points
from pipelines.simulation.findings import Findings
from pipelines.simulation.format_files import find_format
from pipelines.simulation.request import Request, implied_table_size, parse_points
from pipelines.simulation.workers import choose_workers, on_cores

app = typer.Typer()

_USUAL_WORK = 8.0  # Seconds of one core, when --runs is left out.
_FOR_PEOPLE = {"best_wins": ".1%", "best_top4": ".1%", "seed1_place": ".1f"}
FieldKind = Literal["normal", "uniform", "league"]


def _option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)


@app.command()
def simulate(
    context: typer.Context,
    players: Annotated[int | None, _option("Event", "How many play, from 4 to 512.")] = None,
    rounds: Annotated[int | None, _option("Event", "How many rounds; usually 4.")] = None,
    table_size: Annotated[int | None, _option("Event", "From 2 to 8; usually 4.")] = None,
    formats: Annotated[
        list[str] | None,
        _option("Event", "A name or a TOML file; repeat it. Usually all that fit.", "--format"),
    ] = None,
    points: Annotated[str | None, _option("Event", "A points table, like 10,7,4,1.")] = None,
    ties: Annotated[Literal["seed", "lot"] | None, _option("Event", "Who takes a tie.")] = None,
    preset: Annotated[str | None, _option("Players", "study-28 or study-64.")] = None,
    field: Annotated[FieldKind | None, _option("Players", "Where the skills come from.")] = None,
    ratings: Annotated[Path | None, _option("Players", "A file of ratings to use.")] = None,
    league: LeagueDir = HERE,
    skill_sd: Annotated[
        float | None, _option("Players", "The SD of a normal or uniform field; usually 150.")
    ] = None,
    spread: Annotated[float | None, _option("Players", "The SD of one game's luck.")] = None,
    seed_noise: Annotated[float | None, _option("Players", "The SD of seeding's error.")] = None,
    runs: Annotated[int | None, _option("Work", "Tournaments for each format.")] = None,
    seed: Annotated[int, _option("Work", "The same seed gives the same figures.")] = 0,
    workers: Annotated[int | None, _option("Work", "Processes to use.", min=1, max=61)] = None,
    scheduler: Annotated[str | None, _option("Work", "A Dask scheduler's address.")] = None,
    search_points: Annotated[
        bool, _option("Output", "Compare points tables for one format.", "--search-points")
    ] = False,
    matrix: Annotated[
        bool, _option("Output", "Print true rank against finishing place.", "--matrix")
    ] = False,
    list_formats: Annotated[
        bool, _option("Output", "Describe the built-in formats.", "--list-formats")
    ] = False,
    as_csv: AsCsv = False,
    as_json: AsJson = False,
) -> None:
    """Compare tournament formats: which best puts your players in order of skill?"""
    if as_csv and as_json:  # Say so before the work, not after it.
        raise typer.BadParameter("Choose --csv or --json, not both.")
    if list_formats:
        rows = [
            {"format": name, "description": f.description, "title": format_title(name)}
            for name, f in FORMATS.items()
        ]
        print_table(pl.DataFrame(rows), as_csv, as_json)
        return
    chosen = tuple(find_format(name) for name in formats or ["swiss"] * search_points)
    table = None if points is None else parse_points(points)
    source = _source(preset, field, ratings, skill_sd, players)
    named = context.get_parameter_source("league")
    if field == "league" or (source is None and named and named.name == "COMMANDLINE"):
        from pipelines.league import League
        from pipelines.simulation.league_field import league_request

        if table_size is None:
            table_size = implied_table_size(chosen, table)
        request = league_request(League.open(league), players, rounds, table_size, spread)
    else:
        usual = PRESETS["study-28"] if players is None else normal_field(players)
        request = Request(source or usual, rounds, table_size, spread=spread)
    if seed_noise is not None:
        request = replace(request, seed_noise=seed_noise)
    ties = ties or request.ties
    request = replace(request, formats=chosen, points=table, ties=ties, runs=runs, seed=seed)
    study = request.study(_USUAL_WORK)
    if search_points:
        study = points_study(study) if runs else points_study(study).sized_for(_USUAL_WORK)
    findings = _run(compare_points if search_points else compare_formats, study, workers, scheduler)
    _print(findings, matrix, as_csv, as_json)


def _source(
    preset: str | None,
    kind: FieldKind | None,
    ratings: Path | None,
    skill_sd: float | None,
    players: int | None,
) -> Field | None:
    """The field that the flags name, unless that is the league's or they name none."""
    flags = {"--preset": preset, "--field": kind, "--ratings": ratings}
    if kind not in ("normal", "uniform"):
        flags["--skill-sd"] = None if skill_sd is None else "normal"
    if len(given := [flag for flag, value in flags.items() if value is not None]) > 1:
        raise typer.BadParameter(f"{listing(given)} each say who plays. Choose one.")
    if ratings is not None:
        from pipelines.simulation.ratings_file import field_from_file

        return field_from_file(ratings, players)
    if preset is not None:
        if preset not in PRESETS:
            raise Refusal(f'There is no preset "{preset}". The presets are {listing(PRESETS)}.')
        return PRESETS[preset] if players is None else PRESETS[preset].resized(players)
    if kind == "league" or not given:
        return None
    make = uniform_field if kind == "uniform" else normal_field
    return make(28 if players is None else players, SKILL_SD if skill_sd is None else skill_sd)


def _run(
    compare: Callable[[Study, Runner], Findings],
    study: Study,
    workers: int | None,
    scheduler: str | None,
) -> Findings:
    if scheduler is not None:
        from pipelines.flows.sweep import on_cluster  # Only this needs Prefect.

        return on_cluster(scheduler, lambda runner: compare(study, _with_progress(runner)))
    with on_cores(choose_workers(study, workers)) as runner:
        return compare(study, _with_progress(runner))


def _with_progress(runner: Runner) -> Runner:
    from rich.console import Console
    from rich.progress import Progress

    def run(parts: Sequence[Part]) -> Iterator[Tally]:
        study, console = parts[0].study, Console(stderr=True)
        with Progress(console=console, transient=console.is_terminal) as progress:
            label = f"Playing {count(study.rounds, 'round')}, {count(len(study.formats), 'way')}"
            bar = progress.add_task(label, total=study.runs)
            for tally in runner(parts):
                progress.advance(bar, tally.runs)
                yield tally

    return run


def _print(findings: Findings, matrix: bool, as_csv: bool, as_json: bool) -> None:
    say(f"{findings.event}. {findings.method}")
    table = findings.matrix() if matrix else findings.table()
    if not (matrix or as_csv or as_json):
        table = table.with_columns(computer="needs_computer")
        table = table.drop("seed1_place_se", "needs_computer")
        table = table.select(column for column in table if column.null_count() < table.height)
    formats = dict.fromkeys(table.columns[2:], ".1%") if matrix else _FOR_PEOPLE
    print_table(table, as_csv, as_json, formats=formats)
    legend = "Loss is 0 for a perfect order and 100 for a random one."
    if findings.formats[0].seed1_place is not None:
        middle = (findings.field.players + 1) / 2
        legend += f" Among equal players, a fair place for seed 1 is {middle:g}."
    say("\n".join(["", legend, "", *findings.advice]))
    if (title := format_title(findings.recommended)) != findings.recommended:
        say(f"In the table, and after --format, {title} is `{findings.recommended}`.")
