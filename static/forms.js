// What every page shares: saying when the server cannot be reached, and tidying forms.

const notice = () => document.getElementById("notice");

export function warn(text) {
  const message = document.createElement("p");
  message.className = "message";
  message.textContent = text;
  notice().replaceChildren(message);
  message.scrollIntoView({ block: "nearest" });
  return message;
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "GET") return;
  for (const place of document.querySelectorAll(".error-place")) place.replaceChildren();
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  // A request that gave way to a newer one has not failed.
  if (!ctx || (ctx.request.method === "GET" && ctx.request.signal?.aborted)) return;
  if (ctx.request.method !== "GET") {
    const lost = ctx.sourceElement.dataset.unsent ?? "This was not saved";
    warn(`${lost}: the server could not be reached. Check that it is running, then try again.`);
  } else if (!notice().firstChild) {
    warn("The server cannot be reached. This page will carry on when it is back.").id = "offline";
  }
});

document.addEventListener("htmx:after:request", () => document.getElementById("offline")?.remove());

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status < 400 || ctx.request.method === "GET") return;
  document.querySelector(".error-place .message")?.scrollIntoView({ block: "nearest" });
});

// Choosing a file picks the option that it belongs to.
document.addEventListener("change", ({ target }) => {
  const option = target.closest("[data-picks]")?.querySelector("[type=radio]");
  if (option && target.files?.length) option.checked = true;
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-ticks-all]")) return;
  for (const box of target.form.querySelectorAll("[type=checkbox]")) box.checked = target.checked;
});

// A page can arrive in two parts, so this runs again after each swap.
function settle() {
  document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  const shown = document.querySelector("[data-shown]");
  shown?.removeAttribute("data-shown");
  shown?.scrollIntoView({ block: "center" });
}

document.addEventListener("htmx:after:settle", () => document.querySelector("[data-shown]") && settle());
settle();
