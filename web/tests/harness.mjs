// The real server in a temporary folder, and a headless Chromium pointed at it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const ROOT = resolve(import.meta.dirname, "../..");
const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** The command with a fifth world, which has no drawing module. */
export const WITH_FOUR = join(BUILT, "examples/four");
export const EXAMPLES = join(ROOT, "examples/cram");

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM");
}

/** Everything is closed after test `t`, which also fails on any error in the page or request to another host. */
export async function openApp(t, binary = process.env.LUDARIUM ?? join(BUILT, "ludarium")) {
  const folder = mkdtempSync(join(tmpdir(), "ludarium-app-"));
  const options = { cwd: folder, env: { ...process.env, XDG_STATE_HOME: folder, XDG_CONFIG_HOME: folder } };
  mkdirSync(join(folder, "runs"));
  const server = spawn(binary, ["open", "runs", "--no-browser"], options);
  const [line] = await once(createInterface(server.stdout), "line");
  const address = line.slice(line.indexOf("http"));
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const [problems, jobs] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => {
    if (![new URL(address).origin, "null"].includes(new URL(request.url()).origin)) problems.push(request.url());
  });
  t.after(async () => {
    await browser.close();
    for (const job of [...jobs, server]) job.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true, maxRetries: 5 });
    assert.deepEqual(problems, []);
  });
  await page.goto(address);
  return {
    page,
    folder,
    visit: (view) => page.goto(`${address}#/${view}`),
    ludarium: (...words) => execFileSync(binary, words, { ...options, encoding: "utf8", stdio: "pipe" }),
    background: (...words) => jobs[jobs.push(spawn(binary, words, { ...options, stdio: "ignore" })) - 1],
    write(path, text) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    },
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    follow: (name) => page.getByRole("link", { name, exact: true }).first().click(),
    see: (text) => page.getByText(text).first().waitFor(),
  };
}

/** How many of the board's pixels have the colour of either seat. */
export function paintedPixels(page) {
  return page.locator(".stage canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let painted = 0;
    for (let at = 0; at < data.length; at += 4)
      painted += data[at + 3] === 255 && Math.abs(data[at] - data[at + 2]) > 100;
    return painted;
  });
}

export async function picture(page) {
  // A new canvas has its default size until it is first drawn.
  await page.waitForFunction(() => document.querySelector(".stage canvas")?.width > 300);
  return page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());
}
