// The page for a match in play.

import { banner } from "./banner.js";
import { board } from "./board.js";
import { cameraView } from "./camera.js";
import { corrections } from "./corrections.js";
import { attempt } from "./dialog.js";
import { button, h, region } from "./dom.js";
import { openEveningMenu } from "./evening.js";
import { downloadButton } from "./download.js";
import { ledMirror } from "./led.js";
import { liveMoves } from "./moves.js";
import { choices, evidence } from "./question.js";
import { liveBoard, scoreboard } from "./scoreboard.js";
import { plural } from "./terms.js";

function boardView(match, live, question) {
  const call = match.call ?? question?.call;
  const view = liveBoard(match, live);
  if (!call) return { ...view, marks: live.marks, tentative: true };
  const seen = call.seen ? { position: call.seen, before: view.position } : {};
  const marked = { marks: call.points, tentative: !match.call };
  return { ...view, ...seen, ...marked, player: call.player, dice: call.dice };
}

export function tablePage({ editing }) {
  let match;
  let games = [];
  const putOff = new Set();
  const desk = () => corrections(match);

  const camera = cameraView();
  const moves = liveMoves(editing && ((...entry) => desk().offer(...entry)));
  const [score, news, asking, led, advice, diagram, tools] = [
    "scoreboard",
    "news",
    "asking",
    "led",
    "advice",
    "diagram",
    "tools row",
  ].map((kind) => h("div", { class: kind }));
  const element = h(
    "div",
    { class: "table-page" },
    score,
    news,
    asking,
    h("div", { class: "seen" }, camera, led, advice),
    diagram,
    tools,
    h("div", { class: "panel listing" }, moves.element),
  );

  const drawScore = region(score, scoreboard);
  const drawNews = region(news, (...state) => banner(...state, editing, desk));
  const drawLed = region(led, ledMirror);
  const drawAdvice = region(advice, (lines) =>
    lines.map((line) => h("p", { class: ["lamp", "warn"], role: "status" }, line)),
  );
  const drawDiagram = region(diagram, board);
  const drawQuestion = region(
    asking,
    (id, question, others) =>
      question &&
      h(
        "section",
        { class: "question-card", "aria-label": "Question", "aria-live": "polite" },
        evidence(id, question.id, "What the camera saw"),
        choices(question, editing && ((answer) => desk().send("Answer", answer))),
        h(
          "div",
          { class: "row apart" },
          h(
            "small",
            {},
            others ? `${plural(others, "more question")} after this` : "Play may go on meanwhile.",
          ),
          button("Later", () => setAside(question.id)),
        ),
      ),
  );
  const drawTools = region(tools, (id, playing, paused, waiting, downloadable) => [
    editing && [
      playing && button("Enter turns", () => desk().enterTurns(), { shortcut: "e" }),
      button("Undo", () => desk().undo(), { shortcut: "u" }),
      playing &&
        !paused &&
        button(
          "Pause",
          attempt(() => desk().send("Pause")),
          { shortcut: "p" },
        ),
      button("More…", () => openEveningMenu(match, games, desk()), { shortcut: "m" }),
    ],
    waiting > 0 &&
      button(`${plural(waiting, "question")} waiting`, () => setAside(null), { class: "waiting" }),
    downloadable && downloadButton(id),
  ]);

  let latest;

  function setAside(id) {
    if (id === null) putOff.clear();
    else putOff.add(id);
    update(latest);
  }

  function update(parts) {
    const { table, camera: picture } = (latest = parts);
    if (match?.id !== parts.match.id) putOff.clear();
    match = parts.match;
    games = Array.from({ length: match.games }, (_, at) => parts[`game-${at + 1}`]);
    const open = match.questions.filter((question) => !putOff.has(question.id));

    const { live, watching, readiness, settings } = table;
    const waiting =
      watching && !picture.opening_seen && !live.dice && !match.seating && readiness.reasons[0];
    drawNews(match, {
      live,
      watching,
      waiting,
      filmOver: picture.state === "ended",
      mayStand: settings.let_stand,
    });
    drawDiagram(boardView(match, live, open.at(-1)));
    drawScore(match, settings.pips);
    drawQuestion(match.id, open.at(-1), open.length - 1);
    drawLed(table.display, table.display_status);
    drawAdvice(table.advice);
    drawTools(
      match.id,
      !match.ending,
      match.paused,
      match.questions.length - open.length,
      editing || !match.silent,
    );
    const alerted = table.display.alert?.points ?? [];
    camera.show(
      picture,
      alerted.map(([row, index]) => index + (row === "top" ? 0 : 12)),
    );
    element.classList.toggle("by-hand", !table.has_camera);
    moves.show(match.names, games);
  }

  return { element, update };
}
