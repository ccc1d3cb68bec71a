// How every htmx request is sent. One that gets no answer from Patternsmith is sent again, which
// is safe: a write carries a key, and the server carries out each key once. An error is shown as
// a message, and never takes the place of a form or of a part that polls.

import { clearNotices, noticePlace, tellOnNextPage, warn } from "./notices.js";

const PATIENCE_MS = 3000;
const PAUSE_MS = 1000;
// A request that fails this often while the server answers others is itself at fault.
const MOST_TRIES = 4;

// A form that somebody sent, as against what a page fetches by itself.
const isSent = (ctx) => ctx.request.method !== "GET" && ["submit", "click", "change"].includes(ctx.sourceEvent.type);
const isOurs = (reply) => reply.headers.has("Patternsmith");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
const subjectOf = (ctx) => ctx.sourceElement.dataset.saves ?? "this";

// The last write that may or may not have been saved. Sent again unchanged, it keeps its key.
let doubtful = null;
let leaving = false;

class Unanswered extends Error {}

function keyFor({ action, body }) {
  const fields = [...(body ?? [])].map(([name, value]) => [name, value.name ?? value, value.lastModified]);
  const contents = JSON.stringify([action, fields]);
  // randomUUID is missing from pages that are served without TLS.
  return doubtful?.contents === contents ? doubtful : { contents, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
}

async function answers(address) {
  const reply = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  return Boolean(reply?.ok && isOurs(reply));
}

function sayWaiting(ctx) {
  if (ctx.isOver || ctx.waitingNotice?.isConnected) return;
  if (!ctx.write && !isSent(ctx)) {
    if (!noticePlace().firstChild) ctx.waitingNotice = warn("The server is not answering. This page will carry on when it is back.");
    return;
  }
  const outcome = ctx.write ? `, so it is not known yet whether ${subjectOf(ctx)} was saved` : "";
  ctx.waitingNotice = warn(`The server is not answering${outcome}. Keep this page open, and it will keep trying. `);
  const stop = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: "Stop trying" });
  stop.addEventListener("click", () => ctx.request.abort(new Unanswered()));
  ctx.waitingNotice.append(stop);
}

/** A server that hangs gives no error, so a slow request is told from a dead one by asking. */
async function watch(ctx) {
  for (await pause(PATIENCE_MS); !ctx.isOver; await pause(PATIENCE_MS)) {
    if (!(await answers("/health"))) sayWaiting(ctx);
  }
}

async function attempt(action, request) {
  try {
    const reply = await fetch(action, request);
    await reply.clone().arrayBuffer();
    return reply;
  } catch {
    request.signal.throwIfAborted();
    return null;
  }
}

/** Patternsmith repeats a write's key once it has looked the key up. */
const wasLookedUp = (reply) => reply.headers.has("Idempotency-Key");

function isFinal(ctx, reply) {
  return reply.status < 500 || (isOurs(reply) && (reply.status !== 503 || !ctx.write || wasLookedUp(reply)));
}

async function persist(ctx, action, request) {
  for (let tries = 1; ; tries++) {
    const reply = await attempt(action, request);
    if (reply && isFinal(ctx, reply)) return reply;
    if (ctx.write) doubtful = ctx.write;
    if (tries === MOST_TRIES) throw new Unanswered();
    sayWaiting(ctx);
    do {
      await pause(PAUSE_MS);
      request.signal.throwIfAborted();
      if (!ctx.write && !ctx.sourceElement.isConnected) throw new DOMException("Its part has gone", "AbortError");
    } while (!(await answers("/ready")));
  }
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (leaving) event.preventDefault();
  ctx.request.action = ctx.request.submitter?.getAttribute("formaction") ?? ctx.request.action;
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (isSent(ctx)) clearNotices();
  if (ctx.request.method !== "GET" && !ctx.sourceElement.matches("[data-saves-nothing]")) {
    ctx.write = keyFor(ctx.request);
    ctx.request.headers["Idempotency-Key"] = ctx.write.key;
  }
  ctx.fetch = (action, request) => persist(ctx, action, request);
  watch(ctx);
});

function sayInDoubt(ctx, cause) {
  doubtful = ctx.write;
  warn(`${cause} It is not known whether ${subjectOf(ctx)} was saved. Send it again: it cannot be saved twice.`);
}

function showRefusal(ctx) {
  const beside = ctx.hx.retarget === "#notice" ? null : document.querySelector(ctx.hx.retarget);
  const place = beside?.parentElement.checkVisibility?.() === false ? noticePlace() : (beside ?? noticePlace());
  place.innerHTML = ctx.text;
  return place.firstElementChild;
}

/** After a warning that it would replace newer work, the same form can be sent to do just that. */
function allowOverruling(form, revision) {
  const field = form.elements.warned ?? Object.assign(document.createElement("input"), { type: "hidden", name: "warned" });
  field.value = revision;
  form.append(field);
}

function showError(ctx) {
  const { status, raw: reply } = ctx.response;
  const cause = isOurs(reply)
    ? `The server refused the request${status === 401 ? ": you are signed out. Sign in in another tab" : ""}.`
    : `Something between you and Patternsmith, such as a proxy, ${status === 413 ? "refused the request as too large" : `answered in its place, with status ${status}`}.`;
  // A refusal of the second try says nothing of the first.
  if (ctx.write && ctx.write === doubtful && !wasLookedUp(reply)) return sayInDoubt(ctx, cause);
  const message = ctx.hx.retarget ? showRefusal(ctx) : warn(cause);
  if (isSent(ctx)) message.scrollIntoView({ block: "nearest" });
  else message.dataset.until = ctx.request.action;
  if (reply.headers.has("Patternsmith-Warned")) allowOverruling(ctx.request.form, reply.headers.get("Patternsmith-Warned"));
}

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { status, raw: reply } = ctx.response;
  ctx.isOver = true;
  ctx.waitingNotice?.remove();
  if (ctx.write && wasLookedUp(reply)) doubtful = status >= 500 ? ctx.write : null;
  for (const passed of document.querySelectorAll("[data-until]")) if (passed.dataset.until === ctx.request.action) passed.remove();
  if (reply.headers.has("Idempotent-Replayed")) {
    tellOnNextPage("The connection broke after the server had taken your request. This page shows what it saved.");
    ctx.hx.redirect = ctx.sourceElement.dataset.then ?? location.pathname + location.search;
  }
  leaving = Boolean(ctx.hx.redirect);
  // A 409 with no target of its own is a fresh copy of the part that was out of date.
  if (isOurs(reply) && (status < 400 || leaving || (status === 409 && !ctx.hx.retarget))) return;
  event.preventDefault();
  showError(ctx);
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (!(error instanceof Unanswered)) return;
  if (ctx.write) sayInDoubt(ctx, "The server did not answer.");
  else warn("The server did not answer. Try again, or reload the page.").dataset.until = ctx.request.action;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  ctx.isOver = true;
  ctx.waitingNotice?.remove();
});

// htmx would start on a timer, and until then a form would be sent without any of this.
document.addEventListener("DOMContentLoaded", () => htmx.process(document.body));
addEventListener("pageshow", () => (leaving = false));

// The page can change between the two halves of a double click, and so what the second would do.
const sendsWrite = (control) => control?.form?.method === "post" && control.type === "submit";
document.addEventListener("click", (event) => event.detail > 1 && sendsWrite(event.target.closest("button")) && event.preventDefault());
document.addEventListener("keydown", (event) => {
  const { key, repeat, target } = event;
  if (repeat && key === "Enter" && target.form?.method === "post" && !target.matches("textarea")) event.preventDefault();
});
