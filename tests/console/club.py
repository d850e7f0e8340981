"""A table with its console on a loopback port, and the things that happen at it."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np
import pytest

from bgref.console.server import Console
from bgref.sheet import events as ev
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.asking import ask_if_legal
from bgref.tracker.pen import Pen
from engine.faults import explain
from engine.match import Rules
from engine.notation import parse_hops
from engine.plays import apply_hops
from engine.position import Roll
from tests.sheet.hand import command, plays
from tests.table.stage import Stage


class Club:
    def __init__(self):
        self.stage = Stage(terms=None)
        self._running = ExitStack()
        self.serve()

    def serve(self, port=0, share=False):
        self._running.close()
        self.console = self._running.enter_context(Console(self.table, port, share))

    def share(self):
        """Gives the links for watching and for editing."""
        try:
            socket.create_server(("127.0.0.2", 0)).close()
        except OSError:
            pytest.skip("this system has only one loopback address")
        self.serve(share=True)
        links = self.ask("api/session").json["links"]
        return links["watch"]["address"], links["edit"]["address"]

    def restart(self):
        """As a new process would, on the same port."""
        self.close()
        self.stage = Stage(terms=None)
        self.serve(self.console.access.port)

    def stop_serving(self):
        self._running.close()

    def close(self):
        self.stop_serving()
        self.table.close()

    @property
    def table(self):
        return self.stage.table

    @property
    def address(self):
        return self.console.address

    @property
    def sheet(self):
        return self.table.snapshot().sheet

    @property
    def match(self):
        return f"api/matches/{self.table.snapshot().match_id}"

    def plays(self):
        return plays(self.sheet)

    def ask(self, path, body=None, at=None, **headers):
        """GET, or POST if there is a body. The response gains `data` and `json`."""
        url = urlsplit((at or self.address) + path)
        if isinstance(body, dict | list):
            body = json.dumps(body)
        with closing(HTTPConnection(url.netloc, timeout=20)) as connection:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            target = f"{url.path}?{url.query}" if url.query else url.path
            connection.request("GET" if body is None else "POST", target, body, headers)
            response = connection.getresponse()
            response.data = response.read()
        if response.getheader("content-type") == "application/json":
            response.json = json.loads(response.data)
        return response

    def first_event(self, at=None):
        url = urlsplit((at or self.address) + "api/events")
        with closing(HTTPConnection(url.netloc, timeout=20)) as connection:
            connection.request("GET", url.path)
            return json.loads(connection.getresponse().readline().removeprefix(b"data: "))

    def start(self, *lines, names=("Ann", "Bob"), length=5):
        self.table.start_match(ev.Terms(names, Rules(length)))
        self.enter(*lines)

    def enter(self, *lines):
        for line in lines:
            self.table.submit(command(line))

    def show_picture(self):
        self.table.rig.witness.see(np.full((360, 640, 3), 90, np.uint8), None, None)

    def call_foul(self, dice="64", play="13/8 13/7"):
        sheet, roll = self.sheet, Roll(*map(int, dice))
        player = sheet.game.on_roll
        seen = apply_hops(sheet.position, player, parse_hops(play))
        fault = explain(sheet.position, seen, player, roll)
        call = ev.Call(
            sheet.next_id, "illegal-play", player, fault.reason, fault.points, roll, seen
        )
        self.stage.see([ev.CallMade(sheet.time + 1, call)])
        return call

    def doubt_play(self):
        """Gives the call that the question offers."""
        sheet, roll = self.sheet, Roll(6, 4)
        player, pen = sheet.game.on_roll, Pen(sheet, sheet.time + 1)
        seen = apply_hops(sheet.position, player, parse_hops("13/8 13/7"))
        fault = explain(sheet.position, seen, player, roll)
        ask_if_legal(Step(player, roll, seen, Kind.FOUL), sheet.position, fault, pen)
        self.stage.see(pen.events)
        return pen.sheet.open_questions[-1].call

    def doubt_roll(self):
        """Enters 3-1, 13/9, and asks whether it was 2-2 instead."""
        sheet = self.sheet
        player, time = sheet.game.on_roll, sheet.time + 1
        after = apply_hops(sheet.position, player, parse_hops("13/9"))
        other = apply_hops(sheet.position, player, parse_hops("13/9(2)"))
        turn = ev.Turn(sheet.next_id, player, "play", Roll(3, 1), after)
        changed = ev.TurnReplaced(time, ev.Turn(turn.id, player, "play", Roll(2, 2), other))
        choices = (ev.Choice("3-1"), ev.Choice("2-2", (changed,)))
        question = ev.Question(turn.id + 1, "Was the roll 3-1 or 2-2?", choices, turn.id)
        self.stage.see([ev.TurnEntered(time, turn), ev.QuestionAsked(time, question)])
        return question
