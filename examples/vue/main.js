import "flamelet";
import { createApp, h, ref } from "vue";

// In a template this is <flamelet-viewer :state="state" @select="…">, with the compiler option isCustomElement.
createApp({
  setup() {
    const selected = ref(null);
    const state = ref({ order: "alphabetical" });
    return () => [
      h("flamelet-viewer", {
        src: "cpu.pb.gz",
        state: state.value,
        onStatechange: (event) => {
          state.value = event.detail;
        },
        onSelect: (event) => {
          selected.value = event.detail.name;
        },
      }),
      h("p", ["Selected: ", h("output", { id: "selected" }, selected.value)]),
    ];
  },
}).mount("#app");
