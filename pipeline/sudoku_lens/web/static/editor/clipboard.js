// Copy the puzzle as text, or as a link. Each takes a view, as desk/view.py gives it.

import { element } from "../dom.js";
import { set } from "../state.js";

export const copyText = ({ text }) => copy(text, "Copied the printed digits");

export function copyLink({ solver, link }) {
  if (solver) copy(solver, "Copied a link to SudokuWiki's solver");
  else copy(new URL(link, location.href).href, "Copied a link to this page");
}

/** Unlike `navigator.clipboard`, this works where a browser distrusts the certificate. */
function copy(text, title) {
  const focused = document.activeElement;
  const field = element("textarea", { value: text, readOnly: true, className: "unseen" });
  document.body.appendChild(field).select();
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus();
  set({ notice: copied ? { title, text: "", good: true } : { title: "Copy this by hand", text } });
}
