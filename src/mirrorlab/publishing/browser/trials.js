// The list of trials, and one trial open.

const TRIALS_A_PAGE = 50;

// What a view's trials are drawn from: all those of the unit, or those behind one result.
async function sourceOf(view, unit, project) {
  const studies = await Promise.all(project.units.filter((one) => unit.members.includes(one.name)).map(studyOf));
  if (!view.of) return { trials: studies.flatMap((study) => study.trials), studies };
  const row = await namedRow(view, unit);
  return { trials: await trialsBehind(row, unit, studies), studies, row };
}

const verdictKey = (label) => `${label.rubric}: ${label.label ?? label.status}`;

// What each value of the filters by verdict and by status says.
function filterWords(trials, unit) {
  const label = new Map(), status = new Map();
  for (const trial of trials) {
    status.set(trial.status, trial.status === "ok" ? "answered" : statusInWords(trial.status));
    for (const one of trial.labels) {
      label.set(verdictKey(one), `${inWords(unit, one.rubric)}: ${one.label ?? `no verdict (${statusInWords(one.status)})`}`);
    }
  }
  return { label, status };
}

// A function for each filter, which gives a trial's values.
function facetsOf(studies) {
  const factors = ["study", ...studies.flatMap((study) => study.trialKeys)];
  const facets = new Map(factors.map((key) => [key, (trial) => [trial.levels[key]]]));
  return facets.set("status", (trial) => [trial.status]).set("label", (trial) => trial.labels.map(verdictKey));
}

async function filtered(view, { trials, studies }) {
  const facets = facetsOf(studies);
  for (const [key, value] of Object.entries(below(view, "is."))) {
    if (!facets.has(key)) throw new Unknown(`These trials have no “${key}” to filter by.`);
    trials = trials.filter((trial) => facets.get(key)(trial).includes(value));
  }
  return searched(trials, view);
}

// In an analysis, two studies may give their trials the same id.
const opened = (view, trial) => ({ ...view, page: null, trial: trial.id, in: trial.levels.study === view.unit ? null : trial.levels.study });

function trialName(trial, unit) {
  const keys = trial.study.unit === unit ? trial.study.trialKeys : ["study", ...trial.study.trialKeys];
  const levels = keys.map((key) => labelOf(unit, trial.levels[key]));
  return [...levels, trial.wording, `#${trial.replicate}`].filter(Boolean).join(" · ");
}

function origin(view, unit, row) {
  if (!row) return null;
  const [name, levels] = rowName(unit, row), numbers = [row.interval, row.size].filter(Boolean).join("; ");
  const rest = Object.fromEntries(Object.entries(view).filter(([key]) => !/^(of|of\..*|page)$/.test(key)));
  return element(
    "div", { class: "effect origin" },
    element("p", {}, "The trials behind ", element("b", {}, `${name}: ${row.estimate}`), ` (${numbers})`, element("small", {}, levels)),
    link(rest, "Show all trials"),
  );
}

async function trialList(view, unit, project) {
  const source = await sourceOf(view, unit, project), found = element("div", {});
  async function show(own) {
    const [shown, links] = paged(own, await filtered(own, source), TRIALS_A_PAGE, "trial");
    const list = await Promise.all(shown.map((trial) => listed(own, trial, unit, source.row)));
    await pointerReleased();
    if (own === view || address(own) === address(place())) fill(found, links(), list, list.length > 20 && links());
  }
  await show(view);
  const words = filterWords(source.trials, unit);
  const filters = [...facetsOf(source.studies)].map(([key, valuesOf]) => {
    const values = [...new Set(source.trials.flatMap(valuesOf))].filter(Boolean);
    const options = values.map((value) => [value, lookUp(words, key)?.get(value) ?? labelOf(unit, value)]);
    return choice(view, `is.${key}`, key === "label" ? "verdict" : inWords(unit, key), options);
  });
  return [
    origin(view, unit, source.row),
    element("div", { class: "filters" }, searchBox(view, () => show(place()))),
    element("div", { class: "filters" }, filters),
    found,
  ];
}

// A trial's tags: its outcome on the measure in view, and then each verdict under its own name.
function tags(trial, row) {
  const { study } = trial, { unit } = study;
  const measures = row?.behind.measure ?? [unit.effect?.rows[0].levels.measure];
  const gates = measures.map((measure) => lookUp(study.gates, measure));
  const scores = trial.scores.filter((score) => measures.includes(score.measure) || gates.includes(score.measure));
  const judges = new Set(trial.labels.map((label) => label.judge));
  const who = (label) => (judges.size > 1 ? labelOf(unit, label.judge) : "judge");
  const what = (label) => (trial.labels.length > judges.size ? ` on ${inWords(unit, label.rubric)}` : "");
  return [
    trial.status !== "ok" && tag(trial.status.replaceAll("_", " ")),
    scores.length <= 2 && scores.map((score) => tag(`${inWords(unit, score.measure)}: ${scoreInWords(study, score)}`, true)),
    trial.labels.filter((label) => label.label != null).map((label) => tag(`${who(label)}${what(label)}: ${verdictInWords(label)}`)),
  ];
}

async function listed(view, trial, unit, row) {
  const isSought = termsOf(view.search).some((term) => trial.id.startsWith(term.text));
  return element(
    "a",
    { class: "trial", href: address(opened(view, trial)), "data-id": trial.id },
    element("b", {}, trialName(trial, unit)),
    isSought && tag(marked(trial.id, anyTerm(view.search))),
    tags(trial, row),
    element("div", { class: "snippet" }, await snippet(trial, view)),
  );
}

// The title and the content of the view of one trial.
async function trialPage(view, unit, project) {
  const source = await sourceOf(view, unit, project);
  const isOpen = (one) => one.id === view.trial && one.levels.study === (view.in ?? unit.name);
  let trials = await filtered(view, source);
  if (!trials.some(isOpen)) trials = source.studies.flatMap((study) => study.trials); // a rebuild may move it
  const index = trials.findIndex(isOpen), trial = trials[index], pattern = anyTerm(view.search);
  if (!trial) throw new Unknown(`${unit.title} has no trial ${view.trial}.`);
  const page = Math.floor(index / TRIALS_A_PAGE) + 1, list = { ...view, trial: null, in: null, page: page > 1 ? page : null };
  const step = (kind, text, key, target) => element("a", { rel: kind, href: target && address(target), class: !target && "quiet" }, text, " ", element("kbd", {}, key));
  const beside = (offset) => trials[index + offset] && opened(view, trials[index + offset]);
  const content = [
    element(
      "div", { class: "pages steps" },
      step("up", "All trials", "Esc", list), step("prev", "Previous", "k", beside(-1)), step("next", "Next", "j", beside(1)),
      element("span", { role: "status", class: "quiet" }, `${(index + 1).toLocaleString("en")} of ${counted(trials.length, "trial")}`),
    ),
    element("h2", {}, trialName(trial, unit)),
    element("p", {}, tags(trial, source.row), element("small", {}, "Trial ", marked(trial.id, pattern))),
    !trial.study.isWithheld && element("div", { class: "conversation" }, await conversation(trial, pattern)),
    await outcome(trial, pattern),
  ];
  return [`${trialName(trial, unit)} (${trial.id.slice(0, 8)})`, content];
}
