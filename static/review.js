// The card's keys. Each works a control that the mouse and Tab can reach too.

import { restoreDraft, saveDraft } from "./drafts.js";
import { showMapping } from "./mapping.js";
import { noticePlace, warn } from "./notices.js";

const find = (selector) => document.querySelector(`#review ${selector}`);
const findAll = (selector, within = find("#card")) => [...(within?.querySelectorAll(selector) ?? [])];
const after = (items, current) => items[(items.indexOf(current) + 1) % items.length];
const openDialog = () => document.querySelector("dialog[open]");
const MORE_EXAMPLES = 20;

// Undo and Redo act on what is still on its way to the server, so their presses wait for it.
const waitingPresses = [];
let saving = null;
let firstNewExample = null;

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  m: () => after(findAll("[data-member]"), document.activeElement)?.focus(),
  d: openDocument,
  e: () => write(find("#trigger")),
  f: toggleFurtherRoles,
  w: toggleDetails,
  x: toggleDetails,
};

function move(by, within = find("#card")) {
  const examples = findAll("[data-example]", within);
  if (!examples.length) return within?.querySelector(".evidence, .scrolls")?.scrollBy(0, 200 * by);
  const place = examples.findIndex((example) => example.classList.contains("current"));
  const next = examples[Math.min(Math.max(place + by, 0), examples.length - 1)];
  examples[place]?.classList.remove("current");
  reveal(next).classList.add("current");
}

function openDocument() {
  const link = find("#card .current .source") ?? find("#card .source");
  if (link) load(document.getElementById("whole-text"), link.href.replace("/document?", "/text?"));
}

async function load(dialog, address) {
  const waiting = document.createElement("p");
  waiting.textContent = "Loading…";
  const errors = Object.assign(document.createElement("div"), { className: "error-place", role: "alert" });
  dialog.replaceChildren(waiting, errors);
  dialog.showModal();
  await htmx.ajax("GET", address, { source: waiting, target: dialog, swap: "innerHTML" });
  if (waiting.isConnected) return void (waiting.textContent = "It could not be loaded. Press Esc to go back.");
  dialog.querySelector("[data-first-focus]")?.focus();
  dialog.querySelector(".chosen")?.scrollIntoView({ block: "center" });
}

function unfold(field) {
  field.closest("[hidden]")?.removeAttribute("hidden");
  field.closest("details")?.setAttribute("open", "");
}

function write(field) {
  if (!field) return;
  unfold(field);
  field.focus();
  reveal(field.closest("details"));
}

function toggleDetails() {
  const all = findAll("[data-more]");
  const open = !all[0]?.open;
  for (const details of all) details.open = open;
  if (open) reveal(all[0]);
}

function toggleFurtherRoles() {
  const further = find("#further");
  if (!further) return;
  further.open = !further.open;
  (further.open ? find(".further label:not([hidden]) input") : find("h1")).focus();
}

function reveal(control) {
  control?.scrollIntoView({ block: "nearest" });
  return control;
}

function cycle(group) {
  const options = [...reveal(group).querySelectorAll("input")];
  after(options, group.querySelector(":checked")).click();
}

function narrow(select) {
  reveal(select).selectedIndex = (select.selectedIndex + 1) % select.length;
  select.dispatchEvent(new Event("input", { bubbles: true }));
}

const recount = () => htmx.trigger(find("#recount"), "recount");

function controlFor(key, controls) {
  const control = controls.find((c) => c.dataset.key === key);
  return control && (() => reveal(control).click());
}

function cardAction(event, key) {
  const select = event.shiftKey && find(`[data-narrows="${CSS.escape(key)}"]`);
  if (select) return () => narrow(select);
  if (event.shiftKey && /\d/.test(key) && event.key !== key) return null;
  if ((key === "u" || key === "y") && saving) return () => waitingPresses.push(key);
  // Enter on a tick box would otherwise accept the card.
  if (key === "enter" && event.target.matches("input")) return () => event.target.click();
  const group = findAll("[data-cycle]:not([hidden])").find((g) => g.dataset.cycle === key);
  if (group) return () => cycle(group);
  return controlFor(key, findAll("[data-key]:not(dialog *)", document)) ?? KEYS[key];
}

