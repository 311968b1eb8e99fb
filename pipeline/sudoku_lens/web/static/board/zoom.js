// How large a board's cells are. Panning is the browser's own scrolling, and type is laid out anew
// at each size, so that it never falls below the smallest that can be read.

// In pixels:
const NUMBERS = 15; // room for the numbers of the rows and columns
const MARGIN = 2; // for the outer wall
const SMALLEST = 14; // cell that holds a digit
const SMALLEST_CAGED = 26; // and a sum too
const TOO_SMALL_TO_TAP = 28;
const FOR_A_FINGER = 48;
const LARGEST = 120;
const WHEEL_DOUBLING = 200; // of a wheel's travel, that doubles the size
const CLOSER = 1.6; // times, for a board whose cells are large already

/** `view` scrolls, and `paper` holds the cells. */
export function createZoom(view, paper) {
  let demands = { side: 9, isCaged: false, forMarks: 0, showsMarks: false };
  let chosen = null; // by the person; until then, the page chooses
  let size = 0;
  let watched = () => []; // the cells to keep in view

  const room = () => Math.min(view.clientWidth, view.clientHeight) - NUMBERS - MARGIN;

  /** The size at which the whole board is in view, if it can be read like that. */
  const whole = () =>
    Math.max(Math.floor(room() / demands.side), demands.isCaged ? SMALLEST_CAGED : SMALLEST);

  function resize() {
    const wanted = chosen ?? (demands.showsMarks ? demands.forMarks : 0);
    size = Math.max(whole(), Math.min(wanted, LARGEST));
    view.style.setProperty("--cell", `${size}px`);
    view.style.setProperty("--numbers", `${NUMBERS}px`);
    view.classList.toggle("far", size < demands.forMarks);
    view.dispatchEvent(new Event("zoom"));
  }

  /** What lies at a point of the screen stays there. */
  function zoomAbout(wanted, { x, y }) {
    const before = paper.getBoundingClientRect();
    chosen = wanted;
    resize();
    const after = paper.getBoundingClientRect();
    const growth = after.width / before.width;
    view.scrollBy(
      after.left + (x - before.left) * growth - x,
      after.top + (y - before.top) * growth - y,
    );
  }

  /** Scrolls by as little as shows them all, or else to their middle. */
  function keepInView() {
    const boxes = watched().map((cell) => cell.getBoundingClientRect());
    if (!boxes.length) return;
    const frame = view.getBoundingClientRect();
    const shortfall = (start, end, length) => {
      const before = Math.min(...boxes.map((box) => box[start])) - frame[start] - NUMBERS;
      const beyond = Math.max(...boxes.map((box) => box[end])) - frame[start] - length + MARGIN;
      if (beyond > before) return (before + beyond) / 2;
      return Math.min(before, 0) + Math.max(beyond, 0);
    };
    view.scrollBy(
      shortfall("left", "right", view.clientWidth),
      shortfall("top", "bottom", view.clientHeight),
    );
  }

  followGestures(view, (times, point) => zoomAbout(size * times, point), keepInView);
  new ResizeObserver(() => {
    resize();
    keepInView();
  }).observe(view, { box: "border-box" });

  return {
    keepInView,

    isClose: () => size > whole(),

    /** Marks that are newly `shown` overrule a size that is too small for them. */
    demand(now, cellsToWatch) {
      const isNewlyShown = now.showsMarks && now.showsMarks !== demands.showsMarks;
      if (isNewlyShown && chosen < now.forMarks) chosen = null;
      const isDifferent = JSON.stringify(now) !== JSON.stringify(demands);
      [demands, watched] = [now, cellsToWatch];
      if (isDifferent || !size) resize();
    },

    reset() {
      chosen = null;
      resize();
      view.scrollTo(0, 0);
    },

    /** Between the whole board and a close view. */
    toggle() {
      const close = Math.max(FOR_A_FINGER, CLOSER * size);
      chosen = size > whole() ? 0 : Math.round(close);
      resize();
      keepInView();
    },

    /** A finger's tap on a cell that is too small to hit brings the board closer. */
    afterTap({ clientX, clientY }) {
      const isFinger = matchMedia("(pointer: coarse)").matches;
      if (isFinger && size < TOO_SMALL_TO_TAP) zoomAbout(FOR_A_FINGER, { x: clientX, y: clientY });
    },
  };
}

/** Two fingers, or a wheel with Ctrl, as which a touchpad's pinch comes. */
function followGestures(view, zoomBy, onEnd) {
  let spread = null;
  const spreadOf = ([one, other]) =>
    Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  const middleOf = ([one, other]) => ({
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
  });

  function pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const now = spreadOf(event.touches);
    if (spread) zoomBy(now / spread, middleOf(event.touches));
    spread = now;
  }

  function release() {
    if (spread) onEnd();
    spread = null;
  }

  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / WHEEL_DOUBLING), { x: event.clientX, y: event.clientY });
  }

  const listeners = {
    touchstart: pinch,
    touchmove: pinch,
    touchend: release,
    touchcancel: release,
  };
  for (const [type, listener] of Object.entries({ ...listeners, wheel })) {
    view.addEventListener(type, listener, { passive: false });
  }
}
