// A night as a picture. The browser draws it, because only it has a font for every name.

/** @typedef {{place: number | null, name: string, note: string, figure: string, mark: string}} Row */
/**
 * @typedef {{title: string, details: string, winners: string, headline: string, finishers: Row[],
 *   leaders_title: string, leaders: Row[], footer: string}} Summary
 */

const [WIDTH, HEIGHT, SCALE] = [640, 800, 2];
const [LEFT, RIGHT] = [44, 596];
const [GROUND, CARD, LINE] = ["#0b1512", "#12211c", "#24382f"];
const [TEXT, QUIET, ACCENT] = ["#f3f7f4", "#9db3a8", "#ffc247"];
const [CARD_TOP, CARD_PADDING, FINISHER_HEIGHT, LEADER_HEIGHT] = [157, 12, 55, 53];
const [LARGEST_HEADLINE, SMALLEST_HEADLINE] = [52, 30];
// What stands around a name is not reordered by its script.
const [ISOLATE, END_ISOLATE] = ["\u2068", "\u2069"];

const canvas = Object.assign(document.createElement("canvas"), {
  width: WIDTH * SCALE,
  height: HEIGHT * SCALE,
});
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @param {number} size @param {number} weight @param {string} colour */
function choose(size, weight, colour, spacing = 0) {
  pen.font = `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { fillStyle: colour, letterSpacing: `${spacing}px` });
}

/** @param {string} text */
const widthOf = (text) => pen.measureText(text).width;

/** @param {string} text @param {number} room */
function shortened(text, room) {
  const letters = [...text];
  let shown = text;
  while (widthOf(shown) > room && letters.pop()) shown = `${letters.join("").trim()}…`;
  return shown;
}

/** @param {string} text @param {number} right @param {number} y @returns {number} where it begins */
function writeUpTo(text, right, y) {
  const left = right - widthOf(text);
  pen.fillText(text, left, y);
  return left;
}

/** @param {Summary} summary */
function drawHead({ title, details, winners, headline }) {
  const capitals = (/** @type {string} */ text) =>
    text.toLocaleUpperCase(document.documentElement.lang);
  choose(17, 600, QUIET, 1);
  const rest = capitals(title ? ` · ${details}` : details);
  const name = shortened(capitals(title), RIGHT - LEFT - widthOf(rest));
  pen.fillText(ISOLATE + name + END_ISOLATE + rest, LEFT, 61);

  let size = LARGEST_HEADLINE;
  do choose(size, 700, ACCENT, -size / 50);
  while (widthOf(headline) > RIGHT - LEFT && --size >= SMALLEST_HEADLINE);
  const names = shortened(winners, RIGHT - LEFT - widthOf(headline.replace(winners, "")));
  const line = headline.replace(winners, () => ISOLATE + names + END_ISOLATE);
  pen.fillText(line, LEFT, 120, RIGHT - LEFT);
}

/**
 * @param {Row[]} rows
 * @param {{top: number, height: number, inset: number, size: number, hasWinner?: boolean}} layout
 */
function drawRows(rows, { top, height, inset, size, hasWinner }) {
  const [left, right] = [LEFT + inset, RIGHT - inset];
  rows.forEach(({ place, name, note, figure, mark }, index) => {
    const y = top + (index + 0.5) * height + size * 0.36;
    pen.fillStyle = LINE;
    if (index) pen.fillRect(left, top + index * height, right - left, 1);
    choose(size, 700, TEXT);
    pen.fillText(String(place || "–"), left, y, 40);
    let end = figure ? writeUpTo(figure, right, y) - 22 : right;
    choose(18, 400, QUIET);
    if (note) end = writeUpTo(note, end, y - 2) - 16;
    choose(size, hasWinner && place === 1 ? 700 : 400, TEXT);
    const shown = shortened(name, end - left - 46 - (mark ? 30 : 0));
    pen.fillText(ISOLATE + shown + END_ISOLATE, left + 46, y);
    pen.fillStyle = mark === "▲" ? ACCENT : QUIET;
    pen.fillText(mark, left + 53 + widthOf(shown), y);
  });
}

/** @param {Row[]} rows @returns {number} where the card ends */
function drawFinishers(rows) {
  const height = rows.length * FINISHER_HEIGHT + 2 * CARD_PADDING;
  const [top, bottom] = [CARD_TOP, CARD_TOP + height];
  Object.assign(pen, { fillStyle: CARD, strokeStyle: LINE });
  pen.beginPath();
  pen.moveTo(WIDTH / 2, top);
  pen.arcTo(RIGHT, top, RIGHT, bottom, 16);
  pen.arcTo(RIGHT, bottom, LEFT, bottom, 16);
  pen.arcTo(LEFT, bottom, LEFT, top, 16);
  pen.arcTo(LEFT, top, RIGHT, top, 16);
  pen.closePath();
  pen.fill();
  pen.stroke();
  const layout = { top: top + CARD_PADDING, height: FINISHER_HEIGHT, inset: 23, size: 24 };
  drawRows(rows, { ...layout, hasWinner: true });
  return bottom;
}

/** @param {Summary} summary */
export function drawPicture(summary) {
  pen.setTransform(SCALE, 0, 0, SCALE, 0, 0);
  pen.fillStyle = GROUND;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  drawHead(summary);
  const bottom = drawFinishers(summary.finishers);
  choose(17, 600, QUIET, 1);
  pen.fillText(summary.leaders_title.toUpperCase(), LEFT, bottom + 38);
  drawRows(summary.leaders, { top: bottom + 51, height: LEADER_HEIGHT, inset: 0, size: 22 });
  choose(20, 400, QUIET);
  pen.fillText(shortened(summary.footer, RIGHT - LEFT), LEFT, 749);
  return canvas;
}
