// Autosave. An edit stays here, and in the tab's own storage, until the studio has confirmed it.

import { put } from "../api.js";
import { announce } from "../app.js";
import { debounce } from "../dom.js";

const RETRY_MS = 3000;
const STORAGE_KEY = "unsaved";

/** By question id: { base: the entry that she saw, changes: fields, sent, theirs, error }. */
export const unsaved = new Map(JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? []);

let line = Promise.resolve();
let waiting = 0;

export const withEdits = (entry) => ({ ...entry.question, ...unsaved.get(entry.id)?.changes });

export function saveState() {
  if ([...unsaved.values()].some((edit) => edit.theirs || edit.error)) return "failed";
  return unsaved.size || waiting ? "saving" : "saved";
}

/** Sent at once. What she types while one save is under way goes together in the next. */
export function edit(entry, changes) {
  const pending = unsaved.get(entry.id) ?? { base: entry, changes: {} };
  Object.assign(pending.changes, changes);
  unsaved.set(entry.id, pending);
  remember();
  inOrder();
}

/** Run a request once all earlier edits and requests are through, so that they reach the bank in her order. */
export function inOrder(request = () => {}) {
  waiting += 1;
  announce("saving");
  const result = line.then(saveAll).then(request);
  line = result.catch(() => {}).then(() => {
    waiting -= 1;
    announce("saving");
  });
  return result;
}

export function keepMine(id) {
  const pending = unsaved.get(id);
  Object.assign(pending, { base: pending.theirs ?? pending.base, theirs: null });
  return inOrder();
}

export function discard(id) {
  unsaved.delete(id);
  remember();
}

const retryLater = debounce(() => inOrder(), RETRY_MS);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function remember() {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...unsaved]));
  announce("saving");
}

async function saveAll() {
  for (const [id, pending] of [...unsaved]) if (!pending.theirs) await save(id, pending);
}

async function save(id, pending, merged = false) {
  const { base, sent: sentBefore } = pending;
  const sent = (pending.sent = { ...pending.changes });
  remember();
  try {
    const entry = await put(`questions/${id}`, { revision: base.revision, question: { ...base.question, ...sent } });
    for (const name in sent) if (pending.changes[name] === sent[name]) delete pending.changes[name];
    Object.assign(pending, { base: entry, error: "" });
    if (!Object.keys(pending.changes).length) unsaved.delete(id);
    announce("saved", { entry, merged });
  } catch (error) {
    const { current } = error;
    if (current && !overlaps(pending, current.question, sentBefore)) {
      pending.base = current;
      return save(id, pending, true);
    }
    Object.assign(pending, { theirs: current, error: current ? "" : error.message });
    if (!error.status) retryLater();
    announce("refused", id);
  }
  remember();
}

/** Whether someone else changed a field that she changed. Her own save from before a reload does not count. */
function overlaps({ base, changes }, theirs, sentBefore = {}) {
  const isHers = (name) => [base.question, changes, sentBefore].some((version) => same(version[name], theirs[name]));
  return !Object.keys(changes).every(isHers);
}

addEventListener("beforeunload", (event) => {
  if (saveState() === "failed") event.preventDefault();
});
if (unsaved.size) inOrder();
