// Counts, as a bar chart and as a table.

import { counted, element } from "../../dom.js";

const DECIMALS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const SHARES = ["%", "per 1,000 words"];

export function showCounts({ header, rows, total, chart }) {
  const rest = rows.length < total &&
    `The first ${rows.length} of ${counted(total, "row")}. The download has them all.`;
  const table = element("div", { className: "scroll", tabIndex: 0 }, drawTable(header, rows));
  return [
    element(
      "div",
      { id: "counts", className: "columns" },
      drawChart(chart),
      element("div", {}, table, element("p", { className: "faint" }, rest)),
    ),
  ];
}

function drawChart({ caption, bars }) {
  const longest = Math.max(...bars.map(({ size }) => size)) || 1;
  const rows = bars.flatMap(({ group, label, size, count }, index) => {
    const bar = element("span", { className: "bar" });
    bar.style.setProperty("--share", size / longest);
    const figure = `${size.toLocaleString("en", DECIMALS)} (${count.toLocaleString("en")})`;
    const heading = group && group !== bars[index - 1]?.group && element("b", {}, group);
    return [
      heading,
      element("span", { className: "label" }, label),
      element("span", { className: "track" }, bar, figure),
    ];
  });
  return element(
    "figure",
    { className: "chart" },
    element("figcaption", { className: "faint" }, caption),
    element("div", {}, rows),
  );
}

function drawTable(header, rows) {
  const classOf = (column) => (rows.some((row) => typeof row[column] === "number") ? "number" : "");
  const classes = header.map((_, column) => classOf(column));
  const format = (cell, column) => cell?.toLocaleString("en", SHARES.includes(header[column]) ? DECIMALS : {});
  const row = (tag, cells) =>
    element("tr", {}, cells.map((cell, at) => element(tag, { className: classes[at] }, format(cell, at))));
  return element(
    "table",
    {},
    element("thead", {}, row("th", header)),
    element("tbody", {}, rows.map((cells) => row("td", cells))),
  );
}