function dialogAction(event, key, dialog) {
  if (key === "j" || key === "k") return () => move(key === "j" ? 1 : -1, dialog);
  if (key === "enter" && event.target.matches("a, button")) return null;
  const mark = findAll(".current [data-marks]", dialog).find((m) => m.dataset.marks === key);
  if (!mark) return controlFor(key, findAll("[data-key]", dialog));
  return () => {
    mark.click();
    move(1, dialog);
  };
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (!find("*") || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.matches("textarea, select, input:not([type=radio], [type=checkbox])")) {
    if (event.key !== "Escape" && !(event.key === "Enter" && target.matches("input"))) return;
    event.preventDefault();
    return find("h1")?.focus();
  }
  // Digits go by position, since Shift gives another character on each keyboard layout.
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
  const action = openDialog() ? dialogAction(event, key, openDialog()) : cardAction(event, key);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not answer the cards that follow.
  if (!event.repeat || "jk".includes(event.key)) action();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("#review button, dialog button");
  if (!button) return;
  const { opens, writes, closes, showsMore, key } = button.dataset;
  if (opens) {
    const dialog = document.getElementById(opens);
    dialog.dataset.loads ? load(dialog, dialog.dataset.loads) : dialog.showModal();
  } else if (writes) {
    write(document.getElementById(writes));
  } else if (closes !== undefined) {
    button.closest("dialog").close();
  } else if (showsMore !== undefined) {
    const shown = findAll("[data-example]").length;
    find("[name=examples]").value = shown + MORE_EXAMPLES;
    firstNewExample = shown;
    recount();
  } else if (event.detail > 1 && !noticePlace().firstChild) {
    warn("That was a double click. Only the first click counted.", "advice");
  } else if (event.detail < 2 && (key === "u" || key === "y") && saving) {
    event.preventDefault();
    waitingPresses.push(key);
  }
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "recount" && firstNewExample !== null) {
    const example = findAll("[data-example]")[firstNewExample];
    example?.classList.add("current");
    example?.scrollIntoView({ block: "start" });
    firstNewExample = null;
  }
  if (ctx !== saving) return;
  saving = null;
  if (ctx.status !== "swapped" || ctx.response.status !== 200) waitingPresses.length = 0;
  // htmx ends this request only after its listeners have run.
  queueMicrotask(pressNextWaiting);
});

function pressNextWaiting() {
  while (waitingPresses.length) {
    const button = find(`[data-key=${waitingPresses.shift()}]`);
    if (button) return button.click();
  }
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("#review form[method=post]")) saving = ctx;
});

document.addEventListener("input", ({ target }) => target.matches("[data-recounts]") && recount());
for (const type of ["input", "change"]) {
  // On the window, so that it runs after whatever else the change sets off.
  addEventListener(type, ({ target }) => target.form?.id === "card" && saveDraft(target.form));
}

function showCard(card) {
  const restored = card ? restoreDraft(card) : [];
  for (const field of restored.filter((field) => field.matches("[type=text], textarea, #voice"))) unfold(field);
  showMapping();
  if (restored.some((field) => field.matches("[data-recounts]"))) recountSoon = true;
}

let shown = find("#card");
let recountSoon = false;
document.addEventListener("htmx:after:settle", () => {
  if (shown === find("#card")) return;
  showCard((shown = find("#card")));
  if (!openDialog()) shown?.querySelector("h1").focus();
});
document.addEventListener("htmx:after:init", ({ target }) => {
  if (target.id !== "recount" || !recountSoon) return;
  recountSoon = false;
  recount();
});
showCard(shown);
