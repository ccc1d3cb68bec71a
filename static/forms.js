// Small aids that any page's forms can ask for.

export { warn } from "./notices.js";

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

// A choice that was made before the scripts ran, or that the browser restored, has had no answer.
addEventListener("load", () => {
  for (const menu of document.querySelectorAll("select[hx-target]")) {
    const served = Math.max([...menu.options].findIndex((option) => option.defaultSelected), 0);
    if (menu.selectedIndex !== served) menu.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
