// Sends the picked file for each step of an import, and shows how far the server has got.
import { find, h, patch } from "../lib/dom.js";
import { gettext } from "../lib/gettext.js";

const picker = /** @type {HTMLInputElement} */ (find("#file"));
const pickerForm = /** @type {HTMLFormElement} */ (picker.form);
const result = find("#result");
const progress = find("#progress");
/** @type {XMLHttpRequest | undefined} */
let underWay;

/**
 * @param {string} text
 * @param {number} done from 0 to 1
 */
function showProgress(text, done) {
  progress.hidden = false;
  patch(progress, [h("span", {}, text), h("progress", { value: done })]);
}

function showResult() {
  progress.hidden = true;
  result.focus({ preventScroll: true });
  result.scrollIntoView();
}

/** @param {string} text */
function complain(text) {
  patch(result, [h("p.alert", { role: "alert" }, text)]);
  showResult();
}

/**
 * The server answers with a line of JSON for each step, or with one problem.
 * @param {XMLHttpRequest} request
 * @returns {{ text?: string, done?: number, html?: string, earlier?: string, detail?: string }}
 */
function lastLine(request) {
  try {
    return JSON.parse(request.responseText.trim().split("\n").pop() ?? "");
  } catch {
    return {};
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} [pressed]
 */
function send(form, pressed) {
  const fields = new FormData(form);
  underWay?.abort();
  result.textContent = "";
  progress.hidden = true;
  const file = picker.files?.[0];
  if (!file) return;
  if (file.size > Number(picker.dataset.largest)) {
    complain(gettext("That file is too large: the most is 64 MB."));
    return;
  }
  fields.set("file", file);
  // The server takes only a few fields.
  fields.set("leave_out", fields.getAll("leave_out").join());
  if (pressed?.name) fields.set(pressed.name, pressed.value);
  upload(fields);
}

/** @param {FormData} fields */
function upload(fields) {
  const sending = gettext("Sending the file…");
  const lost = gettext(
    "The file or the server could not be reached. Choose the file again: no game is ever added twice.",
  );
  // Not fetch, which cannot tell how much has been sent.
  const request = new XMLHttpRequest();
  underWay = request;
  request.open("POST", location.pathname);
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = (sent) => showProgress(sending, sent.loaded / sent.total);
  request.onprogress = () => {
    const { text, done } = lastLine(request);
    if (text) showProgress(text, done ?? 0);
  };
  request.onload = request.onerror = () => {
    const { html, earlier, detail } = lastLine(request);
    if (html) {
      result.innerHTML = html;
      find("#earlier").innerHTML = earlier?.trim() ?? "";
      showResult();
    } else complain(detail ?? lost);
  };
  showProgress(sending, 0);
  progress.scrollIntoView({ block: "nearest" });
  request.send(fields);
}

// Picking a file previews it.
find("#preview").hidden = true;
picker.addEventListener("change", () => send(pickerForm));
// Otherwise picking the same file again, once it is mended, would be no change.
picker.addEventListener("click", () => {
  picker.value = "";
  send(pickerForm);
});
// Another encoding gives other names, and another order other dates, so the preview is made again.
result.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form && target.closest("[data-rereads]")) {
    send(target.form);
  }
});
find("#import").addEventListener("submit", (event) => {
  event.preventDefault();
  const pressed = /** @type {HTMLButtonElement | undefined} */ (event.submitter ?? undefined);
  send(/** @type {HTMLFormElement} */ (event.target), pressed);
});
