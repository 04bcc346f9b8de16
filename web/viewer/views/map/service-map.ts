import { html, nothing, svg, type TemplateResult, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { fillOf } from "../../../colors/palette.ts";
import type { Service, ServiceCalls } from "../../../core/types.ts";
import cardStyles from "../../common/card.css";
import { renderCard } from "../../common/card.ts";
import { ServicesPanel } from "../../common/services-panel.ts";
import { styled } from "../../common/styled.ts";
import { renderErrorMark } from "../../common/virtual-list.ts";
import { clamp } from "../../graph/camera.ts";
import type { Point } from "../../graph/gestures.ts";
import { layOutMap, type MapLayout, NODE } from "./map-layout.ts";
import styles from "./service-map.css";

/** Beyond these a map cannot be read, and laying it out would hold up the page. */
const MOST_SERVICES = 60;
const MOST_EDGES = 120;
const LEAST_SCALE = 0.7;

/** Who calls whom in one trace. A search lights the services that have a hit, and those upstream and downstream. */
export class ServiceMapView extends ServicesPanel {
  static override styles = [cardStyles, styles].map(unsafeCSS);

  @state() private hovered: { name: string; at: DOMRect } | undefined;
  @state() private room = { width: 0, height: 0 };
  private laidOut: { of: string; layout: MapLayout } | undefined;

  protected override resized(): void {
    this.room = { width: this.clientWidth, height: this.clientHeight };
  }

  private layoutOf(services: Service[], calls: ServiceCalls[]): MapLayout {
    const names = services.map(({ name }) => name);
    const of = JSON.stringify([names, calls.map(({ caller, callee, errors }) => [caller, callee, errors])]);
    if (this.laidOut?.of !== of) this.laidOut = { of, layout: layOutMap(names, calls) };
    return this.laidOut.layout;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (!this.map) return nothing;
    const services = this.map.services.slice(0, MOST_SERVICES);
    const isShown = (name: string) => services.some((service) => service.name === name);
    const calls = this.map.calls
      .filter(({ caller, callee }) => isShown(caller) && isShown(callee))
      .slice(0, MOST_EDGES);
    const { width, height, isDense, nodes, edges } = this.layoutOf(services, calls);
    const chosen = this.hovered?.name ?? this.shown.state.service;
    const isQuiet = ({ caller, callee }: ServiceCalls) => isDense && caller !== chosen && callee !== chosen;
    const scale = clamp(Math.min(this.room.width / width, this.room.height / height), LEAST_SCALE, 1.15);
    const isCut = services.length < this.map.services.length || calls.length < this.map.calls.length;
    return html`
      <div class="scroller">
        <div class="map ${this.shown.state.search ? "searching" : ""}" ${styled({ width: `${width}px`, height: `${height}px`, zoom: scale })}>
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
