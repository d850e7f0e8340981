"""The tracker as the table sees it."""

from bgref.errors import SheetError
from bgref.sheet import Sheet
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from bgref.sheet.clerk import check_table_action
from bgref.tracker.match_end import question_the_win, reopening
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
        self._held: Pen | None = None  # what another game would write, after a doubtful win
        self._won_at: int | None = None  # the revision of the sheet that it would write on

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
            advice=game.experience.advice + self._umpire.watch.advice,
        )

    def observe(self, observation: Observation, sheet: Sheet) -> list[ev.Event]:
        watch = self._umpire.watch
        if not watch.has_begun and sheet.playing and sheet.games[-1].turns:
            watch.gap = True  # the game has been played on for who knows how long
        if not watch.tick(observation):
            return []
        if sheet.over and self._was_over:
            return self._watch_for_another_game(observation, sheet)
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
        self._umpire.game.withdraw_stale_questions(pen)
        return pen.events

    def _watch_for_another_game(self, observation: Observation, sheet: Sheet) -> list[ev.Event]:
        """What is seen is held back until a play shows that the match has gone on."""
        if self._won_at != sheet.revision:
            self._drop_what_is_held()
            self._won_at, self._held = sheet.revision, reopening(sheet, observation.time)
        if (pen := self._held) is None:
            return []
        pen.time, self._umpire.settings = observation.time, self.settings
        self._umpire.game.catch_up(pen.sheet)
        self._umpire.see(observation, pen)
        self._umpire.game.agree(pen)
        if not any(game.turns for game in pen.sheet.games[len(sheet.games) :]):
            return []
        self._held, self._won_at, self._was_over = None, None, False
        return pen.events

    def _drop_what_is_held(self) -> None:
        if self._held is not None:
            self._umpire.game.forget()
        self._held, self._won_at = None, None

    def _begin(self, sheet: Sheet, time: float) -> Pen:
        self._drop_what_is_held()
        self._umpire.settings = self.settings
        self._umpire.game.catch_up(sheet)
        pen = Pen(sheet, time)
        self._umpire.game.heed_the_answer(pen)
        return pen
