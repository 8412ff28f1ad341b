// A trial's verdicts, and how they became its scores.

const COMBINED = {
  first: "The first judge's verdict counts.",
  majority: "The outcome is what more than half of the judges say. Scores on a scale give their median.",
  mean: "The outcome is the judges' mean.",
};

const plainNumber = (value) => String(+value.toFixed(3)).replace("-", "−");

function verdictInWords(label) {
  if (label.label == null) return label.status.replaceAll("_", " ");
  const score = label.score == null ? label.label : plainNumber(label.score);
  return score === label.label ? score : `${label.label} (${score})`;
}

function scoreInWords(study, score) {
  if (score.value == null) return "unknown";
  const kind = study.unit.measures.find(([name]) => name === score.measure)?.[2];
  if (kind !== "share") return plainNumber(score.value);
  return lookUp({ 0: "no", 1: "yes" }, score.value) ?? `${(100 * score.value).toFixed(1)}%`;
}

async function verdict(trial, label, pattern) {
  const { study } = trial, { unit } = study, rubric = lookUp(study.rubrics, label.rubric);
  const standing = unit.standings.find(([judge, name]) => judge === label.judge && name === label.rubric)?.[2];
  const [reason, unread] = await Promise.all([textOf(study, label.reasoning), textOf(study, label.unread)]);
  const seen = await Promise.all(label.material.map(async ([name, id]) => [name, await textOf(study, id)]));
  let why = reason && turn("reason", "Its reason", reason, { pattern });
  if (label.status !== "ok") why = paragraph(`No verdict: ${statusInWords(label.status)}.`, "warning");
  else if (!reason && !study.isWithheld) why = paragraph(rubric.asksWhy ? "It gave no reason." : "No reason was asked for.", "quiet");
  return element(
    "div",
    { class: "verdict" },
    element("h3", {}, `${labelOf(unit, label.judge)} on ${inWords(unit, label.rubric)} `, standing && tag(`${standing} judge`)),
    textBlock(rubric.question, { mayFold: true }),
    label.label != null && element("p", {}, "Verdict: ", element("b", {}, verdictInWords(label))),
    why,
    unread && turn("reason", "Its reply", unread, { pattern, mayFold: true }),
    seen.length > 0 && disclosure("What the judge saw", material(seen, pattern)),
    rubric.guide.length > 0 && disclosure("What the labels mean", rubricGuide(rubric)),
  );
}

// Why a score has its value: by its verdict where one decides it, and else by what it means.
function derivation(trial, score) {
  const { study } = trial, { unit } = study, events = lookUp(study.events, score.measure) ?? {};
  const meaning = unit.measures.find(([name]) => name === score.measure)?.[1] ?? "";
  if (score.value == null) return score.status === "ok" ? meaning : `${capitalised(statusInWords(score.status))}. ${meaning}`;
  const deciding = trial.labels.filter((one) => one.item === score.item && Object.hasOwn(events, one.rubric) && study.panel.includes(one.judge));
  if (!deciding.length || (deciding.length > 1 && study.combine !== "first")) return meaning;
  const { label, rubric } = deciding.find((one) => one.judge === study.panel[0]) ?? deciding[0];
  if (label !== events[rubric]) return `The verdict is “${label}”, and only “${events[rubric]}” counts.`;
  const gate = lookUp(study.gates, score.measure);
  if (!gate) return `The verdict is “${label}”, which counts.`;
  const other = inWords(unit, gate);
  return score.value ? `The verdict is “${label}”, and ${other} is yes too.` : `The verdict is “${label}”, but ${other} is no, and both are needed.`;
}

function scoreList(trial) {
  const { study } = trial, told = new Set();
  const isRepeated = (score) => trial.scores.some((other) => other !== score && other.measure === score.measure);
  return element("dl", { class: "scores" }, trial.scores.map((score) => {
    const name = inWords(study.unit, score.measure) + (isRepeated(score) ? `, ${labelOf(study.unit, score.item)}` : "");
    const why = derivation(trial, score), isNew = !told.has(why);
    told.add(why);
    return [
      element("dt", {}, name),
      element("dd", {}, element("b", {}, scoreInWords(study, score)), isNew && why && element("span", { class: "quiet" }, ` · ${why}`)),
    ];
  }));
}

async function outcome(trial, pattern) {
  const { panel, combine } = trial.study;
  return [
    trial.labels.length > 0 && element("h2", {}, "Verdicts"),
    await Promise.all(trial.labels.map((label) => verdict(trial, label, pattern))),
    element("h2", {}, "Scores"),
    panel.length > 1 && paragraph(COMBINED[combine], "quiet"),
    trial.wording?.startsWith("extra")
      ? paragraph("This extra wording enters only the check of robustness. extra_scores.parquet has its scores.", "quiet")
      : scoreList(trial),
  ];
}
