// The report's form. The page defines `data` (see `form_data` in views/form.py) before this script.
// What goes into the answer from it (`html`, `classes`, `cutOff`) has been escaped already, and
// nothing that is typed is ever written to the page.

// ---- Parsing the fields. A parser returns a number (microseconds for a time), or NaN.

function clock(text) {
  const found = /^(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,6}))?)?$/.exec(text);
  if (!found) return NaN;
  const [, hours, minutes, seconds = 0, fraction = ""] = found;
  if (hours > 23 || minutes > 59 || seconds > 59) return NaN;
  return 1e6 * (3600 * hours + 60 * minutes + +seconds) + +fraction.padEnd(6, "0");
}

function moment(text, zoned) {
  const found = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|([+-])(\d\d):?(\d\d))?)?$/.exec(text);
  if (!found || zoned !== Boolean(found[3])) return NaN;
  const [, day, time = "00:00", , sign, hours = "00", minutes = "00"] = found;
  const midnight = new Date(day + "T00:00Z");
  if (isNaN(midnight) || !midnight.toISOString().startsWith(day)) return NaN;
  const offset = (sign === "-" ? -1 : 1) * clock(`${hours}:${minutes}`);
  return 1000 * midnight + (clock(time) - offset);
}

function duration(text) {
  const simple = /^(-?\d+(?:\.\d+)?) ?(day|hour|minute|second)s?$/.exec(text.toLowerCase());
  if (simple) return Math.round(simple[1] * data.units[simple[2]]);
  const mixed = /^(-?\d+) days? \+?(\S+)$/.exec(text);
  return mixed ? mixed[1] * data.units.day + clock(mixed[2]) : NaN;
}

const parsers = {
  number: text =>
    /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) && isFinite(text) ? Number(text) : NaN,
  score: text => parsers.number(text),
  count: text => /^\d+$/.test(text) ? Number(text) : NaN,
  date: text => moment(text, false),
  instant: text => moment(text, true),
  time: clock,
  duration,
};

// ---- Counting words, as `Tokeniser.count` does. A text becomes a list of tokens.

function unicodeTokens(text) {
  const {lowercase, compose, letters} = data.words;
  if (lowercase) text = text.toLowerCase().replaceAll("i\u0307", "i");
  text = (compose ? text.normalize("NFC") : text).replace(/\p{White_Space}+/gu, " ");
  const run = new RegExp(`${letters}| `, "vy"), graphemes = new Intl.Segmenter().segment(text);
  const tokens = [];
  for (let at = 0; at < text.length; at += tokens.at(-1).length) {
    const {index, segment} = graphemes.containing(at);
    run.lastIndex = at;
    tokens.push(run.exec(text)?.[0] ?? segment.slice(at - index));
  }
  return tokens;
}

function vectoriserTokens(text) {
  const {lowercase, stop_words} = data.words;
  const found = (lowercase ? text.toLowerCase() : text).match(/[\p{L}\p{N}_]{2,}/gu) ?? [];
  return found.filter(word => !stop_words.includes(word));
}

const isUnicode = data.words.analyzer === "unicode";
const tokensOf = isUnicode ? unicodeTokens : vectoriserTokens;

function countWord(word, tokens) {
  const [shortest, longest] = isUnicode ? [1, Infinity] : data.words.ngram_range;
  const wanted = isUnicode ? unicodeTokens(word) : word.split(" ");
  if (wanted.length < shortest || wanted.length > longest) return 0;
  const beginsAt = start => wanted.every((token, k) => tokens[start + k] === token);
  return [...tokens.keys()].filter(beginsAt).length;
}

// ---- Reading a field

function read(control, kind) {
  if (kind === "list") return control.selectedIndex;
  if (kind === "text") return tokensOf(control.value);
  const text = control.value.trim().replace("−", "-");
  return text ? parsers[kind](text) : kind === "count" ? 0 : null;
}

// ---- The vote, as `Group.score`, `holds`, `winners` and `totals` compute it in Python.
// The lead is the predicted class's total less the best total of any other class, in millionths
// of a point or of a vote.

function groupScore({parts}, values) {
  let sum = 0;
  for (const {field, word, numbers, weight, centre} of parts) {
    const given = values[field];
    const value = numbers ? numbers[given] : word === undefined ? given : countWord(word, given);
    if (value !== null) sum += weight * (value - centre);
  }
  return Number(sum.toFixed(data.scoreDecimals)) + 0;
}

function holds(term, values) {
  const given = values[term.field], value = "word" in term ? countWord(term.word, given) : given;
  if (value === null) return term.op === "is missing";
  switch (term.op) {
    case "<=": return value <= term.value || value === term.twin;
    case ">": return value > term.value && value !== term.twin;
    case "in": return term.value.includes(value);
    case "not in": return !term.value.includes(value);
    default: return term.op === "is present";
  }
}

