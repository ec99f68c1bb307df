// The search box, and the lists that go on from where a table stops.

import { all, element, formatted } from "./common.js";
import { entry, PLURALS } from "./entries.js";
import { unpack } from "./lookup.js";
import { abbreviatedMatches, matches, wordsOf } from "./matching.js";
import { coverPage } from "./views.js";

const FIRST_RESULTS = 5;
const MORE_RESULTS = 50;

const box = document.getElementById("search");
const panel = document.getElementById("found");
let unpacking = null;
let cameFrom = null;

function unpacked() {
  unpacking ??= unpack();
  return unpacking;
}

function resultList(data, kind, rows, firstCount) {
  const list = element("ol");
  const more = element("button", { className: "link" });
  function extend(count) {
    const shown = list.children.length;
    const added = rows.slice(shown, shown + count);
    list.append(...added.map((row) => entry(row, data, kind, row === rows[0])));
    more.textContent = `Show more (${formatted(list.children.length)} of ${formatted(rows.length)})`;
    more.hidden = list.children.length === rows.length;
  }
  more.addEventListener("click", () => extend(MORE_RESULTS));
  extend(firstCount);
  const heading = PLURALS[kind].replace(/^./, (letter) => letter.toUpperCase());
  return element("div", { className: `found-${kind}` }, element("h3", {}, heading), list, more);
}

function coverage(data) {
  const cuts = Object.entries(data.totals)
    .filter(([kind, total]) => data.rows[kind].length < total.all)
    .map(([kind, total]) => {
      const kept = formatted(data.rows[kind].length);
      return `the ${kept} most notable of the ${formatted(total.all)} ${PLURALS[kind]}`;
    });
  const subset = data.isSubset ? " Only the selected documents are covered." : "";
  return subset + (cuts.length ? ` This file holds ${cuts.join(", and ")}.` : "");
}

function showPanel(status, lists) {
  panel.querySelector("[role=status]").textContent = status;
  panel.lastElementChild.replaceChildren(...lists);
  panel.hidden = false;
  panel.scrollTop = 0;
  coverPage();
}

function closePanel() {
  panel.hidden = true;
  coverPage();
}

function leavePanel() {
  closePanel();
  (cameFrom ?? box).focus({ preventScroll: true });
  cameFrom = null;
}

function found(data, kind, words) {
  let places = matches(data.keys[kind], words);
  if (!places.length && kind !== "document") places = abbreviatedMatches(data.keys[kind], words);
  return places.map((place) => data.rows[kind][place]);
}

async function search(firstKind) {
  const asked = box.value;
  const words = wordsOf(asked);
  if (!words.length) return closePanel();
  if (panel.hidden) showPanel("Searching…", []);
  const data = await unpacked();
  if (box.value !== asked || panel.hidden) return;
  const results = [...new Set([firstKind, ...Object.keys(PLURALS)])]
    .filter((kind) => data.rows[kind])
    .map((kind) => [kind, found(data, kind, words)])
    .filter(([, rows]) => rows.length);
  const total = results.reduce((sum, [, rows]) => sum + rows.length, 0);
  const status = total
    ? `${formatted(total)} found for “${asked}”.`
    : `No name, topic or title has “${asked}”. Try fewer words, or a surname alone.`;
  const lists = results.map(([kind, rows]) => resultList(data, kind, rows, FIRST_RESULTS));
  showPanel(status + coverage(data), lists);
}

// Rows come largest or most cited first.
async function browse({ browse: kind, order }) {
  const data = await unpacked();
  let rows = data.rows[kind];
  let by = kind === "document" ? "citations" : "number of documents";
  if (order === "rank") {
    rows = rows.filter((row) => row.rank !== null).sort((a, b) => a.rank - b.rank);
    by = kind === "document" ? "influence" : "average influence";
  }
  const list = resultList(data, kind, rows, MORE_RESULTS);
  showPanel(`The ${PLURALS[kind]}, by ${by}.${coverage(data)}`, [list]);
  panel.querySelector(".close").focus();
}

function searchFrom(control, text, kind) {
  cameFrom = control;
  box.value = text;
  box.focus();
  search(kind);
}

function activate({ target }) {
  const control = target.closest("[data-find], [data-browse], .widen");
  if (!control) return;
  if (control.dataset.find) {
    searchFrom(control, control.textContent, control.dataset.find);
  } else if (control.dataset.browse) {
    cameFrom = control;
    browse(control.dataset);
  } else {
    searchFrom(control, control.parentElement.querySelector("input").value);
  }
}

function answerKey(event) {
  const { key, target } = event;
  if (key === "Escape" && !panel.hidden) {
    leavePanel();
  } else if (key === "/" && !target.matches("input") && !event.ctrlKey && !event.metaKey) {
    box.focus();
    box.select();
  } else if ((key === "Enter" || key === " ") && target.matches("[data-find]")) {
    activate(event);
  } else {
    return;
  }
  event.preventDefault();
}

function setUpSearch() {
  document.documentElement.classList.add("searchable");
  for (const name of all("[data-find]")) {
    name.setAttribute("role", "button");
    name.tabIndex = 0;
  }
  box.addEventListener("focus", unpacked);
  box.addEventListener("input", () => search());
  box.addEventListener("keydown", ({ key }) => key === "Enter" && search());
  panel.querySelector(".close").addEventListener("click", leavePanel);
  addEventListener("hashchange", closePanel);
  document.addEventListener("keydown", answerKey);
  document.addEventListener("click", (event) => {
    if (event.target.closest("a[href^='#']")) closePanel();
    else activate(event);
  });
}

// A user's own templates may leave out the box or its data.
if (box && document.getElementById("lookup")) setUpSearch();
