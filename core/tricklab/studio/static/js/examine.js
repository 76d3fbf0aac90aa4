// The Examine page: starts each examination, follows its progress, and shows its report.

import { get, post, remove } from "./api.js";
import { button, fill, grid, h, labelled, primary } from "./dom.js";
import { draft, library, usable } from "./draft.js";
import { recall, remember } from "./memory.js";
import { note } from "./notes.js";
import { t } from "./words.js";

const KINDS = ["cases", "check", "diff", "simulate"];
const POLL = 250;

export function examinePage(signal) {
  const parts = KINDS.map((kind) => examination(kind, signal));
  return {
    element: h(".examine", {}, parts.map((part) => part.element)),
    update: () => parts.forEach((part) => part.update()),
  };
}

function examination(kind, signal) {
  const about = h("p.quiet");
  const controls = h(".row");
  const outcome = h(".report");
  const progress = h("progress", { "aria-label": t(kind) });
  const rounds = h("input", {
    type: "number",
    min: 1,
    max: library.mostRounds,
    value: recall("rounds", 300),
    onchange: () => remember("rounds", rounds.value),
  });
  let job = null;
  let timer;

  function follow(next) {
    const moved = next?.id !== job?.id || next?.state !== job?.state;
    if (next?.id === job?.id && job && job.state !== "running") return;
    job = next;
    remember(`job-${kind}`, job?.id);
    if (job?.progress) progress.value = job.progress;
    else progress.removeAttribute("value");
    if (moved) update();
    clearTimeout(timer);
    if (job?.state === "running" && !signal.aborted) timer = setTimeout(() => get(`jobs/${job.id}`).then(follow), POLL);
  }

  async function run({ target }) {
    target.disabled = true;
    const order = { kind, toml: draft.toml, ...(kind === "simulate" && { rounds: Math.round(rounds.value) }) };
    try {
      follow(await post("jobs", order));
    } finally {
      target.disabled = false;
    }
    controls.querySelector("button").focus();
  }

  function update() {
    const running = job?.state === "running";
    const cancel = () => remove(`jobs/${job.id}`).then(follow);
    fill(about, t(`about-${kind}`, { parent: draft.parent || "–" }));
    fill(
      controls,
      running
        ? [progress, button(t("cancel"), cancel, { "data-key": "run" })]
        : [kind === "simulate" && labelled(t("rounds"), rounds), primary(t("run"), run, { disabled: !usable(), "data-key": "run" })],
    );
    const stale = job?.report && job.toml !== draft.toml;
    outcome.classList.toggle("stale", !!stale);
    fill(
      outcome,
      stale && h("p.note", {}, t("report-stale")),
      job?.state === "cancelled" && h("p.verdict", { role: "status" }, t("cancelled")),
      job?.error && h("p.note.bad", { role: "alert" }, job.error),
      job?.report && report(job.report),
    );
  }

  const kept = recall(`job-${kind}`);
  if (kept) get(`jobs/${kept}`).then(follow);
  const head = h("header", {}, h("div", {}, h("h2", {}, t(kind)), about), controls);
  return { element: h("section.panel", { "aria-label": t(kind) }, head, outcome), update };
}

function report({ tone, verdict, notes, tables, plots }) {
  // As an image, a plot can run no script, and keeps its styles to itself.
  const plot = ([name, svg]) => h("img", { alt: t(`plot-${name}`), src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  return [
    h("p.verdict", { role: "status", is: { [tone]: true } }, verdict),
    notes.map(note),
    h(".plots", {}, Object.entries(plots).map(plot)),
    tables.map(grid),
  ];
}
