// Finding trials, and showing their conversations and verdicts.

const FOLDED_TURNS = 8;

async function transcripts(view, unit, members) {
  const studies = await Promise.all(members.map(studyOf));
  let trials = studies.flatMap((study) => study.trials), origin = null, row = null;
  if (Object.hasOwn(FRAMES, view.of ?? "")) {
    const [keys, rows] = await rowsOf(unit, view.of);
    if ((row = rows[view.row])) {
      const [found, direct] = behind(row, keys, trials);
      const name = keys.filter((key) => row[key] != null).map((key) => `${key} ${labelOf(unit, row[key])}`);
      const note = direct ? "" : " It is derived from other measures, so these are all the trials of its cell.";
      const size = row.estimate == null ? "" : `: ${decimal(row.estimate)}`;
      origin = element("p", {}, `Behind ${name.join(", ")}${size}.${note} `, link({ ...view, of: null, row: null }, "Show all trials"));
      trials = found;
    }
  }
  const factors = ["study", ...studies.flatMap((study) => study.trialKeys)];
  const facets = Object.fromEntries(factors.map((key) => [key, (trial) => [trial.levels[key]]]));
  facets.status = (trial) => [trial.status];
  facets.label = (trial) => trial.labels.map((one) => `${one.rubric}: ${one.label ?? one.status}`);
  const filters = Object.entries(facets).map(([key, of]) => choice(view, unit, `is.${key}`, key, trials.flatMap(of)));
  for (const [key, of] of Object.entries(facets)) {
    if (view[`is.${key}`]) trials = trials.filter((trial) => of(trial).includes(view[`is.${key}`]));
  }
  if (view.search) trials = await searched(trials, studies, view.search, view.prompts);
  const [shown, links] = paged(view, trials, 50, "trial");
  const list = await Promise.all(shown.map((trial) => listed(trial, unit, row, trials.length === 1)));
  return [origin, element("div", { class: "filters" }, filters, searchBox(view)), links(), list, list.length > 20 && links()];
}

function searchBox(view) {
  const box = element("input", {
    type: "search", name: "search", value: view.search, size: 30,
    onchange: () => change(view, { search: box.value }),
  });
  const prompts = element("input", {
    type: "checkbox", name: "prompts", checked: Boolean(view.prompts),
    onchange: () => change(view, { prompts: prompts.checked ? "yes" : null }),
  });
  return [element("label", {}, "search replies, reasons and ids", box), element("label", {}, "prompts too", prompts)];
}

async function searched(trials, studies, words, promptsToo) {
  const texts = new Map(), nodes = new Map();
  for (const study of studies) {
    const found = await textsWith(study, words), within = [];
    for (const [before, , text] of promptsToo ? study.nodes : []) within.push(within[before] || found.has(text));
    texts.set(study, found);
    nodes.set(study, within);
  }
  return trials.filter((trial) => {
    const found = texts.get(trial.study), within = nodes.get(trial.study);
    const said = (call) => within[call.node] || [call.thinking, call.text, call.tools].some((id) => found.has(id));
    return trial.id === words || trial.calls.some(said) || trial.labels.some((one) => found.has(one.reasoning));
  });
}

async function listed(trial, unit, row, open) {
  const last = trial.calls.at(-1), levels = trial.study.trialKeys.map((key) => labelOf(unit, trial.levels[key]));
  const values = trial.scores.filter((score) => score.measure === row?.measure).map((score) => score.value ?? score.status);
  const tags = [
    ...(trial.status === "ok" ? [] : [trial.status]),
    ...new Set(trial.labels.map((one) => one.label).filter((label) => label != null)),
    ...(values.length === 1 ? [`${row.measure} = ${typeof values[0] === "number" ? +values[0].toFixed(3) : values[0]}`] : []),
  ];
  const summary = element(
    "summary", {}, `${levels.join(" · ")} · #${trial.replicate}`,
    tags.map((tag) => element("span", { class: "tag" }, tag)),
    element("span", { class: "quiet" }, last ? (await textOf(trial.study, last.text)).slice(0, 300) : ""),
  );
  const details = element("details", { class: "trial", open }, summary);
  details.addEventListener("toggle", async () => details.append(await conversation(trial, unit)), { once: true });
  return details;
}

async function conversation(trial, unit) {
  const { study } = trial, seen = new Map();
  const turn = async (title, id, kind = "") =>
    element("div", { class: `turn ${kind}` }, element("b", {}, title), element("div", {}, await textOf(study, id)));
  const own = link({ unit: study.name, tab: "transcripts", search: trial.id }, trial.id);
  const blocks = [element("p", { class: "quiet" }, "Trial ", own, `, ${trial.status}`)];
  for (const call of trial.calls) {
    // A call that continues its role's conversation shows only what is new.
    const before = seen.get(call.role), messages = [];
    let node = call.node;
    for (; node >= 0 && node !== before; node = study.nodes[node][0]) messages.unshift(study.nodes[node]);
    const continues = node >= 0 && messages.length > 0;
    seen.set(call.role, call.node);
    const heading = `${call.step}: ${call.role} (${labelOf(unit, call.model)})`;
    blocks.push(element("h3", {}, heading + (continues ? ", continued" : node >= 0 ? ", asked again" : "")));
    const fresh = continues && messages[0][1] === "assistant" ? messages.slice(1) : messages;
    const turns = await Promise.all(fresh.map(([, role, text]) => turn(role, text)));
    if (turns.length > FOLDED_TURNS) {
      const earlier = turns.splice(1, turns.length - 2);
      turns.splice(1, 0, element("details", {}, element("summary", {}, `${earlier.length} messages`), earlier));
    }
    blocks.push(...turns);
    if (call.thinking) blocks.push(await turn("thinking", call.thinking, "thinking"));
    blocks.push(await turn(`reply, ${call.status}`, call.text, "reply"));
    if (call.tools) blocks.push(await turn("tool calls", call.tools, "reply tools"));
  }
  if (trial.labels.length) blocks.push(element("h3", {}, "Verdicts"));
  for (const one of trial.labels) {
    const marked = unit.standings.find(([judge, rubric]) => judge === one.judge && rubric === one.rubric);
    const said = (one.label ?? one.status) + (one.score == null ? "" : ` (${+one.score.toFixed(2)})`);
    const title = `${labelOf(unit, one.judge)}${marked ? ` † (${marked[2]})` : ""} on ${one.item}, ${one.rubric}: ${said}`;
    blocks.push(await turn(title, one.reasoning, "verdict"));
  }
  const scores = trial.scores.map((one) => [one.item, one.measure, one.status, decimal(one.value)]);
  return element("div", {}, blocks, element("h3", {}, "Scores"), table(["item", "measure", "status", "value"], scores, 3));
}
