export interface Point {
  x: number;
  y: number;
}

/** Points are in the element's own pixels. */
export interface GestureHandlers {
  hover?(point: Point | undefined): void;
  click?(point: Point): void;
  doubleClick?(point: Point): void;
  /** The pointer has moved by `step`, to `point`, since it went down at `origin`. */
  drag(step: Point, point: Point, origin: Point): void;
  /** A factor above 1 zooms in. */
  zoom(factor: number, point: Point): void;
  /** Says whether anything moved; if not, the page around may scroll. */
  scroll(step: Point): boolean;
  release?(): void;
}

const DRAG_THRESHOLD = 4;
const WHEEL_LINE = 20;

/** Turns mouse, wheel, pen and touch events on an element into gestures. */
export function listenForGestures(element: HTMLElement, on: GestureHandlers): void {
  const down = new Map<number, Point>();
  let origin: Point = { x: 0, y: 0 };
  let hasDragged = false;

  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    origin = pointOf(event);
    down.set(event.pointerId, origin);
    hasDragged = down.size > 1;
  });

  element.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    const last = down.get(event.pointerId);
    if (!last) return on.hover?.(point);
    if (!hasDragged && distance(point, origin) < DRAG_THRESHOLD) return;
    hasDragged = true;
    down.set(event.pointerId, point);
    on.hover?.(undefined);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    // Each finger's move is a zoom about the other finger, so both stay on what they touched.
    if (other) on.zoom(Math.max(distance(point, other), 1) / Math.max(distance(last, other), 1), other);
    else on.drag({ x: point.x - last.x, y: point.y - last.y }, point, origin);
  });

  for (const type of ["pointerup", "pointercancel"] as const) {
    element.addEventListener(type, (event) => {
      if (down.delete(event.pointerId) && down.size === 0 && hasDragged) on.release?.();
    });
  }
  for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => on.hover?.(undefined));
  element.addEventListener("click", (event) => {
    if (hasDragged || event.detail > 1) return;
    on.click?.(pointOf(event));
    // A tap also hovers, since touch has no hover.
    on.hover?.(pointOf(event));
  });
  element.addEventListener("dblclick", (event) => on.doubleClick?.(pointOf(event)));

  element.addEventListener(
    "wheel",
    (event) => {
      const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
      const step = { x: event.deltaX * scale, y: event.deltaY * scale };
      // A pinch on a trackpad arrives as a wheel with Ctrl, in far smaller steps than a mouse's.
      if (event.ctrlKey || event.metaKey) on.zoom(Math.exp(-Math.max(-35, Math.min(35, step.y)) / 100), pointOf(event));
      else if (!on.scroll(event.shiftKey && step.x === 0 ? { x: step.y, y: 0 } : step)) return;
      event.preventDefault();
    },
    { passive: false },
  );
}
