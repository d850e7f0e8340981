"""Collects the events of one step, and shows the scoresheet as they leave it."""

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from engine.faults import Fault
from engine.position import Player, Position, Roll


class Pen:
    def __init__(self, sheet: Sheet, time: float) -> None:
        self.sheet, self.time = sheet, time
        self.events: list[ev.Event] = []

    def write(self, *events: ev.Event) -> None:
        self.sheet = self.sheet.apply(*events)
        self.events.extend(events)

    def enter(self, player: Player, action: ev.Action, doubt: str = "", value: int = 1) -> int:
        """A turn that is no play. Gives its id."""
        turn = ev.Turn(self.sheet.next_id, player, action, None, None, value, bool(doubt), doubt)
        self.write(ev.TurnEntered(self.time, turn))
        return turn.id

    def replace(self, turn: ev.Turn) -> None:
        """A question about the turn that it replaces goes with that turn."""
        stale = [question for question in self.sheet.open_questions if question.turn == turn.id]
        self.write(*(ev.QuestionWithdrawn(self.time, question.id) for question in stale))
        self.write(ev.TurnReplaced(self.time, turn))

    def call(
        self,
        kind: ev.CallKind,
        player: Player,
        why: Fault | str,
        dice: Roll | None = None,
        seen: Position | None = None,
    ) -> None:
        reason, points = (why, ()) if isinstance(why, str) else (why.reason, why.points)
        call = ev.Call(self.sheet.next_id, kind, player, reason, points, dice, seen)
        self.write(ev.CallMade(self.time, call))

    def open_call(self, kind: ev.CallKind) -> ev.Call | None:
        if self.sheet.open_call is None:
            return None
        rows = reversed(self.sheet.calls)
        return next((r.call for r in rows if r.outcome is None and r.call.kind == kind), None)

    def close_call(self, kind: ev.CallKind, outcome: ev.CallOutcome) -> None:
        if call := self.open_call(kind):
            self.write(ev.CallClosed(self.time, call.id, outcome))
