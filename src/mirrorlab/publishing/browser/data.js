"use strict";
// Reading the parts that stages/browser.py packed. Each is unpacked once, when first needed.

const parts = new Map();

function part(name) {
  if (!parts.has(name)) {
    const packed = atob(document.getElementById(name).textContent);
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    parts.set(name, new Response(stream).json());
  }
  return parts.get(name);
}

async function textOf(study, id) {
  const shelf = study.shelves.findLastIndex((first) => first <= id);
  return (await part(`texts-${study.number}-${shelf}`))[id - study.shelves[shelf]];
}

// The numbers of the texts that hold the words.
async function textsWith(study, words) {
  const found = new Set(), wanted = words.toLowerCase();
  for (const [shelf, first] of study.shelves.entries()) {
    (await part(`texts-${study.number}-${shelf}`)).forEach((text, index) => {
      if (text.toLowerCase().includes(wanted)) found.add(first + index);
    });
  }
  return found;
}

const named = (keys) => (values) => Object.fromEntries(keys.map((key, i) => [key, values[i]]));
const asCall = named(["step", "role", "model", "status", "node", "thinking", "text", "tools"]);
const asLabel = named(["item", "judge", "rubric", "label", "score", "status", "reasoning"]);
const asScore = named(["item", "measure", "value", "status", "cell"]);

async function studyOf(unit) {
  const study = await part(`trials-${unit.number}`);
  if (!study.name) {
    Object.assign(study, { name: unit.name, number: unit.number });
    study.cells = study.cells.map(named(study.scoreKeys));
    for (const trial of study.trials) {
      trial.study = study;
      trial.levels = { study: unit.name, ...named(study.trialKeys)(trial.levels) };
      trial.calls = trial.calls.map(asCall);
      trial.labels = trial.labels.map(asLabel);
      trial.scores = trial.scores.map(asScore);
    }
  }
  return study;
}
