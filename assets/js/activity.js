// The bars under the navigation: drafting runs, downloads and other slow work, on whichever screen is open.

import { get, post, remove } from "./api.js";
import { announce, go, inCourse, on, refreshCourses } from "./app.js";
import { fill, h } from "./dom.js";
import { duration, percent, t } from "./i18n.js";
import { button, iconButton, toast } from "./widgets.js";

const BUSY_POLL_MS = 500;
const IDLE_POLL_MS = 4000;

let bars = new Map();
let runs = [];
let timer;

const isActive = (run) => ["queued", "running"].includes(run.state);
export const isDrafting = () => runs.some(isActive);

export function watchActivity() {
  on("redraw", () => {
    bars.clear();
    poll();
  });
  poll();
}

export async function startRun(course, documentIds, request, thenReview = true) {
  await post(`courses/${course.id}/runs`, { document_ids: documentIds, request });
  await poll();
  if (thenReview) go("review");
}

/** A request that may take long. Meanwhile a bar shows it, with a way to cancel it. */
export function postSlow(path, body) {
  const showBar = setTimeout(poll, BUSY_POLL_MS);
  return post(path, body).finally(() => {
    clearTimeout(showBar);
    poll();
  });
}

async function poll() {
  let busy = false;
  try {
    const activity = await get(inCourse("activity"));
    busy = activity.tasks.length > 0 || activity.runs.some(isActive);
    takeRuns(activity.runs);
    draw(activity.tasks);
    await refreshCourses();
  } catch (error) {
    bars.clear();
    fill(document.getElementById("activity"), h("div.notice.bad", error.message));
  }
  clearTimeout(timer);
  timer = setTimeout(poll, busy ? BUSY_POLL_MS : IDLE_POLL_MS);
}

function takeRuns(latest) {
  const earlier = new Map(runs.map((run) => [run.id, run]));
  runs = latest;
  for (const run of runs) {
    const before = earlier.get(run.id);
    if (before?.delivered !== run.delivered || before.state !== run.state) announce("arrival", run);
    if (before && isActive(before) && !isActive(run) && !needsWords(run)) toast(t("run.done", run));
  }
}

const needsWords = (run) => run.can_resume || run.error !== "" || run.notices.length > 0;

/** A bar is kept while its state lasts, so that its button is not replaced under the pointer. */
function draw(tasks) {
  const shown = runs.filter((run, index) => isActive(run) || (index === 0 && needsWords(run)));
  const wanted = [
    ...tasks.map((task) => [`task ${task.id}`, task, taskBar]),
    ...shown.map((run) => [`run ${run.id} ${run.state}`, run, isActive(run) ? runningBar : endedBar]),
  ];
  bars = new Map(wanted.map(([key, item, make]) => [key, bars.get(key) ?? make(item)]));
  for (const [key, item] of wanted) bars.get(key).update?.(item);
  const area = document.getElementById("activity");
  const elements = [...bars.values()].map((bar) => bar.element);
  const same = elements.length === area.children.length && elements.every((element) => element.isConnected);
  if (!same) fill(area, elements);
}

const andPoll = (action) => () => action().then(poll);

function progressBar(label, cancel, describe) {
  const [progress, status, detail] = [h("progress", { "aria-label": label }), h("strong"), h("span.grow.clip")];
  const stop = button(t("cancel"), andPoll(cancel), { look: "small" });
  const update = (item) => {
    const [share, headline, more] = describe(item);
    progress.hidden = share === null;
    progress.value = share;
    status.textContent = headline;
    fill(detail, h("bdi", { title: more }, more));
  };
  return { element: h("div.notice.info", h("span.spinner"), status, progress, detail, stop), update };
}

const runningBar = ({ id }) =>
  progressBar(t("run.progress"), () => post(`runs/${id}/cancel`), (run) => {
    const left = run.seconds_left ? t("run.left", { time: duration(run.seconds_left) }) : "";
    const waiting = run.delivered ? "" : t("run.starting");
    return [run.delivered / run.asked, t(`run.${run.state}`, run), left || waiting];
  });

const taskBar = ({ id, kind, name }) =>
  progressBar(t(`task.${kind}`, { name }), () => post(`tasks/${id}/cancel`), ({ label, done, total }) => {
    const share = total ? done / total : null;
    const stage = kind === "download" ? label : "";
    return [share, t(`task.${kind}`, { name }), total ? `${stage} ${percent(share)}` : ""];
  });

function endedBar(run) {
  const tone = run.error ? "bad" : run.delivered < run.asked ? "warn" : "plain";
  const element = h(
    `div.notice.${tone}`,
    { role: "status" },
    h("strong", t(`run.${run.state}`, run)),
    h("span.grow", h("bdi", [run.error, ...run.notices].join(" "))),
    run.can_resume && button(t("run.resume"), andPoll(() => post(`runs/${run.id}/resume`)), { look: "small" }),
    iconButton("close", t("close"), andPoll(() => remove(`runs/${run.id}`))),
  );
  return { element };
}
