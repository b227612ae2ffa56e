// Sends the picked file for each step of an import, and shows how far the server has got.
import { $, element, setText } from "./page.js";

const picker = $("#file");
const result = $("#result");
const progress = $("#progress");
let underWay;

function showProgress(text, done) {
  const [label, bar] = progress.children;
  progress.hidden = false;
  setText(label, text);
  bar.value = done;
}

function finish(show) {
  progress.hidden = true;
  show();
  result.focus();
}

function complain(text) {
  const alert = element("p", { className: "alert" }, text);
  alert.setAttribute("role", "alert");
  finish(() => result.replaceChildren(alert));
}

/** The server answers with a line of JSON for each step, or with one problem. */
function lastLine(request) {
  try {
    return JSON.parse(request.responseText.trim().split("\n").pop());
  } catch {
    return {};
  }
}

function send(form, pressed) {
  underWay?.abort();
  result.replaceChildren();
  progress.hidden = true;
  const [file] = picker.files;
  if (!file) return;
  if (file.size > progress.dataset.largest) return complain(progress.dataset.tooLarge);
  const fields = new FormData(form);
  fields.set("file", file);
  if (pressed?.name) fields.set(pressed.name, pressed.value);

  // Not fetch, which cannot tell how much has been sent.
  const request = (underWay = new XMLHttpRequest());
  request.open("POST", location.pathname);
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = (sent) => showProgress(progress.dataset.sending, sent.loaded / sent.total);
  request.onprogress = () => {
    const { text, done } = lastLine(request);
    if (text) showProgress(text, done);
  };
  request.onload = request.onerror = () => {
    const { html, detail } = lastLine(request);
    if (html) finish(() => (result.innerHTML = html));
    else complain(detail ?? progress.dataset.lost);
  };
  showProgress(progress.dataset.sending, 0);
  progress.scrollIntoView({ block: "nearest" });
  request.send(fields);
}

// Picking a file previews it.
$("#preview").hidden = true;
picker.addEventListener("change", () => send(picker.form));
// Otherwise picking the same file again, once it is mended, would be no change.
picker.addEventListener("click", () => {
  picker.value = "";
  send(picker.form);
});
$("#import").addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target, event.submitter);
});
