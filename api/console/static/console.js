// Sends forms without leaving the page, so that a fault shows where it was made, and nothing typed is lost.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (type, selector, handle) =>
  document.addEventListener(type, event => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });

async function ask(address, options = {}) {
  try {
    const response = await fetch(address, {...options, headers: {Accept: "application/json", ...options.headers}});
    const answer = await response.json();
    return answer.errors ? {fault: {cause: answer.errors[0].message, remedy: ""}} : answer;
  } catch {
    return {fault: {cause: "The server did not answer.", remedy: "Check that it is running, and try again."}};
  }
}

function go(address) {
  const wanted = new URL(address, location);
  if (wanted.pathname + wanted.search !== location.pathname + location.search) return location.assign(wanted);
  history.replaceState(null, "", wanted);
  location.reload();
}

// A fault names its place, such as rules.3.criteria.1.field: the last part is a control, and a number before it a row.
function culprit(form, place) {
  const parts = place.split(".");
  const named = name => all("[name]:not([type=hidden])", form).filter(control => control.name === name);
  const row = Number(parts.findLast(part => /^\d+$/.test(part)) ?? 0);
  const controls = [place, parts.at(-1), /^\d+$/.test(parts.at(-1)) && "field"].map(named).find(found => found.length);
  return controls?.[Math.min(row, controls.length - 1)];
}

function complain(form, fault) {
  all(".fault[role=alert]", form).forEach(old => old.remove());
  all("[aria-invalid]", form).forEach(control => control.removeAttribute("aria-invalid"));
  if (!fault) return;
  const words = Object.assign(document.createElement("p"), {className: "fault", role: "alert"});
  const control = fault.field && culprit(form, fault.field);
  const cause = control ? fault.cause.replace(`${fault.field}: `, "") : fault.cause;
  words.textContent = `${cause[0].toUpperCase()}${cause.slice(1)} ${fault.remedy}`;
  (form.querySelector("[data-faults]") ?? form).append(words);
  control?.setAttribute?.("aria-invalid", "true");
  control?.focus?.();
  words.scrollIntoView({block: "nearest"});
}

function place(target, html) {
  // The server has escaped it.
  target.innerHTML = html;
  target.dispatchEvent(new Event("filled", {bubbles: true}));
}

async function send(form, submitter) {
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const answer = await ask(address, {method: "POST", body: new URLSearchParams(new FormData(form, submitter))});
  complain(form, answer.fault);
  if (answer.location) go(answer.location);
  else if (answer.html !== undefined) {
    form.closest("dialog")?.close();
    place(document.getElementById(form.dataset.target), answer.html);
  }
  return answer;
}

on("submit", "form[method=post]:not([data-upload], [data-plain])", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  if (!(await send(form, event.submitter)).location) form.ariaBusy = null;
});
addEventListener("pageshow", () => all("form[aria-busy]").forEach(form => (form.ariaBusy = null)));

on("change", "[data-submits]", control => control.form.requestSubmit());

on("click", "[data-opens]", button => {
  const dialog = document.getElementById(button.dataset.opens), form = dialog.querySelector("form");
  complain(form);
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fills ?? "{}"))) {
    all(`[name=${name}]`, form).forEach(control => (control.value = value));
    all(`[data-says=${name}]`, form).forEach(words => (words.textContent = value));
  }
  dialog.showModal();
});
on("click", "[data-closes]", button => button.closest("dialog").close());

on("click", "[data-adds]", button => {
  const row = button.parentElement.querySelector("template").content.firstElementChild.cloneNode(true);
  button.before(row);
  row.querySelector("input:not([type=hidden])").focus();
});
on("click", "[data-removes]", button => {
  button.closest(".rows").querySelector("[data-adds]").focus();
  button.closest("[data-row]").remove();
});
on("input", "[data-row] [name=field]", field => {
  const form = field.parentElement.querySelector("[name=compare_as]");
  if (form) form.hidden = !field.value.startsWith("attributes.");
});

on("click", "[data-copies]", async button => {
  const text = document.getElementById(button.dataset.copies);
  getSelection().selectAllChildren(text);
  await navigator.clipboard?.writeText(text.textContent).then(() => (button.textContent = "Copied"), () => {});
});

on("click", "[data-switches-theme]", () => {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  document.cookie = `kithgraph_theme=${root.dataset.theme}; path=/console; max-age=31536000; samesite=lax`;
});

