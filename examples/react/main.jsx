import "flamelet";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

// React 19 sets a custom element's properties, and listens for an event by its exact name.
function App() {
  const [selected, setSelected] = useState(null);
  return (
    <>
      <flamelet-viewer src="cpu.pb.gz" onselect={(event) => setSelected(event.detail.name)} />
      <p>
        Selected: <output id="selected">{selected}</output>
      </p>
    </>
  );
}

createRoot(document.querySelector("#app")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