function rulesThatApply(values) {
  const holding = data.terms.map(term => holds(term, values));
  return [...data.rules.keys()].filter(number => data.rules[number][2].every(id => holding[id]));
}

// What a rule that applies gives: its weight, or with a slope a multiple of that.
function given(number, values) {
  const weight = data.rules[number][1], slope = data.slopes[number];
  if (!slope) return weight;
  const distance = slope.direction * (values[slope.field] - slope.knot);
  const past = Math.min(Math.max(distance, 0), slope.reach);
  return BigInt(Math.sign(weight) * Math.floor(Math.abs(weight) * (past / slope.per) + 0.5));
}

function total(applying, values) {
  const weights = [data.start[0], ...applying.map(number => given(number, values))];
  if (data.multiplies) return weights.map(Number).reduce((a, b) => a * b);
  return unscaled(weights.map(BigInt).reduce((a, b) => a + b));
}

const unscaled = whole => data.places ? Number(`${whole}e${-data.places}`) : Number(whole);

function vote(applying, values) {
  const scores = data.start.map(BigInt), votes = scores.map(() => 0n);
  for (const number of applying) {
    const [code] = data.rules[number];
    scores[code] += BigInt(given(number, values));
    votes[code] += 1000000n;
  }
  const ranked = [...scores.keys()].sort((a, b) => Number(scores[b] - scores[a]));
  const byDefault = !data.addsUp && !applying.length;
  const winner = byDefault ? data.fallback : ranked[0];
  const others = ranked.filter(code => code !== winner);
  const totals = data.addsUp ? scores : votes;
  const lead = others.length ? totals[winner] - totals[others[0]] : Infinity;
  const level = others.length > 0 && scores[winner] === scores[others[0]];
  return {winner, others, totals, lead, level, byDefault};
}

// ---- The answer

function numberText(number, digits = 21) {
  const style = {maximumSignificantDigits: digits, roundingMode: "halfEven"};
  return number.toLocaleString("en-US", style).replace("-", "−");
}

const pointsText = whole => numberText(unscaled(whole));

function weightText(weight) {
  if (!data.addsUp) return "";
  return (data.multiplies ? "×&nbsp;" : weight < 0 ? "" : "+") + pointsText(weight);
}

function numberAnswer(applying, values) {
  const reached = total(applying, values), raised = data.floor !== null && reached < data.floor;
  const step = data.multiplies ? "multiply by" : "add";
  const floor = raised ? ` That makes ${numberText(reached)}, which is raised to the floor.` : "";
  const start = pointsText(data.start[0]);
  const wholeDigits = Math.min(21, Math.trunc(reached).toString().length);
  const digits = data.multiplies ? Math.max(data.digits, wholeDigits) : undefined;
  const rounded = digits ? ` The result is given to ${digits} digits.` : "";
  const details = `<p>Start at ${start}, and ${step} each ${data.unit}.${floor}${rounded}</p>`;
  return {winner: 0, prediction: numberText(raised ? data.floor : reached, digits), details};
}

function classAnswer(applying, values) {
  const result = vote(applying, values);
  const details = guaranteeHtml(result, applying, values) + totalsHtml(result);
  return {winner: result.winner, prediction: data.classes[result.winner], details};
}

function totalsHtml({winner, others, totals, lead, level, byDefault}) {
  if (data.isScaled) {
    const [base, cutoff] = data.start.map(BigInt), score = cutoff + totals[0] - totals[1];
    return `<p id="totals">The score is <b>${pointsText(score)}</b>: ${pointsText(base)}, plus the
      points for ${data.classes[0]}, less those for ${data.classes[1]}. ${pointsText(cutoff)} or
      more means ${data.classes[0]}.${data.cutOff}</p>`;
  }
  const lines = [winner, ...others].map(code =>
    `<tr><td>${data.classes[code]}</td><td class="n">${pointsText(totals[code])}</td></tr>`);
  const breaker = level ? "the class that comes first" : "the larger summed confidence";
  const outcome = byDefault ? "With no vote cast, the default class wins."
    : lead === 0n ? `This is a tie, which goes to ${breaker}.`
    : others.length ? `The lead over the next class is ${pointsText(lead)}.` : "";
  return `<table id="totals"><thead><tr><th>class</th><th class="n">${data.unit}s</th></tr>
    </thead><tbody>${lines.join("")}</tbody></table><p>${outcome}${data.cutOff}</p>`;
}

function isMissing({kind}, value) {
  return value === (kind === "list" ? 0 : null);
}

