// The estimates, contrasts and tests of a study, each with a link to its transcripts.

const FRAMES = { estimates: "Estimates", contrasts: "Contrasts", tests: "Tests", across_models: "Across models" };

async function rowsOf(unit, frame) {
  const { keys, columns, data } = (await part(`statistics-${unit.number}`))[frame];
  return [keys, data.map((values, index) => ({ ...named(columns)(values), index }))];
}

function pValue(p) {
  if (p != null && p < 0.001) return "<0.001";
  return decimal(p, p != null && p !== 0.05 && p.toFixed(3) === "0.050" ? 5 : 3);
}

const interval = (low, high) => (low == null ? "–" : `${decimal(low)} to ${decimal(high)}`);
const atLevel = (row, stem) =>
  interval(row[`${stem}_low`], row[`${stem}_high`]) + (row[`${stem}_low`] != null && row.ci_level < 0.95 ? " (90%)" : "");
const NUMBERS = [
  ["Estimate", "estimate", (row) => decimal(row.estimate)],
  ["CI (95% unless marked)", "ci_low", (row) => atLevel(row, "ci")],
  ["Covers", "covers", (row) => row.covers ?? "–"],
  ["Generalised", "general_low", (row) => atLevel(row, "general")],
  ["Its adjusted p", "general_p_adjusted", (row) => pValue(row.general_p_adjusted)],
  ["Corrected", "corrected", (row) => decimal(row.corrected)],
  ["Its CI", "corrected_low", (row) => atLevel(row, "corrected")],
  ["Corrected adjusted p", "corrected_p_adjusted", (row) => pValue(row.corrected_p_adjusted)],
  ["n", "n", (row) => decimal(row.n, 0)],
  ["Missing", "n_missing", (row) => decimal(row.n_missing, 0)],
  ["Bounds", "bound_low", (row) => (row.bound_low < row.bound_high ? interval(row.bound_low, row.bound_high) : "")],
  ["p", "p", (row) => pValue(row.opposite ? row.p_two_sided : row.p)],
  ["Adjusted p", "p_adjusted", (row) => (row.opposite ? "opposite" : pValue(row.p_adjusted))],
];

async function statistics(view, unit) {
  const [keys, all] = await rowsOf(unit, view.tab);
  const rows = all.filter((row) => keys.every((key) => !view[`is.${key}`] || row[key] === view[`is.${key}`]));
  const [shown, links] = paged(view, rows, 100, "row");
  const words = keys.filter((key) => rows.some((row) => row[key] != null));
  const numbers = NUMBERS.filter(([, key, write]) => rows.some((row) => row[key] != null && write(row)));
  const cells = (row) => [
    ...words.map((key) => (row[key] == null ? element("span", { class: "quiet" }, "all") : labelOf(unit, row[key]))),
    ...numbers.map(([, , write]) => element("span", { title: row.method }, write(row))),
    link({ unit: unit.name, tab: "transcripts", of: view.tab, row: row.index }, "Transcripts"),
  ];
  return [
    element("div", { class: "filters" }, keys.map((key) => choice(view, unit, `is.${key}`, key, all.map((row) => row[key])))),
    links(),
    table([...words, ...numbers.map(([head]) => head), ""], shown.map(cells), words.length),
  ];
}

// The trials with an outcome in a row's cell. A measure that is derived from others takes them all.
function behind(row, keys, trials) {
  const studies = [...new Set(trials.map((trial) => trial.study))];
  const cells = studies.flatMap((study) => study.cells.map((cell) => Object.assign(cell, { study: study.name })));
  const has = (key, level) => level != null && cells.some((cell) => cell[key] === level);
  const { measure: measures = [row.measure], ...given } = row.behind;
  const wanted = Object.fromEntries(keys.filter((key) => has(key, row[key])).map((key) => [key, [row[key]]]));
  const arms = [row.treatment, row.control];
  const factors = [...new Set(studies.flatMap((study) => study.scoreKeys))];
  const compared = factors.find((key) => row[key] == null && arms.every((arm) => has(key, arm)));
  const conditions = Object.entries({ ...wanted, ...(compared && { [compared]: arms }), ...given });
  const fitting = new Set(cells.filter((cell) => conditions.every(([key, levels]) => levels.includes(cell[key]))));
  const having = (test) => trials.filter(
    (trial) => trial.scores.some((score) => fitting.has(trial.study.cells[score.cell]) && test(score)),
  );
  const direct = having((score) => measures.includes(score.measure));
  return direct.length ? [direct, true] : [having(() => true), false];
}
