import { html, type TemplateResult } from "lit";
import type { Actions } from "../common/actions.ts";
import { logo } from "../common/icons.ts";

export function renderWelcome(actions: Actions): TemplateResult {
  return html`
    <div class="welcome">
      <h1>${logo}Flamelet</h1>
      <p class="tagline">See where the time went. Your file never leaves this machine.</p>
      <slot name="top"></slot>
      <div class="drop-zone">
        <p><strong>Drop a profile or a trace here</strong>, or paste one</p>
        <button class="primary" @click=${actions.pickFiles}>Choose a file</button>
        <button @click=${actions.pickFolder}>Choose a folder</button>
      </div>
      <slot name="recent"></slot>
      <flamelet-recipes></flamelet-recipes>
      <slot></slot>
    </div>
  `;
}
