// The definitions of the groups are open while the report is printed.

let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("#definitions details:not([open])");
  for (const definition of folded) definition.open = true;
});
addEventListener("afterprint", () => {
  for (const definition of folded) definition.open = false;
});
