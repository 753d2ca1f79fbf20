// Plays the first free place in the default dialect.
const covered = new Set();
let size = 0;
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    if (line === "PING") return console.log("PONG");
    if (size === 0) {
      size = Number(line);
      return;
    }
    if (line.endsWith("LES")) return process.exit();
    for (const cell of line.match(/\d+ \d+/g) ?? []) covered.add(cell);
    for (let y = 1; y <= size; y++) {
      for (let x = 1; x <= size; x++) {
        for (const other of [x < size && `${x + 1} ${y}`, y < size && `${x} ${y + 1}`]) {
          if (!other || covered.has(other) || covered.has(`${x} ${y}`)) continue;
          covered.add(other).add(`${x} ${y}`);
          return console.log(`${x} ${y} ${other}`);
        }
      }
    }
  });
