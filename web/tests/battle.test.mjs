import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openApp, paintedPixels, picture } from "./harness.mjs";

async function clickCell(page, x, y, [width, height]) {
  const box = await page.locator(".stage canvas").boundingBox();
  const scale = Math.min((box.width - 56) / width, (box.height - 56) / height);
  const along = (start, length, cell, cells) => start + length / 2 + (cell + 0.5 - cells / 2) * scale;
  await page.mouse.click(along(box.x, box.width, x, width), along(box.y, box.height, y, height));
}

test("a replay shows the truth or one side's knowledge, and why a unit did what it did", async (t) => {
  const { page, visit, press, follow, see, write, ludarium } = await openApp(t);
  write(
    "field.toml",
    `units = 1\nbases = false\nmap = """\n${`${".".repeat(30)}\n`.repeat(4)}.1${".".repeat(26)}2.\n"""`,
  );
  write(
    "a.army",
    'plan p\n  when round is 0: wait # <b>\n  attack nearest enemy\n  hold\nend\narmy "A"\n  group g: all, follows p\nend',
  );
  ludarium("play", "battle", "a.army", "rush", "--config", "field.toml", "--out", "runs/a.lud", "--seed", "1");
  await visit("runs/a.lud/games/1?step=3");
  await see("Day 1, 12:00");
  await picture(page);
  const all = await paintedPixels(page);
  await press("Blue knows");
  assert.ok((await paintedPixels(page)) < 0.7 * all);
  await clickCell(page, 1, 4, [30, 5]);
  await see("round is 0 is not so");
  await see("there is no nearest enemy now");
  assert.equal(await page.locator(".why .applied").last().innerText(), "4\nhold");
  await see(/dealt .* damage, and lost/);
  await follow("a");
  await see("Its rules");
  await see("never");
});

test("a painted map is fought on", async (t) => {
  const { page, follow, press, see } = await openApp(t);
  await follow("Paint a scenario");
  await page.getByLabel("Size of the map").fill("20");
  await page.getByLabel("Units on each side").fill("5");
  await page.waitForFunction(() => JSON.parse(sessionStorage.getItem("scenario")).map.length > 0);
  await press("Clear");
  const bare = await picture(page);
  await press("Broad");
  await clickCell(page, 10, 2, [20, 20]);
  assert.notEqual(await picture(page), bare);
  await press("Undo");
  assert.equal(await picture(page), bare);
  for (const y of [0, 4, 8]) await clickCell(page, 10, y, [20, 20]);
  await press("Fight on this map");
  await see("cannot be reached");
  await press("Undo");
  await press("Fight on this map");
  await see("a drawn map");
  await see("Strength");
});

test("the editor checks, draws, completes, saves and fights", async (t) => {
  const { page, folder, follow, press, see } = await openApp(t);
  const saved = () => readFileSync(join(folder, "runs/armies/mine.army"), "utf8");
  await follow("Write an army");
  await see("28 places");
  await page.getByText("K . . . A A A A . . . K").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nP P");
  await see("This row has 2 cells");
  await page.keyboard.type(" ..........");
  await see("30 places");

  await page.getByText("when we see enemies").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nwhen it is n");
  await page.getByRole("option", { name: "night" }).click();
  await page.keyboard.type(": hold");
  await page.reload();
  await see("when it is night: hold");
  await see("Saved in");
  assert.match(saved(), /\n {2}when it is night: hold/);

  await page.getByLabel("Against").selectOption("rush");
  await page.getByLabel("Battles").selectOption("20");
  await press("Fight");
  await see("Watch a victory");
  await see(/won against rush \(\d+% to/);
  await page.locator(".fired").first().waitFor();

  writeFileSync(join(folder, "runs/armies/mine.army"), "# changed elsewhere");
  await page.getByText("use standard").click();
  await page.keyboard.press("End");
  await page.keyboard.type(" # and here");
  await see("has been changed elsewhere");
  assert.equal(saved(), "# changed elsewhere");
  await page.reload();
  await see("# and here");
});

test("the editor indents blocks, and fights all the shipped armies at once", async (t) => {
  const { page, folder, follow, press, see } = await openApp(t);
  await follow("Write an army");
  await page.getByText("use standard").click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nplan rest\nhold\nend\n# done");
  await page.getByLabel("Against").selectOption("All shipped");
  await page.getByLabel("Battles").selectOption("20");
  await press("Fight");
  await see("The margin shows");
  assert.match(readFileSync(join(folder, "runs/armies/mine.army"), "utf8"), /\nplan rest\n {2}hold\nend\n# done/);
  assert.equal(await page.locator(".row-chart a").count(), 6);
});

test("the tour of an army's evolution begins each battle shortly before the armies meet", async (t) => {
  const { page, visit, ludarium } = await openApp(t);
  const small = ["--set", "units=8", "--set", "rounds=1", "--set", "exam_rounds=1"];
  ludarium("evolve", "battle", "legion", "--generations", "1", "--seed", "1", ...small, "-o", "runs/e.lud");
  const [answer] = await Promise.all([page.waitForResponse(/games\/1/), visit("runs/e.lud")]);
  const { rounds } = (await answer.json()).frame;
  const first = Number(await page.getByLabel("Step", { exact: true }).inputValue());
  const blows = (from) => rounds.slice(from, from + 150).flatMap(({ attacks }) => attacks).length;
  assert.ok(blows(first) > 2 * blows(0), `from round ${first}`);
});
