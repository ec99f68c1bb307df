// Sorts, filters and saves the tables.

import { all, dataOf, folded, save } from "./common.js";
import { asText, csvCell } from "./csv.js";

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a, b, direction) {
  if (a === null || b === null) return (a === null) - (b === null); // missing values stay last
  return direction * (typeof a === "number" ? a - b : collator.compare(asText(a), asText(b)));
}

function setUpTable(figure) {
  const { name, columns, rows } = dataOf(figure);
  const table = figure.querySelector("table");
  const rowOf = new Map([...table.tBodies].map((body, i) => [body, rows[i]]));

  for (const heading of all("th[data-column]", table)) {
    const column = columns.indexOf(heading.dataset.column);
    const isNumber = rows.some((row) => typeof row[column] === "number");
    heading.querySelector("button").addEventListener("click", () => {
      const current = heading.getAttribute("aria-sort");
      const descending = current ? current === "ascending" : isNumber && !heading.matches(".rank");
      for (const other of all("th", table)) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
      const value = (body) => rowOf.get(body)[column];
      const order = (a, b) => compare(value(a), value(b), descending ? -1 : 1);
      table.append(...[...rowOf.keys()].sort(order));
    });
  }

  figure.querySelector("[type=search]")?.addEventListener("input", ({ target }) => {
    const words = folded(target.value).split(/\s+/);
    for (const body of table.tBodies) {
      // The row's data has the authors that "and 4 others" stands for.
      const authors = rowOf.get(body)[columns.indexOf("authors")] ?? "";
      const text = folded(`${body.rows[0].textContent} ${asText(authors)}`);
      body.hidden = !words.every((word) => text.includes(word));
    }
    const shown = all("tbody:not([hidden])", table).length;
    figure.querySelector("output").value = target.value && `${shown} of ${rows.length}`;
    figure.querySelector(".widen").hidden = !target.value;
  });

  figure.querySelector(".save").addEventListener("click", () => {
    const shown = all("tbody:not([hidden])", table).map((body) => rowOf.get(body));
    const lines = [columns, ...shown].map((row) => `${row.map(csvCell).join(",")}\r\n`);
    save(`${name}.csv`, "text/csv", `\ufeff${lines.join("")}`); // the mark tells Excel it is UTF-8
  });
}

all("figure.table").forEach(setUpTable);
