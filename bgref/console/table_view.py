"""The table's snapshot as the pages draw it, in the parts that the feed sends."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from bgref.codec import encode
from bgref.console.feed import Parts
from bgref.console.sheet_view import Json, game_view, match_view
from bgref.console.wording import sentence
from bgref.display import state_json
from bgref.journal.store import Listed
from bgref.sheet import Sheet
from bgref.table import CameraStatus, Snapshot

NO_CAMERA = "No camera. Turns are entered by hand."


def to_bytes(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class TableView:
    """Remembers each game's part, so that a long match costs no more to show than a short one."""

    def __init__(self) -> None:
        self._games: dict[str, tuple[object, bytes]] = {}

    def parts(self, snapshot: Snapshot) -> Parts:
        sheet = snapshot.shown
        parts = {"table": to_bytes(_table(snapshot)), "camera": to_bytes(_camera(snapshot.camera))}
        if sheet is not None:
            parts["match"] = to_bytes(match_view(snapshot.match_id, sheet, snapshot.silent))
            parts.update(self._game_parts(sheet))
        return parts

    def _game_parts(self, sheet: Sheet) -> Iterator[tuple[str, bytes]]:
        # An open call is in the match's small part alone, so that it has little to carry.
        closed = [row for row in sheet.calls if row.outcome is not None]
        for game in sheet.games:
            name = f"game-{game.number}"
            source = (game, tuple(row for row in closed if row.game == game.number))
            if name not in self._games or self._games[name][0] != source:
                self._games[name] = (source, to_bytes(game_view(*source)))
            yield name, self._games[name][1]


def _table(snapshot: Snapshot) -> Json:
    live, camera, silent = snapshot.live, snapshot.camera, snapshot.silent
    hinting = live is not None and live.not_legal_yet and not silent
    return {
        "settings": encode(snapshot.settings),
        "live": {
            "player": live and live.on_roll,
            "dice": live and live.dice and list(live.dice),
            "not_legal_yet": hinting,
            "marks": live.points if live and hinting else (),
        },
        "has_camera": camera.state != "none",
        "watching": camera.state not in ("none", "ended"),
        "readiness": _readiness(camera),
        "trouble": snapshot.trouble,
        "advice": snapshot.advice,
        "resumable": snapshot.resumable and listing(snapshot.resumable),
        "display": state_json(snapshot.display),
        "display_status": snapshot.display_status,
    }


def _camera(camera: CameraStatus) -> Json:
    return asdict(camera) | {
        "outlines": [[[round(x), round(y)] for x, y in points] for points in camera.outlines],
        "message": _instead_of_picture(camera),
    }


def _instead_of_picture(camera: CameraStatus) -> str:
    match camera.state:
        case "none":
            return NO_CAMERA
        case "opening":
            return f"Opening {camera.name}…"
        case "lost":
            return camera.problem
        case "ended":
            return camera.problem or "The video has ended."
        case "ok":
            return ""


def _readiness(camera: CameraStatus) -> Json:
    """The light on the set-up page: the first thing that keeps the referee from starting."""
    advice = [sentence(each) for each in camera.advice]
    if camera.state != "ok":
        level, reasons = "bad" if camera.state == "lost" else "idle", [_instead_of_picture(camera)]
    elif camera.corners is None:
        level, reasons = "bad", advice or ["No board is found. Get all of it into the picture."]
    elif not camera.opening_seen:
        level, reasons = "warn", ["Board found. Set up the opening position.", *advice]
    else:
        level, reasons = ("warn", advice) if advice else ("good", ["Ready to referee."])
    return {"level": level, "reasons": reasons}


def listing(match: Listed) -> Json:
    summary = match.summary
    return {
        "id": match.id,
        "names": summary.terms.names,
        "length": summary.terms.rules.length,
        "score": summary.score,
        "started": match.heading.started,
        "source": match.heading.source,
        "review_marks": summary.review_marks,
        "in_play": match.live and not summary.over,
        "resumable": match.heading.origin == "watch" and not (match.live or summary.winner),
    }
