import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openApp, paintedPixels, picture } from "./harness.mjs";

const SMALL = "evolve agar --seed 3 --generations 8 --set rounds=8 --set exam_rounds=32 --set ticks=300".split(" ");

const shows = (page, generation) =>
  page.locator(".toolbar output", { hasText: new RegExp(` ${generation}$`) }).waitFor();

test("one click from home cells are learning, and one more shows the classic rules and their puzzle", async (t) => {
  const { page, press, see } = await openApp(t);
  await press("Watch cells learn");
  await shows(page, 1);
  await shows(page, 2);
  assert.ok((await paintedPixels(page)) > 100);
  for (const line of ["random", "greedy"]) await page.locator(".level").getByText(line).waitFor();
  await press("Stop");
  await see("Stopped");
  await press("Watch the classic rules");
  await see("These cells never learn");
  await press("Flat out");
  await shows(page, 100);
});

test("a student picks a generation, sees a network fire, and saves the champion", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  ludarium(...SMALL, "-o", "runs/first.lud");
  await visit("runs/first.lud?generation=3&step=0");
  await shows(page, 3);
  await page.getByRole("img", { name: /A map of where/ }).waitFor();
  await page.keyboard.press("]");
  await shows(page, 4);
  await page.getByLabel("Step", { exact: true }).fill("0");
  await page.locator(".stage canvas").click();
  await see("A cell of generation 4");
  await see("pellet near");
  const values = () => page.locator(".network .value").allTextContents();
  const first = await values();
  assert.ok(first.length === 10 && first.every((value) => value !== "" && Math.abs(value) <= 2), `${first}`);
  await page.getByLabel("Step", { exact: true }).fill("5");
  assert.notDeepEqual(await values(), first);

  await press("Champion");
  await see("Rounds won against 9 cells of greedy");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Save it").click()]);
  assert.equal(readFileSync(await download.path(), "utf8"), ludarium("export", "runs/first.lud", "champion"));
});

test("a person steers a cell against the champion", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  ludarium(...SMALL, "--set", "bite=0", "-o", "runs/first.lud");
  await visit("runs/first.lud");
  await press("Champion");
  await press("Play against it");
  await see("Click or press an arrow key to start");
  await page.waitForFunction(() => document.title.startsWith("A game of agar"));
  const nextPlace = async () => {
    const { frame } = await (await page.waitForResponse(/\/act\?/)).json();
    assert.equal(frame.cells.length, 10);
    return frame.cells.find((cell) => cell.seat === 0).path.slice(-2);
  };
  await page.keyboard.down("ArrowUp");
  const [[x0, y0], [x1, y1]] = [await nextPlace(), await nextPlace()];
  assert.ok(x1 === x0 && y1 !== y0, `from ${[x0, y0]} to ${[x1, y1]}`);
  await see(/Tick \d\d/);
  await page.keyboard.up("ArrowUp");
  await page.keyboard.press(" ");
  await see("to go on");
});

test("an evolution's report plays its rounds from a file, with no server", async (t) => {
  const { page, folder, ludarium } = await openApp(t);
  ludarium(...SMALL, "-o", "first.lud");
  ludarium("report", "first.lud", "--html");
  await page.goto(pathToFileURL(join(folder, "first.html")).href);
  await shows(page, 1);
  const before = await picture(page);
  await shows(page, 2);
  assert.notEqual(await picture(page), before);
  await page.getByRole("img", { name: /A map of where/ }).waitFor();
});

test("a champion is entered in a tournament, under the path of its run", async (t) => {
  const { page, visit, press, follow, see, ludarium } = await openApp(t);
  ludarium(...SMALL, "-o", "runs/first.lud");
  await visit("runs/first.lud");
  await press("Champion");
  await follow("Enter it in a tournament");
  await see(/runs.first\.lud/);
  await page.reload();
  await press("+ greedy");
  await see("2 players");
  await press("Start");
  await see(/^100 games · 2 players/);
});
