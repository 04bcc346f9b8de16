import "../web/viewer/index.ts";

/** A sample is a script that hands over its bytes, because a page on file:// may not fetch. */
function loadSample(name: string): Promise<File> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `samples/${name}.js`, onerror: reject });
    script.addEventListener("sample", (event) => {
      const text = atob((event as CustomEvent<string>).detail);
      resolve(new File([Uint8Array.from(text, (character) => character.charCodeAt(0))], name));
      script.remove();
    });
    document.head.append(script);
  });
}

const viewer = document.querySelector("flamelet-viewer");
viewer?.focus();

for (const button of document.querySelectorAll<HTMLButtonElement>("#samples button")) {
  button.addEventListener("click", async () => {
    try {
      const sample = await loadSample(button.value);
      viewer?.focus();
      await viewer?.open(sample);
    } catch {
      button.lastChild?.replaceWith("This sample could not be loaded. Click to try again.");
    }
  });
}
