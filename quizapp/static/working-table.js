// Rough paper for deviations and products. It works nothing out.

// Each heading, and how it is read aloud.
const COLUMNS = [
  ["x", "x"],
  ["y", "y"],
  ["x − x̄", "x deviation"],
  ["y − ȳ", "y deviation"],
  ["(x − x̄)²", "x deviation squared"],
  ["(y − ȳ)²", "y deviation squared"],
  ["(x − x̄)(y − ȳ)", "Product of deviations"],
];
const BLANK_ROWS = 5;
const MOST_ROWS = 100;

function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function heading(textContent, scope) {
  return Object.assign(document.createElement("th"), { textContent, scope });
}

export function buildWorkingTable(panel, allPairs, key) {
  // A longer list is a job for a spreadsheet, and part of it would give wrong totals.
  const pairs = allPairs.length > MOST_ROWS ? [] : allPairs;
  const kept = recall(key);
  const table = document.createElement("table");
  table.createTHead().insertRow().append(heading("Row", "col"), ...COLUMNS.map(([text]) => heading(text, "col")));
  const body = table.createTBody();
  const more = panel.querySelector("button");

  function keep(name, value) {
    kept[name] = value;
    try {
      sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {
      // Storage may be turned off. The page still holds the text.
    }
  }

  function addRow(section, title, spoken, given = []) {
    const row = section.insertRow();
    row.append(heading(title, "row"));
    COLUMNS.forEach(([, name], column) => {
      const cell = row.insertCell();
      if (column < given.length) return cell.append(given[column]);
      const place = `${title}:${column}`;
      const box = Object.assign(document.createElement("input"), { value: kept[place] ?? "", autocomplete: "off" });
      box.setAttribute("aria-label", `${name}, ${spoken}`);
      box.addEventListener("input", () => keep(place, box.value));
      cell.append(box);
    });
    return row;
  }

  function addPair() {
    const number = body.rows.length + 1;
    more.hidden = pairs.length > 0 || number >= MOST_ROWS;
    return addRow(body, number, `row ${number}`, pairs[number - 1]);
  }

  while (body.rows.length < (pairs.length || kept.rows || BLANK_ROWS)) addPair();
  addRow(table.createTFoot(), "Total", "total");
  more.addEventListener("click", () => {
    addPair().querySelector("input").focus();
    keep("rows", body.rows.length);
  });
  panel.querySelector(".table-frame").append(table);
}
