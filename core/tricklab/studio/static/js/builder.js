// A rule of one's own, from menus. They hold whatever words the server offers for these rules.

import { post } from "/static/js/api.js";
import { button, dialog, labelled, menu, primary, textInput } from "/static/js/controls.js";
import { h } from "/static/js/dom.js";
import { recall, remember } from "/static/js/memory.js";
import { tr } from "/static/js/words.js";
import { clauses, fitting, starter } from "./clauses.js";
import { draft, edit, query, settled, source } from "./draft.js";
import { control } from "./fields.js";
import { job, jobView } from "./jobs.js";

/** With an `id` it reopens that rule, or copies it. What is left unfinished is kept until it is cancelled. */
export async function openBuilder(id = "", copy = false) {
  await settled();
  const vocabulary = await post("/api/vocabulary", source());
  const opened = id && (await post("/api/form", { ...source(), id, copy }));
  const memory = `builder ${draft.id} ${draft.game} ${id} ${copy}`;
  const unfinished = recall(memory);
  const form = unfinished?.was === JSON.stringify(opened) ? unfinished.form : structuredClone(opened) || blank();
  const placeOf = (on) => ({ on, inside: [], vocabulary, form });
  const judged = (on) => placeOf(on === "always" ? "play" : on);
  const preview = query("built");
  const example = job();
  let revealed = null;
  function reveal(node) {
    const report = example.status?.report;
    if (report && report !== revealed) setTimeout(() => node.scrollIntoView({ block: "start" }));
    revealed = report;
  }
  let isDone = false;

  function blank() {
    const start = { on: "play", inside: [], vocabulary };
    const sentence = { on: "play", when: [starter("conditions", start)], do: [starter("actions", start)], waives: [] };
    return { id: null, from: null, name: "", sentences: [sentence], options: {}, kept: {} };
  }

  const fitted = ({ on, when, do: actions, waives }) => ({
    on,
    when: fitting("conditions", when, judged(on)),
    do: fitting("actions", actions, placeOf(on)),
    waives: on === "beat" || JSON.stringify(actions).includes('"allow"') ? waives : [],
  });
  const asBuilt = () => ({ ...form, name: form.name.trim() || tr("My rule"), sentences: form.sentences.map(fitted) });

  function sentenceView(sentence, at) {
    function trigger(on) {
      sentence.on = on;
      if (on !== "beat" && fitted(sentence).do.length === 0) sentence.do.push(starter("actions", placeOf(on)));
    }
    const waives = { ...vocabulary.waives, key: "waives", label: tr("It may be played despite") };
    return h(
      ".builder",
      {},
      h(
        ".row",
        {},
        labelled(tr("When"), menu(vocabulary.triggers, sentence.on, trigger)),
        form.sentences.length > 1 && button(tr("Delete"), () => form.sentences.splice(at, 1)),
      ),
      h("h3", {}, tr("If")),
      clauses("conditions", sentence.when, judged(sentence.on)),
      h("h3", {}, tr("Then")),
      clauses("actions", sentence.do, placeOf(sentence.on)),
      (sentence.on === "beat" || JSON.stringify(sentence.do).includes('"allow"')) &&
        control(waives, sentence.waives, (tags) => (sentence.waives = tags)),
    );
  }

  /** How long each flag or count lasts. */
  function keptView(names) {
    const scopes = [
      { value: "trick", label: tr("this trick") },
      { value: "round", label: tr("this round") },
      { value: "match", label: tr("the match") },
    ];
    return names.map((name) => {
      const kept = form.kept[name] ?? { until: "round" };
      const set = (changes) => (form.kept[name] = { ...kept, ...changes });
      const until = {
        key: "until",
        control: "menu",
        choices: scopes,
        default: "round",
        label: tr("“{name}” lasts for", { name }),
      };
      const each = { key: "each", control: "switch", label: tr("each player has their own") };
      return h(
        ".options",
        { key: name },
        control(until, kept.until, (value) => set({ until: value })),
        control(each, kept.each, (value) => set({ each: value })),
      );
    });
  }

  function view(close) {
    if (!isDone) remember(memory, { was: JSON.stringify(opened), form });
    const { answer, error, isFresh } = preview({ form: asBuilt() });
    const isSound = !!answer?.usable;
    const finish = () => {
      isDone = true;
      remember(memory, null);
      close();
    };
    async function save() {
      const built = await post("/api/built", { ...source(), form: asBuilt() });
      if (!built.usable || isDone) return;
      finish();
      return edit(built.edit);
    }
    const show = () => example.start({ kind: "example", toml: answer.toml, file: draft.file, rule: answer.id });
    const said = error ? [error] : [answer?.summary, ...(answer?.problems ?? [])];
    return [
      labelled(
        tr("Name"),
        textInput(form.name, (name) => (form.name = name), { placeholder: tr("Lucky six"), autofocus: true }),
      ),
      form.sentences.map(sentenceView),
      form.sentences.length > 0 &&
        h(
          ".row",
          {},
          button(tr("Add another sentence"), () => form.sentences.push(blank().sentences[0])),
        ),
      keptView(answer?.kept ?? []),
      example.order && example.order.toml === answer?.toml && h(".example", { after: reveal }, jobView(example)),
      h(
        ".foot",
        {},
        h(
          ".outcome",
          { role: "status", is: { bad: error || answer?.problems.length > 0 }, "aria-busy": !isFresh },
          said.filter(Boolean).map((text) => h("p", {}, text)),
        ),
        h(
          ".row.end",
          {},
          button(tr("Show an example"), show, { disabled: !isSound }),
          button(tr("Cancel"), finish),
          primary(form.id ? tr("Save") : tr("Add the rule"), save, { disabled: isFresh && !isSound }),
        ),
      ),
    ];
  }

  dialog(tr("A rule of your own"), view, "building");
}
