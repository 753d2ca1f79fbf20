// Weather and night, laid over the ground and under the units.
import type { Sky } from "../api/types";
import type { Canvas } from "../worlds/world";

const VEILS = { clear: "", rain: "#5b7fa81f", storm: "#2d3b5540", mist: "#dfe4ea80" };
const DROPS = { clear: 0, rain: 160, storm: 420, mist: 0 };

export function drawSky({ context, scale }: Canvas, sky: Sky, width: number, height: number, round: number): void {
  const isDark = document.documentElement.dataset.theme === "dark";
  const veil = isDark && sky.weather === "mist" ? "#aab4c23d" : VEILS[sky.weather];
  for (const colour of [veil, sky.is_night ? (isDark ? "#06104a4d" : "#2038a838") : ""].filter(Boolean)) {
    context.fillStyle = colour;
    context.fillRect(0, 0, width, height);
  }
  const [length, slant] = [Math.max(width, height) / 55, sky.weather === "storm" ? 0.9 : 0.3];
  context.beginPath();
  for (let drop = 0; drop < DROPS[sky.weather]; drop++) {
    const x = ((drop * 0.754_877 + round * 0.137) % 1) * (width - length);
    const y = ((drop * 0.569_84 + round * 0.071) % 1) * (height - length);
    context.moveTo(x + length * slant, y);
    context.lineTo(x, y + length);
  }
  context.lineWidth = 1 / scale;
  context.strokeStyle = isDark ? "#a9c8f066" : "#31599180";
  context.stroke();
}
