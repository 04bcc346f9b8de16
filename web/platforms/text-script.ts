/** A page on file:// may not fetch, so text that it needs later is a script that hands it over in an event. */
export function textFromScript(src: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.addEventListener("error", () => reject(new Error(`${src} could not be loaded.`)));
    script.addEventListener("text", (event) => {
      resolve((event as CustomEvent<string>).detail);
      script.remove();
    });
    document.head.append(script);
  });
}
