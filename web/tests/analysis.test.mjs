import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openApp, picture } from "./harness.mjs";

test("a replay shows the values, a hint and the move that threw the game away", async (t) => {
  const { page, visit, see, press, ludarium } = await openApp(t);
  // The second player has a won game at size 5, and `first` gives it away at once.
  ludarium("play", "cram", "master", "first", "--set", "size=5", "--seed", "1", "-o", "runs/one.lud");
  await visit("runs/one.lud/games/1?step=0");
  await see("first is winning");
  await see("is the value of the only region");
  await page.keyboard.press("h");
  await see("No move wins from here");
  await see(/first threw the game away with move \d/);
  await press("Show it");
  await see("master is winning");
  await see(/^\d \d \d \d wins\.$/);
  const coloured = await picture(page);
  await press("Values");
  await page.getByText("master is winning").waitFor({ state: "detached" });
  await page.waitForFunction((before) => document.querySelector(".stage canvas").toDataURL() !== before, coloured);
});

test("a person who follows the hints beats master at size 5", async (t) => {
  const { page, follow, press, see } = await openApp(t);
  await follow("Play yourself");
  await press("master");
  await press("Second");
  await press("5");
  await press("Play");
  await see("Your move");
  assert.equal(await page.getByText("winning").count(), 0);
  while ((await page.locator(".toolbar output").textContent()) !== "You win") {
    await press("Hint");
    const [x, y, otherX, otherY] = (await page.locator(".analysis p code").first().textContent())
      .split(" ")
      .map(Number);
    const box = await page.locator(".stage canvas").boundingBox();
    const cell = (Math.min(box.width, box.height) - 56) / 5;
    const [across, down] = [0.7 * x + 0.3 * otherX - 3, 0.7 * y + 0.3 * otherY - 3];
    const answered = page.waitForResponse(/\/act\?/);
    await page.mouse.click(box.x + box.width / 2 + across * cell, box.y + box.height / 2 + down * cell);
    await answered;
    await page.getByRole("button", { name: "Hint", pressed: false }).waitFor();
    await see(/^(Your move|You win)$/);
  }
  await see("No move is known to have let a win slip");
});

test("a player's page counts its slips, and so does its report", async (t) => {
  const { page, visit, see, ludarium, folder } = await openApp(t);
  ludarium("tournament", "cram", "expert", "random", "--set", "size=5", "--rounds", "450", "-o", "runs/cup.lud");
  await visit("runs/cup.lud/players/0");
  await see("None in 900 games.");
  await visit("runs/cup.lud/players/1");
  const count = await page.getByText(/ of 900 games\.$/).textContent();
  assert.ok(Number.parseInt(count.replace(",", ""), 10) > 400, count);
  ludarium("report", "runs/cup.lud", "--player", "random", "--html", "random.html");
  await page.goto(`${pathToFileURL(join(folder, "random.html"))}#/players/1`);
  await see(count);
  await page
    .getByRole("link", { name: /^Game \d+, move/ })
    .first()
    .click();
  await see("random threw the game away");
});
