// Sorts the table of sessions, and opens a row's chart.
const table = document.querySelector("table");
const dialog = document.querySelector("dialog");

function sortBy(head) {
  const numeric = head.classList.contains("number");
  const descending = head.ariaSort === "none" ? numeric : head.ariaSort === "ascending";
  const compare = (a, b) => (numeric ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  const rows = [...table.tBodies[0].rows].sort(
    (a, b) => compare(a.cells[head.cellIndex], b.cells[head.cellIndex]) * (descending ? -1 : 1),
  );
  table.tBodies[0].append(...rows);
  for (const other of table.querySelectorAll("[aria-sort]")) other.ariaSort = "none";
  head.ariaSort = descending ? "descending" : "ascending";
}

function show(row) {
  dialog.querySelector("h3").textContent = row.querySelector("button").textContent;
  dialog.querySelector("small").textContent = row.querySelector("small").textContent;
  dialog.querySelector("figure > div").replaceWith(row.querySelector(".curve").cloneNode(true));
  dialog.showModal();
}

table?.addEventListener("click", ({ target }) => {
  const [head, row] = [target.closest("[aria-sort]"), target.closest("tbody tr")];
  if (head) sortBy(head);
  else if (row) show(row);
});

dialog?.addEventListener("click", ({ target }) => target === dialog && dialog.close());
