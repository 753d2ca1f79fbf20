import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openApp, picture } from "./harness.mjs";

const SMALL = "simulate life --seed 3 --set width=40 --set height=30".split(" ");

async function turnShown(page) {
  return Number((await page.locator(".toolbar strong").innerText()).match(/[\d,]+/)[0].replaceAll(",", ""));
}

function passes(page, turn) {
  const isPast = (least) =>
    Number(
      document
        .querySelector(".toolbar strong")
        ?.textContent.match(/[\d,]+/)[0]
        .replaceAll(",", ""),
    ) > least;
  return page.waitForFunction(isPast, turn);
}

/** Where a cell of a 40 x 30 world is on the screen. */
async function pointOf(page, x, y) {
  const box = await page.locator(".stage canvas").boundingBox();
  const cell = Math.min((box.width - 12) / 40, (box.height - 12) / 30);
  return [box.x + box.width / 2 + (x - 19.5) * cell, box.y + box.height / 2 + (y - 14.5) * cell];
}

test("the evolved world opens from home, runs, and takes an edit and a new speed as it goes", async (t) => {
  const { page, press, see, ludarium } = await openApp(t);
  await press("Watch an evolved world");
  await passes(page, 12_020);
  await page.keyboard.press("ArrowUp");
  await page.waitForFunction(() => document.querySelector("select").value === "300");
  await press("Edit");
  await page.getByLabel("Upkeep").fill("5");
  await press("Change the settings");
  await see("upkeep = 5");
  await press("Stop");
  await see("Stopped");
  assert.equal(JSON.parse(ludarium("verify", "runs/life-1.lud", "--json")).settings.upkeep, 5);
});

test("a visitor scrubs to a past turn, reads a bot, and follows its clade", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  ludarium(...SMALL, "--steps", "5000", "-o", "runs/sea.lud");
  await visit("runs/sea.lud");
  await see("Turn 5,000");
  await see("Summer");
  await page.getByLabel("Step", { exact: true }).fill("0");
  await see("Summer · 1 bot");
  await page.mouse.click(...(await pointOf(page, 20, 0)));
  await see("Clade 1, after 0 ancestors");
  assert.match(await page.locator(".program [aria-current=true]").innerText(), /▶ 0\s+photosynthesise/);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save the genome").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), ludarium("export", "runs/sea.lud", "genome", "--at", "0"));

  await visit("runs/sea.lud?step=2345");
  await see("Turn 2,345");
  await see("Winter");
  const seen = new Set([await picture(page)]);
  for (const key of ["2", "3", "4", "5"]) {
    await Promise.all([page.waitForResponse(/frame/), page.keyboard.press(key)]);
    await page.waitForFunction(
      (before) => !before.includes(document.querySelector(".stage canvas").toDataURL()),
      [...seen],
    );
    seen.add(await picture(page));
  }
  await press("Lineage");
  await page.locator(".lineage svg").first().click();
  await see(/Only clade \d+ and its descendants/);
  await page.waitForFunction(() => /Turn 2,(49|50)\d/.test(document.querySelector(".toolbar strong").textContent));
  await page.keyboard.press("Home");
  await page.getByRole("button", { name: "Play" }).click();
  await passes(page, 10);
});

test("an edit of the past makes a branch, in which walls are drawn and a bot is dropped", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  const original = ludarium(...SMALL, "--steps", "900", "-o", "runs/sea.lud", "--json");
  await visit("runs/sea.lud?step=300");
  await see("Turn 300");
  await press("Edit");
  await see("branches off at turn 300");
  await press("Wall");
  await page.mouse.move(...(await pointOf(page, 3, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, 3, 20)));
  await page.mouse.up();
  await see("begins at turn 300");
  await see("Drag on the map to draw a wall");
  await press("Drop a bot");
  await page.getByLabel("Genome").fill("eat ".repeat(63));
  await page.mouse.click(...(await pointOf(page, 30, 25)));
  await see("64 genes, not 63");
  await page.getByLabel("Genome").fill("eat ".repeat(64));
  await page.mouse.click(...(await pointOf(page, 30, 25)));
  await see("a bot at 30, 25");
  await press("Bot");
  await page.mouse.click(...(await pointOf(page, 3, 12)));
  await see(/Column 3, row 12, .*: wall/);
  assert.match(ludarium("export", "runs/sea-branch-1.lud", "genome", "--cell", "30,25"), /63: eat/);
  assert.equal(ludarium("report", "runs/sea.lud", "--json"), original);
});

