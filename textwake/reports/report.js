// Sorts, filters and saves the tables, and draws the charts. The page reads without it.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const dataOf = (element) => JSON.parse(element.querySelector(":scope > script").textContent);

function save(name, type, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A spreadsheet runs a cell that starts like a formula, even in quotes. Some split at ; or tab too.
function csvCell(value) {
  if (value === null) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const text = asText(value).replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join("; ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a, b, direction) {
  if (a === null || b === null) return (a === null) - (b === null); // missing values stay last
  return direction * (typeof a === "number" ? a - b : collator.compare(asText(a), asText(b)));
}

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function setUpTable(figure) {
  const { name, columns, rows } = dataOf(figure);
  const table = figure.querySelector("table");
  const rowOf = new Map([...table.tBodies].map((body, i) => [body, rows[i]]));

  for (const heading of all("th[data-column]", table)) {
    const column = columns.indexOf(heading.dataset.column);
    const isNumber = rows.some((row) => typeof row[column] === "number");
    heading.querySelector("button").addEventListener("click", () => {
      const current = heading.getAttribute("aria-sort");
      const descending = current ? current === "ascending" : isNumber;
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
      const text = folded(body.rows[0].textContent);
      body.hidden = !words.every((word) => text.includes(word));
    }
    const shown = all("tbody:not([hidden])", table).length;
    figure.querySelector("output").value = target.value && `${shown} of ${rows.length}`;
  });

  figure.querySelector(".save").addEventListener("click", () => {
    const shown = all("tbody:not([hidden])", table).map((body) => rowOf.get(body));
    const lines = [columns, ...shown].map((row) => `${row.map(csvCell).join(",")}\r\n`);
    save(`${name}.csv`, "text/csv", `\ufeff${lines.join("")}`); // the mark tells Excel it is UTF-8
  });
}

// Colors are the page's variables, so a file that leaves the page needs their values.
function svgFile(chart) {
  const svg = chart.querySelector("svg").cloneNode(true);
  svg.style.background = "var(--paper)";
  svg.prepend(document.createElementNS(svg.namespaceURI, "title"));
  svg.firstChild.textContent = chart.getAttribute("aria-label");
  const style = getComputedStyle(chart);
  const text = new XMLSerializer().serializeToString(svg);
  return text.replace(/var\((--[\w-]+)\)/g, (whole, name) => style.getPropertyValue(name) || whole);
}

function setUpChart(chart) {
  const holder = chart.parentElement;
  const { name, spec, leastWidth, stops } = dataOf(holder);
  const slider = holder.querySelector("[type=range]");
  let drawn;
  let drawnWidth = 0;

  function slide() {
    holder.querySelector("output").value = stops[slider.value];
    slider.setAttribute("aria-valuetext", stops[slider.value]);
    drawn?.view.signal("stop", slider.valueAsNumber).runAsync();
  }

  async function draw() {
    const width = Math.max(chart.clientWidth, leastWidth);
    if (!chart.clientWidth || width === drawnWidth || matchMedia("print").matches) return;
    drawnWidth = width;
    drawn?.finalize();
    const params = [{ name: "room", value: width }, ...(spec.params ?? [])];
    // `ast` interprets expressions, since the page's policy forbids compiling them.
    const options = { actions: false, ast: true, renderer: "svg", config: dataOf(document.body) };
    drawn = await vegaEmbed(chart.firstElementChild, { ...spec, width, params }, options);
    if (slider) slide();
    chart.removeAttribute("aria-busy");
  }

  slider?.addEventListener("input", slide);
  holder.querySelector(".save").addEventListener("click", () => {
    save(`${name}.svg`, "image/svg+xml", svgFile(chart));
  });
  return draw;
}

// One chart at a time, with a pause between, so that the page answers while they appear.
async function keepDrawn(charts) {
  for (;;) {
    const resized = new Promise((wake) => addEventListener("resize", wake, { once: true }));
    for (const draw of charts) {
      await draw().catch(console.error);
      await new Promise((resume) => setTimeout(resume));
    }
    await resized;
  }
}

document.documentElement.classList.add("scripted");
all("figure.table").forEach(setUpTable);
keepDrawn(all(".chart").map(setUpChart));
