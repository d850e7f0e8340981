"""`bgref transcribe`: a video in, a checked match out."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bgref.cli import options
from bgref.cli.output import UNUSABLE_INPUT, JsonFlag, print_json, report_unusable, warn
from bgref.cli.signals import INTERRUPTED, Interruption
from vision.errors import UnusableInput

if TYPE_CHECKING:
    from bgref.table import Table
    from vision.corners import Corners
    from vision.video import Video

NO_BOARD = "no board was found; film the whole board from above, or give its --corners"
NO_TURNS = "no turn was seen; the video must show the opening position, or give --position"


def transcribe(
    videos: Annotated[
        list[Path],
        typer.Argument(metavar="VIDEO...", help="One match, in as many parts.", readable=False),
    ],
    match: options.Length = None,
    money: options.Money = False,
    light: options.LightName = "",
    dark: options.DarkName = "",
    score: options.ScoreText = "0-0",
    rules: options.RulesText = None,
    position: options.PositionText = None,
    corners: options.CornersText = None,
    output: options.Output = None,
    as_json: JsonFlag = False,
) -> None:
    """Read a match from video, and check every play."""
    from bgref.journal.store import Store
    from bgref.record_files import check_record_path, save_record
    from bgref.settings import Settings
    from bgref.table import Table
    from vision.corners import parse_corners

    with options.refusing():
        terms = options.terms_from(match, money, (light, dark), score, rules)
        start = options.position_from(position)
        given = None if corners is None else parse_corners(corners)
        if output is not None:
            check_record_path(output)
        parts, whole = _usable(videos, as_json)
        if not parts:
            raise typer.Exit(UNUSABLE_INPUT)

        table = Table(Store(), Settings(), "transcribe", remember=False)
        try:
            table.start_match(terms, start, parts[0].path.name)
            breaks, advice = _read(table, parts, given)
        except UnusableInput as error:
            report_unusable(parts[0].path, error, as_json)
            raise typer.Exit(UNUSABLE_INPUT) from None
        finally:
            table.close()

        _report(table, parts[0].path, [*breaks, *advice], as_json)
        if output is not None:
            save_record(table.record(), output)
            warn(f"wrote {output}")
    if breaks or not whole:
        raise typer.Exit(UNUSABLE_INPUT)


def _usable(videos: list[Path], as_json: bool) -> tuple[list[Video], bool]:
    """All are tried first, so that a slip in the last name is not found an hour in."""
    from vision.video import probe

    parts = []
    for path in videos:
        try:
            parts.append(probe(path))
        except UnusableInput as error:
            report_unusable(path, error, as_json)
    return parts, len(parts) == len(videos)


def _read(table: Table, parts: list[Video], corners: Corners | None) -> tuple[list[str], list[str]]:
    """Gives a line for each part that broke off, and for what was read badly in the end."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from bgref.table.loop import Loop
    from bgref.table.rig import Aim
    from vision.eye import GLANCE_EVERY_S, Eye
    from vision.glances import Glances
    from vision.video import Film

    glances, terminal = Glances(), Console(stderr=True)
    film = Film(parts, spacing=GLANCE_EVERY_S, prepare=glances.prepare)
    loop = Loop(table, open_eye=lambda corners: Eye(corners, glances))
    table.rig.use(Aim(film, corners, insist=True))
    total = sum(part.seconds for part in parts) if all(part.frames for part in parts) else None
    bar = Progress(
        console=terminal, transient=True, refresh_per_second=4, disable=not terminal.is_terminal
    )
    trouble, advice = "", table.snapshot().advice
    with bar, Interruption() as stop:
        task = bar.add_task(escape(film.name), total=total)
        while not loop.ended and not stop.asked:
            loop.turn()
            bar.update(task, completed=loop.time)
            snapshot = table.snapshot()
            advice = snapshot.advice if snapshot.live else advice
            if snapshot.trouble not in ("", trouble):
                trouble = snapshot.trouble
                warn(f"WARNING: {trouble}")
    if stop.asked:
        match_id = table.snapshot().match_id if table.whole_sheet.games else None
        warn(f"stopped; the turns so far are stored as match {match_id}" if match_id else "stopped")
        raise typer.Exit(INTERRUPTED)
    if not loop.board_seen:
        raise UnusableInput(NO_BOARD)
    return [f"{path}: {problem}" for path, problem in film.breaks], list(advice)


def _report(table: Table, video: Path, warnings: list[str], as_json: bool) -> None:
    from bgref.cli.terminal import say
    from bgref.sheet.report import sheet_json
    from bgref.table.commentary import news, standing

    sheet, snapshot = table.whole_sheet, table.snapshot()
    stored = snapshot.match_id if snapshot.sheet is sheet else None
    problems = [*warnings, *([] if sheet.games else [f"{video}: {NO_TURNS}"])]
    if as_json:
        print_json({"file": str(video), "id": stored, **sheet_json(sheet), "warnings": problems})
    elif sheet.games:
        say(*news(None, sheet), standing(sheet.terms.names, sheet.score))
    for problem in problems:
        warn(problem)
    if stored and sheet.review_marks:
        warn(f"stored as match {stored}, with {sheet.review_marks} to review: run `bgref review`")
    elif stored:
        warn(f"stored as match {stored}")
    elif sheet.games:
        warn("WARNING: the match could not be stored, so keep this output")
