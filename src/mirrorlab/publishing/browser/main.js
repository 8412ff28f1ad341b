// The list of studies, and the choice of view.

function overview(project) {
  const rows = project.units.map((unit) => [
    link({ unit: unit.name }, labelOf(unit, unit.name)), unit.kind,
    element("span", { class: "mark" }, unit.mark.split(":")[0].toLowerCase()), unit.trials.toLocaleString("en"),
  ]);
  return [
    element("h1", {}, project.title), element("p", {}, project.abstract),
    table(["Study", "Protocol", "Judge", "Trials"], rows, 3),
  ];
}

function figures(unit) {
  const one = (file) => element(
    "figure", {}, !file.endsWith(".pdf") && element("img", { src: `../${file}`, alt: file, loading: "lazy" }),
    element("figcaption", {}, element("a", { href: `../${file}` }, file)),
  );
  return [element("p", { class: "quiet" }, "These are read from figures/, beside this page's folder."), unit.figures.map(one)];
}

async function unitPage(view, unit, project) {
  const tabs = { ...Object.fromEntries(unit.frames.map((name) => [name, FRAMES[name]])), transcripts: "Transcripts" };
  if (unit.figures.length) tabs.figures = "Figures";
  if (!Object.hasOwn(tabs, view.tab ?? "")) view = { ...view, tab: Object.keys(tabs)[0] };
  const members = project.units.filter((one) => unit.members.includes(one.name));
  const withheld = members.some((one) => one.withheld);
  return [
    element("h1", {}, labelOf(unit, unit.name)),
    unit.description && element("p", {}, unit.description),
    unit.mark && element("p", { class: "mark" }, unit.mark),
    withheld && element("p", { class: "mark" }, "The texts are third-party data, and are withheld here."),
    element("div", { class: "tabs" }, Object.entries(tabs).map(([tab, title]) => link({ unit: unit.name, tab }, title, tab === view.tab))),
    ...(view.tab === "figures" ? figures(unit)
      : await (view.tab === "transcripts" ? transcripts(view, unit, members) : statistics(view, unit))),
  ];
}

async function render() {
  const asked = location.hash, view = place(), main = document.querySelector("main");
  main.setAttribute("aria-busy", "true");
  const project = await part("project"), unit = project.units.find((one) => one.name === view.unit);
  const content = unit ? await unitPage(view, unit, project) : overview(project);
  if (asked !== location.hash) return;
  const focus = document.activeElement.name;
  document.title = project.title;
  document.querySelector("nav").replaceChildren(
    link({}, "Overview", !unit), ...project.units.map((one) => link({ unit: one.name }, labelOf(one, one.name), one === unit)),
  );
  main.replaceChildren(element("div", {}, ...content));
  if (focus) document.getElementsByName(focus)[0]?.focus();
  else scrollTo(0, 0);
  main.setAttribute("aria-busy", "false");
}

const show = () => render().catch((error) => {
  document.querySelector("main").replaceChildren(`This page cannot be shown: ${error}. It needs a browser from 2023 or later.`);
});
addEventListener("hashchange", show);
show();
