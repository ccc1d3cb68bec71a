// Messages: where they go, and how one is carried over to the next page.

const CARRIED = "notice";

/** The page's place for messages or, while a dialog covers that, the dialog's. */
export const noticePlace = () => document.querySelector("dialog[open] .error-place") ?? document.getElementById("notice");

export function warn(text, style = "message", place = noticePlace()) {
  const message = document.createElement("p");
  message.className = style;
  message.textContent = text;
  place.replaceChildren(message);
  message.scrollIntoView({ block: "nearest" });
  return message;
}

export function clearNotices() {
  for (const place of document.querySelectorAll(".error-place")) place.replaceChildren();
}

export const tellOnNextPage = (text) => sessionStorage.setItem(CARRIED, text);

const carried = sessionStorage.getItem(CARRIED);
sessionStorage.removeItem(CARRIED);
if (carried) warn(carried, "advice");
