import { html, nothing, svg, type TemplateResult, unsafeCSS } from "lit";
import { query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { fillOf } from "../../../colors/palette.ts";
import type { Service, ServiceCalls } from "../../../core/types.ts";
import cardStyles from "../../common/card.css";
import { renderCard } from "../../common/card.ts";
import controlStyles from "../../common/controls.css";
import { iconButton } from "../../common/icons.ts";
import { ServicesPanel } from "../../common/services-panel.ts";
import { styled } from "../../common/styled.ts";
import { renderErrorMark } from "../../common/virtual-list.ts";
import { clamp } from "../../graph/camera.ts";
import type { Point } from "../../graph/gestures.ts";
import { layOutMap, type MapLayout, NODE, scaleToFit } from "./map-layout.ts";
import styles from "./service-map.css";

/** Beyond these a map cannot be read, and laying it out would hold up the page. */
const MOST_SERVICES = 60;
const MOST_EDGES = 120;
const ZOOM_BAR_HEIGHT = 32;
const SCALES = { least: 0.15, mostFitted: 1.15, most: 2.5 };

/** Who calls whom in one trace. A search lights the services that have a hit, and those upstream and downstream. */
export class ServiceMapView extends ServicesPanel {
  static override styles = [cardStyles, controlStyles, styles].map(unsafeCSS);

  @state() private hovered: { name: string; at: DOMRect } | undefined;
  @state() private room = { width: 0, height: 0 };
  /** Undefined while the map is fitted to the room. */
  @state() private chosenScale: number | undefined;
  @query(".scroller") private scroller!: HTMLElement;
  private laidOut: { of: string; layout: MapLayout } | undefined;

  protected override resized(): void {
    this.room = { width: this.clientWidth, height: this.clientHeight - ZOOM_BAR_HEIGHT };
  }

  private get scale(): number {
    const fitted = this.laidOut ? scaleToFit(this.laidOut.layout, this.room) : 1;
    return this.chosenScale ?? Math.min(fitted, SCALES.mostFitted);
  }

  fit(): void {
    this.chosenScale = undefined;
  }

  /** What is at the point, in the element's own pixels, stays there. */
  async zoomBy(factor: number, at = { x: this.room.width / 2, y: this.room.height / 2 }): Promise<void> {
    const { scroller, scale } = this;
    const map = scroller.firstElementChild as HTMLElement;
    const spot = {
      x: (scroller.scrollLeft + at.x - map.offsetLeft) / scale,
      y: (scroller.scrollTop + at.y - map.offsetTop) / scale,
    };
    this.chosenScale = clamp(scale * factor, Math.min(SCALES.least, scale), SCALES.most);
    await this.updateComplete;
    scroller.scrollTo(spot.x * this.scale + map.offsetLeft - at.x, spot.y * this.scale + map.offsetTop - at.y);
  }

  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = this.getBoundingClientRect();
    void this.zoomBy(Math.exp(-clamp(event.deltaY, -35, 35) / 100), {
      x: event.clientX - left,
      y: event.clientY - top,
    });
  }

  private drag({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
    if (buttons === 1 && pointerType === "mouse") this.scroller.scrollBy(-movementX, -movementY);
  }

  private layoutOf(services: Service[], calls: ServiceCalls[]): MapLayout {
    const names = services.map(({ name }) => name);
    const shape = Math.round((4 * this.room.width) / Math.max(this.room.height, 1)) / 4;
    const of = JSON.stringify([names, shape, calls.map(({ caller, callee, errors }) => [caller, callee, errors])]);
    if (this.laidOut?.of !== of) this.laidOut = { of, layout: layOutMap(names, calls, this.room) };
    return this.laidOut.layout;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (!this.map || this.room.width === 0) return nothing;
    const services = this.map.services.slice(0, MOST_SERVICES);
    const isShown = (name: string) => services.some((service) => service.name === name);
    const calls = this.map.calls
      .filter(({ caller, callee }) => isShown(caller) && isShown(callee))
      .slice(0, MOST_EDGES);
    const { width, height, isDense, nodes, edges } = this.layoutOf(services, calls);
    const chosen = this.hovered?.name ?? this.shown.state.service;
    const isQuiet = ({ caller, callee }: ServiceCalls) => isDense && caller !== chosen && callee !== chosen;
    const { scale } = this;
    const isCut = services.length < this.map.services.length || calls.length < this.map.calls.length;
    return html`
      <div class="scroller" tabindex="0" role="group" aria-label="Service map" @wheel=${this.wheel} @pointermove=${this.drag}>
        <div class="scaled" ${styled({ width: `${Math.floor(width * scale)}px`, height: `${Math.floor(height * scale)}px` })}>
        <div class="map ${this.shown.state.search ? "searching" : ""}" ${styled({ width: `${width}px`, height: `${height}px`, scale })}>
          <svg width=${width} height=${height} aria-hidden="true">
            <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
              <path d="M0 0L8 4L0 8z" />
            </marker>
            ${calls.map((call, index) => svg`<path class=${classMap({ edge: true, lit: call.isLit, failed: call.errors, quiet: isQuiet(call) })} d=${edges[index]?.path ?? ""} marker-end="url(#arrow)" />`)}
          </svg>
          ${repeat(
            services,
            (service) => service.name,
            (service, index) => this.renderService(service, nodes[index]),
          )}
          ${calls.map((call, index) => (isQuiet(call) ? nothing : renderCalls(call, edges[index]?.label)))}
        </div>
        </div>
      </div>
      <div class="zoom">
        ${iconButton("minus", "Zoom out", () => this.zoomBy(1 / 1.4))} ${iconButton("plus", "Zoom in", () => this.zoomBy(1.4))}
        <button ?disabled=${this.chosenScale === undefined} @click=${this.fit}>Fit</button>
      </div>
      ${isCut ? html`<p class="cut">Too much for one map: it has the ${MOST_SERVICES} services with the most time and ${MOST_EDGES} arrows at most. The list of spans has all.</p>` : nothing}
      ${this.renderTooltip(services)}
    `;
  }

  private renderService({ name, color, execution, errors, tie }: Service, at: Point | undefined): TemplateResult {
    const hover = ({ currentTarget }: Event) => {
      this.hovered = { name, at: (currentTarget as Element).getBoundingClientRect() };
    };
    const leave = () => {
      this.hovered = undefined;
    };
    const style = {
      ...centredAt(at),
      width: `${NODE.width}px`,
      height: `${NODE.height}px`,
      "--fill": fillOf(this.palette, color, "strong"),
      "--fraction": execution.fraction,
    };
    const isOfSelection = this.shown.pane.selection?.card.subtitle === name;
    return html`
      <button class="service ${tie ? "lit" : ""} ${isOfSelection ? "of-selection" : ""}" data-name=${name} data-tie=${tie} aria-pressed=${this.shown.state.service === name} ${styled(style)}
        @click=${() => this.toggleService(name)} @pointerenter=${hover} @focus=${hover} @pointerleave=${leave} @blur=${leave}>
        <span class="name"><b>${name}</b>${renderErrorMark({ isError: errors !== "" })}</span>
        <span class="share">${execution.share}${tie ? html`<i>${tie}</i>` : nothing}</span>
      </button>
    `;
  }

  private renderTooltip(services: Service[]): TemplateResult | typeof nothing {
    const service = services.find(({ name }) => name === this.hovered?.name);
    if (!service || !this.hovered) return nothing;
    const { name, type, color, spans, errors, execution } = service;
    const card = {
      title: name,
      subtitle: type,
      color,
      tags: [spans, errors].filter(Boolean),
      measures: [{ label: "Execution", figure: execution }],
      sections: [],
    };
    const { at } = this.hovered;
    const own = this.getBoundingClientRect();
    const place: Record<string, string> =
      at.bottom + 110 < own.bottom
        ? { top: `${at.bottom - own.top + 6}px` }
        : { bottom: `${own.bottom - at.top + 6}px` };
    return html`<div class="tooltip" role="tooltip" ${styled({ ...place, left: `${clamp(at.left - own.left, 0, own.width - 290)}px` })}>${renderCard(card, this.palette)}</div>`;
  }
}

function centredAt(at: Point | undefined): Record<string, string> {
  return { left: `${at?.x}px`, top: `${at?.y}px` };
}

function renderCalls({ caller, callee, count, errors, isLit }: ServiceCalls, at: Point | undefined): TemplateResult {
  return html`<span class="calls ${isLit ? "lit" : ""}" title=${`${caller} calls ${callee}`} ${styled(centredAt(at))}>${count} ${errors ? html`<b>${errors}</b>` : nothing}</span>`;
}
