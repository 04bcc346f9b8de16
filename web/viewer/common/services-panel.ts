import type { PropertyValues } from "lit";
import { state } from "lit/decorators.js";
import type { ServiceMap } from "../../core/types.ts";
import { Panel } from "./panel.ts";

/** A panel of the services in the trace that is shown. */
export abstract class ServicesPanel extends Panel {
  @state() protected map: ServiceMap | undefined;

  private readonly fetch = this.fetcher(async () => {
    this.map = (await this.workspace.ask("serviceMap")) ?? this.map;
  }, ["search"]);

  protected override updated(changed: PropertyValues<this>): void {
    this.fetch(changed);
  }

  /** Toggles the highlighting of a service's spans. */
  protected toggleService(name: string): void {
    this.workspace.update({ service: this.workspace.state.service === name ? null : name });
  }
}
