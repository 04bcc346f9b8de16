// WebKitGTK, which has Safari's engine, driven over WebDriver on a virtual display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns `send(path, body)` for one session's commands. Everything ends with the test. */
export async function startWebKit(context, driverPath, home) {
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(display.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, HOME: home, DISPLAY: `:${String(number).trim()}` };
  const driver = spawn(driverPath, [`--port=${port}`], { env, stdio: "ignore", detached: true });
  context.after(() => {
    process.kill(-driver.pid);
    display.kill();
  });

  async function request(path, body) {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; tries < 100 && !(await request("status").catch(() => false)); tries++) await sleep(100);
  const { sessionId } = await request("session", { capabilities: {} });
  const send = (path, body) => request(`session/${sessionId}/${path}`, body);
  await send("window/rect", { width: 1280, height: 900 });
  return send;
}
