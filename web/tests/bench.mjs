// Times the app in headless Chromium. Point LUDARIUM at a release build.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { openApp } from "./harness.mjs";

async function timed(work) {
  const start = performance.now();
  await work();
  return `${Math.round(performance.now() - start)} ms`;
}

test("cram", async (t) => {
  const { page, visit, see, ludarium } = await openApp(t);
  ludarium("tournament", "cram", "random", "mirror", "--rounds", "50000", "-o", "runs/many.lud");
  ludarium("play", "cram", "random", "random", "--set", "size=255", "-o", "runs/big.lud");
  t.diagnostic(
    `standings of 100,000 games: ${await timed(() => visit("runs/many.lud").then(() => see("Wins and losses")))}`,
  );
  await visit("runs/big.lud/games/1?step=0");
  const rate = await page.getByLabel("Step", { exact: true }).evaluate(async (slider) => {
    const start = performance.now();
    for (let frame = 0; frame < 120; frame++) {
      slider.value = frame * 240;
      slider.dispatchEvent(new Event("input"));
      await new Promise(requestAnimationFrame);
    }
    return 120_000 / (performance.now() - start);
  });
  t.diagnostic(`scrubbing at size 255: ${Math.round(rate)} frames a second`);
});

test("life", async (t) => {
  const { page, visit, see, ludarium, background } = await openApp(t);
  ludarium("simulate", "life", "--seed", "1", "--steps", "100000", "-o", "runs/long.lud");
  await visit("runs/long.lud");
  await see("Turn 100,000");
  t.diagnostic(`seek: ${await timed(() => visit("runs/long.lud?step=54999").then(() => see("Turn 54,999")))}`);

  let frames = 0;
  page.on("response", (response) => {
    frames += response.url().includes("/frame");
  });
  const server = new URL(page.url());
  const watchers = {
    nobody: () => visit("new/life"),
    "the page": (file) => visit(`runs/${file}`),
    "a page on another machine": async (file, job) => {
      for (await visit("new/life"); job.exitCode === null; frames++) {
        const frame = fetch(`${server.origin}/api/runs/${file}/frame${server.search}`).then((answer) =>
          answer.arrayBuffer(),
        );
        await Promise.all([frame, sleep(32)]);
      }
    },
  };
  for (const threads of ["1", "2"]) {
    let unwatched;
    for (const [name, watch] of Object.entries(watchers)) {
      const [file, start] = [`${threads}-${name.length}.lud`, performance.now()];
      const job = background(
        "simulate",
        "life",
        "--evolved",
        "--seed",
        "1",
        "--steps",
        "52000",
        "--threads",
        threads,
        "-o",
        `runs/${file}`,
      );
      frames = 0;
      await Promise.all([sleep(100).then(() => watch(file, job)), new Promise((resolve) => job.on("exit", resolve))]);
      const seconds = (performance.now() - start) / 1000;
      unwatched ??= seconds;
      const cost = Math.round(100 * (1 - unwatched / seconds));
      t.diagnostic(
        `${threads} thread(s), watched by ${name}: ${Math.round(frames / (seconds - 0.1))} frames a second, costs ${cost}%`,
      );
    }
  }
});
