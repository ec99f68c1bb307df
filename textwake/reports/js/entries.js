// What the search says about one topic, document or group. Users' text goes in as text nodes only.

import { counted, element, formatted } from "./common.js";

export const PLURALS = {
  topic: "topics",
  author: "authors",
  institution: "institutions",
  venue: "venues",
  country: "countries",
  document: "documents",
};

const WHY_UNSCORED = {
  "too recent": "it is too recent for others to have followed it",
  boilerplate: "it is nearly all stock passages",
  "no terms": "it has no words that others use",
  "no contemporaries": "there is nothing from its time to compare it with",
  repeat: "it repeats an earlier text",
  "left out": "it was left out on request",
  "title only": "it has a title but no text",
  "no text": "it has no text",
  "no time": "it has no date",
  "stray date": "it is dated far from all the rest",
  "time too coarse": "its date is not exact enough",
};
const NOT_ANALYZED = "Influence has not been worked out for this report.";

const joined = (facts) => facts.filter(Boolean).join(" · ");
const citationsOf = (row) => row.citations !== null && counted(row.citations, "citation");
const rankOf = (row, total) => `Rank ${formatted(row.rank)} of ${formatted(total)}`;

function titleOf(row) {
  const title = element("bdi", {}, row.name ?? "Untitled");
  if (!row.doi?.startsWith("10.")) return title;
  const href = `https://doi.org/${row.doi.split("/").map(encodeURIComponent).join("/")}`;
  return element("a", { href, rel: "noreferrer" }, title);
}

const topicLink = (topic) => element("a", { href: `#topic-${topic.id}` }, topic.name);

function bestDocuments(rows, isOpen) {
  if (!rows.length) return element("p", {}, "Its documents are not among those in this file.");
  const items = rows.map((row) => {
    const influence = row.influence !== null && `${row.influence.toFixed(1)}× influence`;
    const facts = element("small", {}, joined([row.period, influence, citationsOf(row)]));
    return element("li", {}, titleOf(row), " ", facts);
  });
  const summary = rows[0].citations ? "Most cited documents" : "Best documents";
  return element(
    "details",
    { open: isOpen },
    element("summary", {}, summary),
    element("ul", {}, ...items),
  );
}

function topicEntry(row, data) {
  const size = `${rankOf(row, data.topics.length)} by size (${formatted(row.n_published)})`;
  return [element("b", {}, topicLink(row)), element("p", {}, joined([size, row.course]))];
}

function documentStanding(row, data) {
  if (row.rank !== null) {
    return `${rankOf(row, data.totals.document.ranked)} by influence (${row.influence.toFixed(1)}×).`;
  }
  if (!row.unscored) return NOT_ANALYZED;
  return `No influence score: ${WHY_UNSCORED[row.unscored] ?? row.unscored}.`;
}

function documentEntry(row, data) {
  const byline = row.author && `${row.author}${row.n_authors > 1 ? " et al." : ""}`;
  const topic = data.topics.find(({ id }) => id === row.topic);
  return [
    element("b", {}, titleOf(row)),
    element("p", {}, documentStanding(row, data), ...(topic ? [" Topic: ", topicLink(topic)] : [])),
    element("small", {}, joined([byline, row.venue, row.period, citationsOf(row)])),
  ];
}

function groupStanding(row, data, kind) {
  const { ranked, disagrees } = data.totals[kind];
  if (!data.isScored) return NOT_ANALYZED;
  if (row.note) return `Not ranked by influence. ${row.note}`;
  if (row.rank === null) {
    return `Not ranked by influence: that takes three scored documents, and there ${
      row.n_scored === 1 ? "is" : "are"
    } ${row.n_scored || "none"}.`;
  }
  const [influence, low, high] = [row.influence, row.lower_bound, row.upper_bound].map((value) =>
    value.toFixed(2),
  );
  const figures = `${influence}× (likely ${low} to ${high})`;
  const basis = counted(row.n_scored, "scored document");
  const caution = disagrees ? " This ranking does not agree with citations." : "";
  return `${rankOf(row, ranked)} by average influence: ${figures} over ${basis}.${caution}`;
}

function groupEntry(row, data, kind, isOpen) {
  const hIndex = row.h_index !== null && `h-index ${row.h_index}`;
  const parent = row.part_of && `part of ${row.part_of}`;
  const facts = joined([parent, counted(row.n_published, "document"), citationsOf(row), hIndex]);
  const best = (row.best ?? []).map((place) => data.rows.document[place]);
  return [
    element("b", {}, element("bdi", {}, row.name)),
    element("p", {}, groupStanding(row, data, kind)),
    element("small", {}, facts),
    bestDocuments(best, isOpen),
  ];
}

export function entry(row, data, kind, isOpen) {
  const parts = { topic: topicEntry, document: documentEntry }[kind] ?? groupEntry;
  return element("li", {}, ...parts(row, data, kind, isOpen));
}
