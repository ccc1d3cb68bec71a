// The table of events: open a row in place, and keep its cells and the counts true after a correction.

import { warn } from "./forms.js";

const bodyOf = (element) => element.closest?.(".event-table > tbody");
// A correction can add and remove other rows too, which are fetched once its row is closed.
let isOutdated = false;

function addressWith(id) {
  const address = new URL(location);
  address.hash = "";
  if (id) address.searchParams.set("open", id);
  else address.searchParams.delete("open");
  return address;
}

async function fetchRow(body) {
  const address = body.closest("table").dataset.rowAddress + addressWith(body.dataset.id).search;
  try {
    const response = await fetch(address);
    if (response.ok) return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // The warning below covers a server that cannot be reached.
  }
  warn("The row could not be fetched. Check that the server is running, then try again.");
  return null;
}

function close(body) {
  body.querySelector(".evidence-row")?.remove();
  body.querySelector(".opener a").ariaExpanded = "false";
}

async function toggle(body) {
  const opener = body.querySelector(".opener a");
  const opens = opener.ariaExpanded !== "true";
  history.replaceState(null, "", addressWith(opens && body.dataset.id));
  if (isOutdated) return location.reload();
  for (const other of body.parentElement.tBodies) close(other);
  if (!opens) return;
  opener.ariaExpanded = "true";
  const fetched = await fetchRow(body);
  const evidence = fetched?.querySelector(".evidence-row");
  if (opener.ariaExpanded !== "true" || body.querySelector(".evidence-row")) return;
  if (!evidence) {
    body.classList.toggle("gone", Boolean(fetched));
    return close(body);
  }
  body.append(evidence);
  htmx.process(evidence);
  body.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (click) => {
  const { target } = click;
  if (!target.closest(".cells") || click.ctrlKey || click.metaKey || click.shiftKey) return;
  if (!target.closest(".opener") && (target.closest("a") || !getSelection().isCollapsed)) return;
  click.preventDefault();
  toggle(bodyOf(target));
});

document.addEventListener("click", ({ target }) => {
  const steps = target.closest("[data-steps]")?.dataset.steps;
  if (!steps) return;
  const body = bodyOf(target);
  const opener = (steps > 0 ? body.nextElementSibling : body.previousElementSibling)?.querySelector(".opener a");
  (opener ?? document.querySelector(`.pager [rel=${steps > 0 ? "next" : "prev"}]`))?.focus();
  opener?.click();
});

document.addEventListener("keydown", (press) => {
  if (!press.target.matches?.(".event-table .opener a")) return;
  const body = bodyOf(press.target);
  const next = { ArrowDown: body.nextElementSibling, ArrowUp: body.previousElementSibling }[press.key];
  if (press.key === " ") toggle(body);
  else if (next) next.querySelector(".opener a")?.focus();
  else return;
  press.preventDefault();
});

document.addEventListener("corrected", async ({ target }) => {
  const body = bodyOf(target) ?? document.querySelector(".event-table > tbody:has(.evidence-row)");
  if (!body) return;
  isOutdated = true;
  // The row has an Undo of its own, and the page's would now name an older action.
  document.querySelector(".undoing").style.visibility = "hidden";
  const fetched = await fetchRow(body);
  if (!fetched) return;
  document.getElementById("counts").replaceWith(fetched.getElementById("counts"));
  const cells = fetched.querySelector(".cells");
  body.classList.toggle("gone", !cells);
  if (!cells) return;
  const [opener, ...old] = body.querySelector(".cells").children;
  for (const cell of old) cell.remove();
  opener.after(...[...cells.children].slice(1));
});

// A new table must not take the place of one in which the analyst has begun to work.
document.addEventListener("htmx:before:swap", (swap) => {
  const notice = swap.detail.ctx.sourceElement;
  if (!notice.matches?.(".renewing") || swap.detail.ctx.response?.status >= 400) return;
  if (!document.querySelector(".evidence-row, .event-filters:focus-within")) return;
  swap.preventDefault();
  isOutdated = true;
  const ready = document.createElement("p");
  ready.className = notice.className;
  ready.role = "status";
  ready.append(notice.querySelector("a"));
  ready.firstChild.hidden = false;
  notice.replaceWith(ready);
});