// A link whose detail opens on the same page.
async function preview(link) {
  all("[data-detail][aria-current]").forEach(other => other.removeAttribute("aria-current"));
  link.setAttribute("aria-current", "true");
  const answer = await ask(link.dataset.detail), target = document.getElementById("detail");
  if (!link.hasAttribute("aria-current")) return;
  if (answer.html) place(target, answer.html);
  else if (answer.location) go(answer.location);
  else {
    target.replaceChildren();
    complain(target, answer.fault);
  }
}
on("click", "[data-detail]", (link, event) => {
  if (event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  preview(link).then(() => document.getElementById("detail").scrollIntoView({block: "nearest"}));
});
all("[data-detail][data-first]").forEach(preview);

addEventListener("keydown", event => {
  const isTyping = event.target.closest?.("input, textarea, select, dialog");
  if (isTyping || event.repeat || event.metaKey || event.ctrlKey || event.altKey) return;
  const control = all("[data-key]").find(each => each.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.focus() : control.click();
});

all(".tabs [aria-current]").forEach(tab => (tab.parentElement.scrollLeft = tab.offsetLeft - 60));
all("[data-reloads]").forEach(() => setTimeout(() => location.reload(), 1500));

for (const watched of all("[data-watches]")) {
  const bar = watched.querySelector("progress"), stage = watched.querySelector("[data-stage]");
  (async function look() {
    const {location: next, progress, fault} = await ask(watched.dataset.watches);
    if (next) return location.replace(next);
    complain(watched, fault);
    if (progress?.total) bar.value = progress.done / progress.total;
    else bar.removeAttribute("value");
    const count = progress?.total ? `: ${progress.done.toLocaleString("en")} of ${progress.total.toLocaleString("en")}` : "";
    if (progress) stage.textContent = progress.stage + count;
    setTimeout(look, fault ? 3000 : 250);
  })();
}

// A one-time link carries its secret after the #, which no server or log ever sees.
const door = document.getElementById("door");
function enter() {
  const link = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!door || !link) return;
  history.replaceState(null, "", location.pathname);
  door.elements.link.value = link;
  send(door);
  door.elements.link.value = "";
}
addEventListener("hashchange", enter);
enter();

// Sends a file in parts, as the server limits the size of a request.
for (const form of all("[data-upload]")) {
  const chooser = form.querySelector("[type=file]"), bar = form.querySelector("progress"), fields = form.elements;
  let guessed = "";
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    if (!file) return;
    form.querySelector("[data-chosen]").textContent = file.name;
    if (fields.source.value === guessed) fields.source.value = guessed = file.name.split(".")[0].replaceAll(":", "-");
    fields.source.focus();
  });
  for (const type of ["dragenter", "dragleave", "drop"])
    chooser.addEventListener(type, () => chooser.parentElement.classList.toggle("over", type === "dragenter"));
  form.addEventListener("submit", async event => {
    event.preventDefault();
    if (form.ariaBusy) return;
    const [file] = chooser.files, size = Number(form.dataset.part), most = Number(form.dataset.parts);
    const parts = Math.max(1, Math.ceil(file.size / size)), id = crypto.getRandomValues(new Uint32Array(2)).join("");
    const remedy = "Compress it with gzip, or load it with `kithgraph import`.";
    let answer = parts > most ? {fault: {cause: `The file is over ${(most * size) / 2 ** 20} MiB.`, remedy}} : {};
    form.ariaBusy = "true";
    bar.hidden = false;
    for (let number = 0; number < parts && !answer.fault && !answer.location; number++) {
      bar.value = number / parts;
      const body = file.slice(number * size, (number + 1) * size), headers = {"X-CSRF-Token": fields.csrf.value};
      answer = await ask(`${form.dataset.upload}?id=${id}&number=${number}`, {method: "POST", body, headers});
    }
    for (const [name, value] of Object.entries({id, parts, name: file.name})) fields[name].value = value;
    if (answer.location) return go(answer.location);
    answer.fault ? complain(form, answer.fault) : (answer = await send(form));
    if (!answer.location) [form.ariaBusy, bar.hidden] = [null, true];
  });
}

// Numbers the lines of the rules, and marks those at fault as they are typed.
for (const editor of all(".editor")) {
  const text = editor.querySelector("textarea"), gutter = editor.querySelector("ol");
  let waiting;
  function number() {
    const faults = all("[data-line]", text.form).map(fault => Number(fault.dataset.line));
    const lines = text.value.split("\n").map((_, place) =>
      Object.assign(document.createElement("li"), {textContent: place + 1, className: faults.includes(place + 1) ? "bad" : ""}));
    gutter.replaceChildren(...lines);
    text.rows = lines.length + 1;
  }
  text.addEventListener("input", () => {
    number();
    clearTimeout(waiting);
    if ("checks" in editor.dataset) waiting = setTimeout(() => send(text.form), 500);
  });
  text.form.addEventListener("filled", number);
  on("click", "[data-line]", fault => {
    const lines = text.value.split("\n"), line = Math.min(Number(fault.dataset.line), lines.length) - 1;
    const start = lines.slice(0, line).reduce((sum, each) => sum + each.length + 1, 0);
    text.focus({preventScroll: true});
    text.setSelectionRange(start, start + lines[line].length);
    gutter.children[line].scrollIntoView({block: "center"});
  });
  number();
}