function whyNoClaim(lead, applying, values) {
  const isBlank = (field, k) => isMissing(field, values[k])
    || (field.kind === "text" && !values[k].length) || (field.kind === "count" && !values[k]);
  const least = data.guarantee.lead, outside = data.guarantee.outside.find(t => holds(t, values));
  if (least === null) return "None could be shown for any case.";
  if (data.fields.every(isBlank)) return "The form is empty.";
  if (outside) return outside.html;
  if (!applying.length) return "No rule applies.";
  if (lead === 0n) return data.isScaled ? "The score is exactly at the cut-off." : "It is a tie.";
  return lead < BigInt(least) ? `That needs a lead of ${pointsText(least)}.` : "";
}

function guaranteeHtml({lead}, applying, values) {
  if (!data.guarantee) return "";
  const why = whyNoClaim(lead, applying, values);
  if (why) return `<p id="covered"><b>No guarantee is claimed for this case.</b> ${why}</p>`;
  const {lead: least, isConditional} = data.guarantee;
  const needed = least > 0 ? `, with a lead of ${pointsText(least)} or more` : "";
  const opening = isConditional ? "If the measured rows were held out, the" : "The";
  return `<p id="covered"><b>${opening} guarantee covers this case.</b>
    It holds for cases like the held-out ones${needed}.</p>`;
}

function rulesHtml(winner, applying, values) {
  if (!applying.length) return "<p>No rule applies.</p>";
  const against = number => data.rules[number][0] !== winner, most = 100;
  const ordered = [...applying].sort((a, b) => against(a) - against(b));
  const lines = ordered.slice(0, most).map(number => {
    const [code, points, ids] = data.rules[number], slope = data.slopes[number];
    const terms = ids.map(id => `<span class="t">${data.terms[id].html}</span>`);
    const rate = slope ? ` <small>(${weightText(points)} ${slope.html})</small>` : "";
    return `<tr><td class="n k">${number}</td><td class="w">${terms.join(" AND ") || "TRUE"}${rate}</td>
      <td>${data.classes[code] ?? ""}</td><td class="n">${weightText(given(number, values))}</td></tr>`;
  });
  const n = applying.length, count = n === 1 ? "One rule applies" : `${numberText(n)} rules apply`;
  const rest = ordered.slice(most).join(", ");
  return `<p>${count}:</p><table id="applying" class="stack">
    ${lines.join("")}</table>${rest && `<p>And rules ${rest}.</p>`}`;
}

// A score in the fewest digits that leave it on its side of each threshold, as in `short_value`.
function scoreText(score, field) {
  const cuts = data.terms.filter(term => term.field === field).map(term => term.value);
  const keepsSides = short => cuts.every(cut => Math.sign(short - cut) === Math.sign(score - cut));
  let digits = 3;
  while (!keepsSides(Number(score.toPrecision(digits)))) digits++;
  return numberText(Number(score.toPrecision(digits)));
}

function scoresHtml(scores) {
  const pairs = data.groups.map(({html}, k) =>
    `${html} = <b>${scoreText(scores[k], data.fields.length + k)}</b>`);
  return pairs.length ? `<p id="scores">Scores: ${pairs.join("; ")}.</p>` : "";
}

function missingHtml(values) {
  const empty = data.fields.filter((field, k) => isMissing(field, values[k]));
  const names = empty.slice(0, 10).map(({html}) => html).join(", ");
  const rest = empty.length > 10 ? `, and ${numberText(empty.length - 10)} more` : "";
  return empty.length ? `<p id="missing">Left empty, and so missing: ${names}${rest}.</p>` : "";
}

// ---- Events

const form = document.getElementById("case"), answer = document.getElementById("answer");
const controls = data.fields.map((_, k) => document.getElementById(`field-${k}`));

function score() {
  const values = data.fields.map(({kind}, k) => read(controls[k], kind)), errors = [];
  const query = form.elements.query?.value.trim().toLowerCase() ?? "";
  data.fields.forEach(({name, html, kind}, k) => {
    const unreadable = Number.isNaN(values[k]);
    controls[k].setAttribute("aria-invalid", unreadable);
    controls[k].parentNode.hidden = !unreadable && !name.toLowerCase().includes(query);
    if (unreadable) errors.push(`<p>${html} needs ${data.formats[kind]}.</p>`);
  });
  if (errors.length) {
    answer.innerHTML = `<p role="status"><b>No prediction.</b></p>`
      + `<div class="notice">${errors.join("")}</div>`;
    return;
  }
  const scores = data.groups.map(group => groupScore(group, values));
  const features = [...values, ...scores], applying = rulesThatApply(features);
  const answerFor = data.classes.length ? classAnswer : numberAnswer;
  const {winner, prediction, details} = answerFor(applying, features);
  answer.innerHTML = `<p role="status">Prediction: <b id="prediction">${prediction}</b></p>`
    + missingHtml(values) + scoresHtml(scores) + details + rulesHtml(winner, applying, features);
}

form.onsubmit = () => false;
form.oninput = score;
form.onreset = () => setTimeout(score);
addEventListener("pageshow", score);
