import type { Palette } from "../../colors/palette.ts";
import type { Range, Viewport, VisibleBoxes } from "../../core/types.ts";
import { Camera, clamp, WHOLE } from "./camera.ts";
import { listenForGestures, type Point } from "./gestures.ts";
import { type Emphasis, Painter } from "./painter.ts";

const TALLEST_ROW = 4;

/** The whole picture in small, with a frame around what the main camera sees. */
export class Minimap {
  private readonly camera = new Camera();
  private readonly painter: Painter;
  // The boxes change far less often than the frame, so they are painted once, off screen.
  private readonly backdrop = document.createElement("canvas");
  private isMovingFrame: boolean | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly main: Camera,
    private readonly moveTo: (range: Range) => void,
  ) {
    this.painter = new Painter(canvas, this.camera);
    listenForGestures(canvas, {
      click: (point) => this.centreOn(point),
      doubleClick: () => moveTo(WHOLE),
      drag: (step, point, origin) => this.drag(step, point, origin),
      release: () => {
        this.isMovingFrame = undefined;
      },
      zoom: (factor) => moveTo(main.zoomed(factor)),
      scroll: ({ x, y }) => {
        moveTo(Math.abs(x) > Math.abs(y) ? main.panned(x) : main.zoomed(Math.exp(-clamp(y, -100, 100) / 400)));
        return true;
      },
    });
  }

  /** Fits the minimap to its canvas and the graph, and returns the viewport to fetch. */
  viewport(): Viewport {
    const { camera, main, canvas } = this;
    const rowStep = Math.max(1, Math.ceil(main.rowCount / Math.max(canvas.clientHeight, 1)));
    Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight, growsUp: main.growsUp });
    camera.rowHeight = Math.min(TALLEST_ROW, camera.height / Math.max(main.rowCount, 1));
    return { ...WHOLE, pixels: Math.max(camera.width / 2, 1), firstRow: 0, rows: main.rowCount, rowStep };
  }

  setPicture(picture: VisibleBoxes, palette: Palette, emphasis: Emphasis): void {
    const painter = new Painter(this.backdrop, this.camera);
    painter.begin();
    painter.paintBoxes(picture, palette, emphasis);
  }

  paint(palette: Palette): void {
    const { camera, main } = this;
    if (camera.width === 0 || camera.height === 0 || this.backdrop.width === 0) return;
    const context = this.painter.begin();
    context.drawImage(this.backdrop, 0, 0, camera.width, camera.height);
    const scrolls = main.contentHeight > main.roomForRows;
    if (main.span === 1 && !scrolls) return;

    const width = Math.max(main.span * camera.width, 3);
    const height = scrolls ? Math.max((main.roomForRows / main.rowHeight) * camera.rowHeight, 3) : camera.height;
    const offset = Math.min((main.scroll / main.rowHeight) * camera.rowHeight, camera.height - height);
    const x = Math.min(camera.pixelX(main.range.from), camera.width - width);
    const y = main.growsUp ? camera.height - offset - height : offset;
    context.beginPath();
    context.rect(0, 0, camera.width, camera.height);
    context.rect(x, y, width, height);
    context.fillStyle = palette.veil;
    context.fill("evenodd");
    context.strokeStyle = main.span === 1 ? palette.line : palette.accent;
    context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }

  private centreOn({ x, y }: Point): void {
    this.main.scroll = this.camera.rowAt(y) * this.main.rowHeight - this.main.roomForRows / 2;
    this.moveTo(this.main.rangeAround(this.camera.pictureX(x), this.main.span));
  }

  // A drag that starts on the frame moves it, and any other draws a new one.
  private drag(step: Point, point: Point, origin: Point): void {
    const { camera, main } = this;
    const start = camera.pictureX(origin.x);
    this.isMovingFrame ??= main.span < 1 && start >= main.range.from && start <= main.range.to;
    if (this.isMovingFrame) {
      main.scrollBy((step.y / camera.rowHeight) * main.rowHeight);
      this.moveTo(main.panned(step.x / main.span));
    } else {
      const end = clamp(camera.pictureX(point.x), 0, 1);
      this.moveTo(main.rangeAround((start + end) / 2, Math.abs(end - start)));
    }
  }
}
