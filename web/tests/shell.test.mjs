// What all worlds share: the heading's menus, the keys, and what is shown after an error.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openApp, picture, WITH_FOUR } from "./harness.mjs";

test("a finished job of any kind shows its settings, exports, and keeps going", async (t) => {
  const { page, visit, press, see, ludarium } = await openApp(t);
  const jobs = [
    ["tournament cram first random", "Rounds in all", "6 games", "Games, CSV"],
    ["play agar random greedy --games 1 --set ticks=20", "Games in all", "3 games", "Games, CSV"],
    ["simulate life --steps 1", "Turns in all", "3 turns", "Figures, CSV"],
    [
      "evolve agar --generations 1 --set rounds=1 --set ticks=20",
      "Generations in all",
      "3 generations",
      "Figures, CSV",
    ],
  ];
  for (const [number, [job, total, length, table]] of jobs.entries()) {
    ludarium(...job.split(" "), "--seed", "4242", "-o", `runs/${number}.lud`);
    await visit(`runs/${number}.lud`);
    await see(`${number}.lud`);
    await press("Settings");
    await see("4242");
    await page.keyboard.press("Escape");
    await press("Export");
    const [download] = await Promise.all([page.waitForEvent("download"), press(table)]);
    assert.match(download.suggestedFilename(), new RegExp(`^${number}-\\w+\\.csv$`));
    await press("Keep going");
    await page.getByLabel(total).fill("3");
    await press("Resume");
    await see(new RegExp(`^${length} ·`));
  }
});

test("the keys that are listed are those of the page, and brackets go through a filtered list of games", async (t) => {
  const { page, visit, see, ludarium } = await openApp(t);
  ludarium("tournament", "cram", "first", "random", "mirror", "-o", "runs/cup.lud");
  await visit("runs/cup.lud/games?player=2");
  const games = page.locator(".whole-row");
  await games.first().waitFor();
  const titles = await games.allTextContents();
  const listed = async () => {
    await page.keyboard.press("?");
    await see("These keys");
    const all = await page.locator(".sheet dt").allTextContents();
    await page.keyboard.press("Escape");
    return all;
  };
  assert.deepEqual(await listed(), ["These keys"]);
  await games.first().click();
  await see("Analysis");
  assert.ok((await listed()).includes("Play or pause"));
  for (const title of titles.slice(1)) {
    await page.keyboard.press("]");
    await page.getByRole("heading", { name: title }).waitFor();
    await see("Analysis");
  }
  assert.ok(await page.getByRole("button", { name: "Next" }).isDisabled());
});

test("a wrong address, a bad file, a refused setting and a lost server each say so", async (t) => {
  const { page, visit, press, follow, see, write, ludarium } = await openApp(t);
  write("runs/junk.lud", "junk");
  ludarium("play", "cram", "first", "first", "-o", "runs/one.lud");
  for (const [address, message] of Object.entries({
    "evolve/cram": "There is no such page",
    "runs/junk.lud": "is not a Ludarium run file",
    "runs/one.lud/nothing": "There is no such page",
    "runs/one.lud/games/x": "There is no such game",
    "runs/one.lud/games/99": "no game 99",
    "constructor/cram": "There is no such page",
    "sessions/7": "no longer open",
  })) {
    await visit(address);
    await see(message);
  }
  await follow("Back to the start");
  await see("Unreadable");
  await follow("Life");
  await page.getByLabel("Width").fill("1");
  await press("Start");
  await see("must be a whole number from 8");

  await visit("runs/one.lud");
  await press("Export");
  await page.route(/\/api\//, (route) => route.abort());
  await press("Games, CSV");
  await page.locator(".sheet").getByText("Ludarium does not answer").waitFor();
});

test("thirty long names make no page wider than a laptop's screen", async (t) => {
  const { page, visit, ludarium } = await openApp(t);
  const names = Array.from({ length: 30 }, (_, number) => `Małgorzata Brzęczyszczykiewicz i Żaneta Źdźbło ${number}`);
  ludarium("tournament", "cram", ...names.map((name) => `${name}=random`), "--set", "size=5", "-o", "runs/cup.lud");
  const marks = {
    "": ".standings",
    cross: ".cross",
    games: ".games",
    entries: ".entries",
    "players/0": ".games",
    "games/1": ".seats",
  };
  for (const [view, mark] of Object.entries(marks)) {
    await visit(`runs/cup.lud/${view}`);
    await page.locator(mark).waitFor();
    const isWide = (all) => all.some((it) => it.scrollWidth > it.clientWidth);
    assert.equal(await page.locator("html, .card, .scroll, aside").evaluateAll(isWide), false, view);
  }
});

test("a game with no drawing module is set up, rated and replayed as text", async (t) => {
  const { page, press, follow, see } = await openApp(t, WITH_FOUR);
  await page.locator(".world", { hasText: "four in a row" }).getByText("Watch a game").click();
  await see(/^Move [1-9]/);
  await follow("Four");
  await press("+ random");
  await press("+ careful");
  await press("Start");
  await see("Finished");
  await see("Wins and losses");
  await follow("careful");
  await follow("Game 1");
  await see(/^Move \d/);
  await page.keyboard.press("Home");
  await see("Move 0 of");
  const empty = await picture(page);
  await page.keyboard.press("ArrowRight");
  await see("Move 1 of");
  assert.notEqual(await picture(page), empty);
});
