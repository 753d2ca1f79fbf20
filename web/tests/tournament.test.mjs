import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EXAMPLES, openApp } from "./harness.mjs";

const CRASHER = "import sys\ninput()\nprint('PONG', flush=True)\ninput()\ninput()\nsys.exit('<b>gave up</b>')\n";

test("a teacher sets up a tournament, watches it, and follows a fault to its replay", async (t) => {
  const { page, folder, write, press, follow, see } = await openApp(t);
  write("class/crasher/bot.py", CRASHER);
  write("class/empty/notes.pdf", "");
  await see("No runs yet");
  await follow("Set up a tournament");
  await page.getByLabel("Choose a folder…").setInputFiles(join(folder, "class"));
  await see("It cannot play: it holds no program");
  await page.getByLabel("Player to add").fill("nowhere");
  await press("Add");
  await see("is not a file, a folder or a built-in");
  await page.getByLabel("Player to add").fill(join(EXAMPLES, "tidy"));
  await press("Add");
  await press("Check tidy");
  await see("Sound");
  await press("Check crasher");
  await see("It exited with code 1 when its move was due");
  await press("+ mirror");
  await press("Remove mirror");
  await press("+ random");
  await page.getByLabel("Name of player 4").fill("<img src=x>");
  await press("5");
  await page.getByLabel("Seconds a move").fill("20");
  await page.reload();
  await press("Start");

  await see("Finished");
  await see("12 games · 3 players · 5x5, 9x9");
  await see("Not playing: empty");
  assert.deepEqual((await page.locator(".standings tbody tr").last().innerText()).split(/\s+/).slice(0, 5), [
    "3",
    "crasher",
    "0",
    "8",
    "8",
  ]);
  assert.deepEqual([await page.locator(".whisker").count(), await page.locator("img").count()], [3, 0]);
  await follow("Cross-table");
  await page.getByTitle("crasher against <img src=x>").getByText("0–4").click();
  await page.locator(".games").waitFor();
  assert.equal(await page.locator(".games tbody tr").count(), 4);
  await page.locator(".whole-row").first().click();
  await see("<b>gave up</b>");
  await follow("crasher");
  await see("By cause of loss");
  assert.match(await page.locator(".card", { hasText: "By cause of loss" }).innerText(), /Crash\s+8/);

  await follow("Entries");
  await press("Replace empty");
  await page.getByLabel("Player to replace").fill("first");
  await press("Replace");
  await see("24 games · 4 players");
  await page.getByLabel("Player to add").fill("mirror");
  await press("Add");
  await see(/^40 games · 5 players/);
  await page.getByText("Export").click();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Games, CSV")]);
  assert.equal(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n").length,
    41,
  );
});

test("a running job fills in, stops and resumes", async (t) => {
  const { page, press, follow, see } = await openApp(t);
  await follow("Set up a tournament");
  await page.getByLabel("Player to add").fill(join(EXAMPLES, "tidy"));
  await press("Add");
  await press("+ first");
  await page.getByLabel("Rounds").fill("50000");
  await press("Start");
  await see("would take");
  const passes = (games) => page.waitForFunction((least) => document.querySelector("progress").value > least, games);
  await passes(1);
  await press("Stop");
  await see("Stopped");
  const games = await page.locator("progress").evaluate((bar) => bar.value);
  await press("Resume");
  await passes(games);
  await follow("Ludarium");
  await see("Running");
});

test("a comparison shows its verdict, and a launcher mends an entry", async (t) => {
  const { page, write, press, follow, see, ludarium } = await openApp(t);
  ludarium("compare", "cram", "first", "first");
  await follow("cram-compare-1.lud");
  await see("Undecided: the same 2 games kept repeating");
  write("bot.snake", readFileSync(join(EXAMPLES, "tidy/tidy.py")));
  await follow("Ludarium");
  await follow("Set up a tournament");
  await page.getByLabel("Player to add").fill("bot.snake");
  await press("Add");
  await see("no launcher is set for .snake");
  await page.getByText("Launchers for other kinds of file").click();
  await page.getByLabel("Extension").fill("snake");
  await page.getByLabel("Command").fill("python3 {}");
  await press("Save");
  await see("python3 ./bot.snake");
  assert.match(ludarium("check", "cram", "bot.snake", "--set", "move_time=20"), /is sound/);
});

test("a student's report works from a file, with no server", async (t) => {
  const { page, folder, write, follow, see, ludarium } = await openApp(t);
  write("crasher.py", CRASHER);
  ludarium("tournament", "cram", "crasher.py", "</script>=first", "random", "--set", "move_time=20", "-o", "run.lud");
  ludarium("report", "run.lud", "--html", "--player", "crasher");
  await page.goto(pathToFileURL(join(folder, "run-crasher.html")).href);
  await see("By opponent");
  await follow("Games");
  await page.getByLabel("Against").selectOption({ label: "</script>" });
  await page.waitForFunction(() => document.querySelectorAll(".games tbody tr").length === 2);
  await follow("Game 1");
  await see("<b>gave up</b>");
  assert.equal(await page.getByText("Export").count(), 0);
});
