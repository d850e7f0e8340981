"""The tracker as the table sees it."""

from bgref.errors import SheetError
from bgref.sheet import Sheet
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from bgref.sheet.clerk import check_table_action
from bgref.tracker.match_end import question_the_win
from bgref.tracker.orders import obey
from bgref.tracker.pen import Pen
from bgref.tracker.settings import Live, TrackerSettings
from bgref.tracker.umpire import Umpire
from vision.observation import Observation


class Tracker:
    """The caller applies each list of events to the sheet before the next call."""

    def __init__(self, settings: TrackerSettings | None = None) -> None:
        self.settings = settings or TrackerSettings()
        self._umpire = Umpire()
        self._was_over = False

    @property
    def live(self) -> Live:
        game, lying = self._umpire.game, self._umpire.watch.dice.throws
        fault = self._umpire.fault if self.settings.beginner and lying and game.turns else None
        return Live(
            on_roll=game.mover,
            dice=lying[0].roll if lying else None,
            not_legal_yet=fault is not None,
            points=fault.points if fault else (),
            shared_dice=game.experience.shared_dice,
            urgent=self._umpire.urgent,
            advice=game.experience.advice,
        )

    def observe(self, observation: Observation, sheet: Sheet) -> list[ev.Event]:
        if not self._umpire.watch.tick(observation) or (sheet.over and self._was_over):
            return []
        pen = self._begin(sheet, observation.time)
        if not sheet.over:
            self._umpire.see(observation, pen)
        self._was_over = pen.sheet.over
        if pen.sheet.over and pen.sheet.ending is None:
            question_the_win(pen)
        self._umpire.game.agree(pen)
        return pen.events

    def command(self, command: cmd.TableAction, sheet: Sheet, time: float) -> list[ev.Event]:
        """Raises `SheetError`, with a sentence for whoever asked, if it cannot be done."""
        check_table_action(command, sheet)
        pen = self._begin(sheet, time)
        try:
            obey(command, self._umpire, pen)
        except SheetError:
            if not pen.events:  # otherwise the press has ended a turn, and that much holds
                raise
        self._umpire.game.agree(pen)
        return pen.events

    def finish(self, sheet: Sheet, time: float) -> list[ev.Event]:
        """There will be no more frames."""
        pen = self._begin(sheet, time)
        if not sheet.over:
            self._umpire.finish(pen)
        return pen.events

    def _begin(self, sheet: Sheet, time: float) -> Pen:
        self._umpire.settings = self.settings
        self._umpire.game.catch_up(sheet)
        return Pen(sheet, time)
