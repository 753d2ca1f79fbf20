import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES, openApp, paintedPixels } from "./harness.mjs";

/** Clicks a cell of a 5 x 5 board, leaning to the right. */
async function clickCell(page, x, y) {
  const box = await page.locator(".stage canvas").boundingBox();
  const cell = (Math.min(box.width, box.height) - 56) / 5;
  await page.mouse.click(box.x + box.width / 2 + (x - 1.7) * cell, box.y + box.height / 2 + (y - 2) * cell);
}

test("one click from home, a game is moving", async (t) => {
  const { press, see } = await openApp(t);
  await press("Watch a game");
  await see(/^Move [3-9]/);
});

test("a replay at size 255 steps, scrubs, zooms and keeps its place in the address", async (t) => {
  const { page, visit, see, ludarium, press } = await openApp(t);
  ludarium("play", "cram", "first", "first", "--set", "size=255", "-o", "runs/big.lud");
  await visit("runs/big.lud/games/1?step=0");
  await see("Move 0 of 32,512");
  assert.equal(await paintedPixels(page), 0);
  await page.keyboard.press("ArrowRight");
  await see("first played 1 1 2 1");
  await page.keyboard.press("End");
  await see("Move 32,512");
  const full = await paintedPixels(page);
  await page.getByLabel("Step", { exact: true }).fill("16256");
  await page.waitForURL(/step=16256/);
  await page.reload();
  await see("Move 16,256");
  assert.ok(Math.abs((await paintedPixels(page)) / full - 0.5) < 0.02);
  await press("Zoom in");
  await page.locator(".stage canvas").click();
  await see(/Column 128, row 128: (covered by move|free)/);
  await press("Dark theme");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});

test("two people play to the end, and undo", async (t) => {
  const { page, press, follow, see } = await openApp(t);
  await follow("Play yourself");
  await press("Another person");
  await press("5");
  await press("Play");
  await see("Player 1 to move");
  const cells = [0, 1, 2, 3, 4]
    .flatMap((y) => [0, 2].map((x) => [x, y]))
    .concat([
      [4, 0],
      [4, 3],
    ]);
  for (const [index, [x, y]] of cells.entries()) {
    await see(`Player ${1 + (index % 2)} to move`);
    await clickCell(page, x, y);
  }
  await see("Player 2 wins");
  await press("Undo");
  await see("Player 2 to move");
});

test("a person plays a program by keyboard, and undo takes back both moves", async (t) => {
  const { page, press, follow, see } = await openApp(t);
  await follow("Play yourself");
  await press("A program");
  await page.getByLabel("Player to use").fill(join(EXAMPLES, "tidy"));
  await press("Use");
  await press("Second");
  await press("Play");
  await see("Your move");
  const answered = async (verb, key) => {
    const [response] = await Promise.all([page.waitForResponse(new RegExp(verb)), page.keyboard.press(key)]);
    return response.json();
  };
  const before = await page.evaluate(() => fetch(`/api/sessions/1${location.search}`).then((answer) => answer.json()));
  // Two corners, of which the program's one domino covers at most one.
  const keys = before.frame.moves[0] < 4 ? ["ArrowRight", "ArrowDown"] : ["ArrowLeft", "ArrowUp"];
  for (const key of Array(4).fill(keys).flat()) await page.keyboard.press(key);
  assert.equal((await answered("act", "Enter")).steps, 3);
  await see("Your move");
  assert.deepEqual(await answered("undo", "u"), before);
});