test("a world that the command line is running is watched live, and a long seek can be cancelled", async (t) => {
  const { page, visit, press, see, ludarium, background } = await openApp(t);
  ludarium(
    ...SMALL,
    "--steps",
    "300000",
    "--set",
    "max_file_size=100KB",
    "--set",
    "sample_every=100000",
    "-o",
    "runs/sea.lud",
  );
  background("resume", "runs/sea.lud", "--steps", "999999999", "--max-speed", "200");
  await visit("runs/sea.lud");
  await passes(page, 300_010);
  await press("Edit");
  await see("An edit makes a new run");
  await page.route(/frame/, (route) => setTimeout(() => route.continue().catch(() => {}), 700));
  await page.getByLabel("Step", { exact: true }).fill("255000");
  await see(/Replaying to turn 255,000/);
  await press("Cancel");
  await page.getByText("Replaying").waitFor({ state: "detached" });
  assert.ok((await turnShown(page)) < 255_000);
  await press("Stop");
  await see("Stopped");
});

test("a sweep is set up in the app, and reports work from a file", async (t) => {
  const { page, folder, follow, press, see, ludarium } = await openApp(t);
  await follow("Set up a world");
  await page.getByLabel("Turns", { exact: true }).fill("200");
  await page.getByText("Sweep: run it many times").click();
  await page.getByLabel("Settings to vary").fill("upkeep = 1, 999");
  await page.getByLabel("Seeds for each").fill("2");
  await press("Start");
  await see("Finished");
  await follow("2");
  await see("extinct since turn 1");
  for (const [file, text] of [
    ["life-sweep-1", "upkeep=999"],
    ["life-sweep-1.runs/1", "Turn 200"],
  ]) {
    ludarium("report", `runs/${file}.lud`, "--html");
    await page.goto(pathToFileURL(join(folder, `runs/${file}.html`)).href);
    await see(text);
  }
  await page.keyboard.press("Home");
  await see("Turn 0");
});

test("a live picture has many frames for each request, and pauses at the turn that it shows", async (t) => {
  const { page, press, see } = await openApp(t);
  await press("Watch an evolved world");
  const streamed = await page.waitForResponse(/\/frames\?/);
  const bytes = Buffer.from(await (await fetch(streamed.url())).arrayBuffer());
  const turns = [];
  for (let at = 0; at < bytes.length; at += 4 + bytes.readUInt32LE(at))
    turns.push(JSON.parse(bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at + 4))).turn);
  assert.ok(turns.length > 1 && turns.at(-1) > turns[0], `${turns}`);

  await passes(page, turns.at(-1));
  await page.keyboard.press(" ");
  await page.waitForURL(/step=/);
  const paused = Number(page.url().match(/step=(\d+)/)[1]);
  assert.ok(paused > turns.at(-1));
  await see(`Turn ${paused.toLocaleString("en")}`);
  await press("Live");
  await passes(page, paused);
});

test("logarithmic time stretches the early turns, and a clade tells how it arose", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  ludarium(...SMALL, "--steps", "5000", "-o", "runs/sea.lud");
  await visit("runs/sea.lud");
  await press("Log time");
  await page.locator(".plot").first().click();
  await page.waitForURL(/step=1\d\d$/);
  await press("Lineage");
  await page.locator(".lineage svg").first().click();
  await press("How did it arise?");
  const [, clade] = (await page.getByText(/^Only clade/).innerText()).match(/clade (\d+)/);
  await see("Save its genome");
  assert.equal(
    await page.locator(".descent-text").textContent(),
    ludarium("export", "runs/sea.lud", "descent", "--clade", clade),
  );
});
