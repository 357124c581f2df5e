// Space, the arrows and a clicker's PageUp and PageDown drive the page's film from anywhere.

const WAYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const TYPING = "textarea, select, [role=grid], input:not([type=checkbox], [type=radio], [type=range])";

export function listenToKeys(player, signal) {
  // A control that was clicked keeps the focus, and must not swallow the presenter's next key.
  let tabbedTo = false;
  const options = { signal, capture: true };
  addEventListener("pointerdown", () => (tabbedTo = false), options);
  addEventListener(
    "keydown",
    (event) => {
      const { key, target } = event;
      tabbedTo ||= key === "Tab";
      if (event.altKey || event.ctrlKey || event.metaKey || !takesKeys(player)) return;
      if (key !== " " && !WAYS[key]) return;
      if (belongsToControl(key, target, tabbedTo)) return;
      // Up and down still scroll a page that is longer than the window.
      if (/^Arrow(Up|Down)/.test(key) && !player.film.presenting) return;
      event.preventDefault();
      event.stopPropagation();
      if (!tabbedTo) target.blur();
      if (key === " ") player.toggle();
      else player.step(WAYS[key]);
    },
    options,
  );
}

const takesKeys = ({ film, root }) =>
  root.isConnected && (film.timeline || film.gestures.includes("next"));

function belongsToControl(key, target, tabbedTo) {
  if (key.startsWith("Page")) return target.matches("textarea, [role=combobox][aria-expanded=true]");
  if (target.closest(TYPING)) return true;
  if (target.matches("[role=slider], [type=range]")) return key !== " ";
  if (target.matches(".sm-handle")) return key !== " ";
  if (target.matches(".sm-sheet")) return /^Arrow(Up|Down)/.test(key);
  if (key === " ") return tabbedTo && target.matches("button, input, summary");
  return tabbedTo && target.matches("[role=radio], [role=tab], [type=radio]");
}
