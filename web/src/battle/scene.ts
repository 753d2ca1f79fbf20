import type { BattleFrame, BattleSide } from "../api/types";
import { sentence } from "../format";
import type { Canvas, Emphasis, Point, Scene } from "../worlds/world";
import { damageByPlace, lastSeen, numbersOf, type Soldier, soldierAt, soldiersAt } from "./chronicle";
import { Ground } from "./ground";
import { addSign } from "./signs";
import { drawSky } from "./weather";

/** The ways to look at a battle. The sides' own are their seats. */
export const TRUTH = "truth";
export const DAMAGE = "damage";
/** The rounds for which the fallen are marked. */
const MOURNING = 8;
const TRAIL = 30;
const APPROACH = 30;
const ROUNDS_A_DAY = 12;

export class BattleScene implements Scene {
  readonly width: number;
  readonly height: number;
  private readonly frame: BattleFrame;
  private readonly ground: Ground;

  constructor(frame: BattleFrame) {
    this.frame = frame;
    this.ground = new Ground(frame.map);
    this.width = this.ground.width;
    this.height = this.ground.height;
  }

  draw(canvas: Canvas, round: number, _aim?: Point, { subject, lens, isRushing }: Emphasis = {}): void {
    const { sky, sides } = this.frame.rounds[round] ?? {};
    const watcher = ["0", "1"].includes(lens ?? "") ? Number(lens) : undefined;
    const everyone = soldiersAt(this.frame, round);
    const isKnown = (it?: Soldier): boolean => watcher === undefined || it?.side === watcher || it?.isSeen === true;
    this.ground.draw(canvas);
    this.drawFruit(canvas, round);
    if (lens === DAMAGE) this.drawDamage(canvas, round);
    else if (sky && !isRushing) drawSky(canvas, sky, this.width, this.height, round);
    if (watcher !== undefined && sides?.[watcher]) {
      this.drawFog(canvas, sides[watcher].view);
      const lost = everyone.filter((it) => !isKnown(it)).flatMap(({ id }) => lastSeen(this.frame, id, round) ?? []);
      this.drawSigns(canvas, lost, true);
    }
    const shown = everyone.filter(isKnown);
    const living = shown.filter(({ health }) => health > 0);
    this.drawFallen(
      canvas,
      shown.filter(({ health, since }) => health === 0 && round - since < MOURNING),
    );
    this.drawAttacks(canvas, round, new Map(shown.map((it) => [it.id, it])));
    this.drawSigns(canvas, living, false);
    this.drawHealth(canvas, living);
    for (const base of living.filter(({ kind, side }) => kind === "base" && (watcher ?? side) === side))
      this.drawRadio(canvas, base, sides?.[base.side]);
    const chosen = living.find(({ id }) => id === subject?.id);
    if (chosen) this.drawChosen(canvas, chosen, round);
  }

  /** The nearest unit, if there is one near. */
  pick(point: Point, round: number): number | undefined {
    const gap = (unit: Soldier): number => Math.hypot(placeOf(unit).x + 0.5 - point.x, placeOf(unit).y + 0.5 - point.y);
    const near = soldiersAt(this.frame, round).filter((unit) => unit.health > 0 && gap(unit) < 3);
    return near.sort((a, b) => gap(a) - gap(b))[0]?.id;
  }

  caption(round: number): string {
    const sky = this.frame.rounds[round]?.sky;
    const time = `Day ${1 + Math.floor(round / ROUNDS_A_DAY)}, ${String((6 + 2 * round) % 24).padStart(2, "0")}:00`;
    return [time, sky?.is_night ? "Night" : "Daylight", sentence(sky?.weather ?? "")].join(" · ");
  }

  /** By the damage that is dealt, with a little of the approach. */
  liveliest(length: number): number {
    const dealt = this.frame.rounds.map(({ attacks }) => attacks.reduce((sum, [, , , damage]) => sum + damage, 0));
    const sums = dealt.map((_, first) => dealt.slice(first + APPROACH, first + length).reduce((a, b) => a + b, 0));
    const most = sums.reduce((a, b) => Math.max(a, b), 0);
    return most === 0 ? 0 : sums.lastIndexOf(most);
  }

  scores(round: number): number[] {
    return this.frame.rounds[round]?.sides.map(({ value }) => value) ?? [];
  }

  private drawFruit({ context, scale }: Canvas, round: number): void {
    if (scale < 9) return;
    const trees = new Map(this.frame.fruit.filter(([from]) => from <= round).map((it) => [`${it[1]} ${it[2]}`, it]));
    context.beginPath();
    for (const [, x, y, fruit] of trees.values()) {
      for (let it = 0; it < fruit; it++)
        context.roundRect(x + 0.2 + 0.2 * it, y + (it === 1 ? 0.22 : 0.5), 0.2, 0.2, 0.1);
    }
    context.fillStyle = "#ffd84d";
    context.fill();
  }

  private drawFog({ context }: Canvas, stretches: number[]): void {
    context.beginPath();
    let start = 0;
    stretches.forEach((length, index) => {
      for (let at = start; index % 2 === 0 && at < start + length; at += this.width - (at % this.width))
        context.rect(
          at % this.width,
          Math.floor(at / this.width),
          Math.min(start + length - at, this.width - (at % this.width)),
          1,
        );
      start += length;
    });
    context.fillStyle = "#0b0e1680";
    context.fill();
  }

  /** Each square has the colour of the side that dealt more there, and is as strong as the difference. */
  private drawDamage({ context, palette }: Canvas, round: number): void {
    const side = Math.ceil(Math.max(this.width, this.height) / 22);
    const leads = damageByPlace(this.frame, round, side).map(({ x, y, dealt: [a = 0, b = 0] }) => ({
      x,
      y,
      by: a - b,
    }));
    const greatest = Math.max(1, ...leads.map(({ by }) => Math.abs(by)));
    for (const { x, y, by } of leads) {
      context.globalAlpha = 0.12 + 0.68 * Math.sqrt(Math.abs(by) / greatest);
      context.fillStyle = palette.seat(by > 0 ? 0 : 1);
      context.fillRect(x, y, Math.min(side, this.width - x), Math.min(side, this.height - y));
    }
    context.globalAlpha = 1;
  }

  private drawFallen({ context, palette }: Canvas, fallen: Soldier[]): void {
    const crosses = new Path2D();
    for (const unit of fallen) addSign(crosses, "fallen", unit);
    context.fillStyle = palette.muted;
    context.fill(crosses);
  }

  private drawAttacks({ context, palette, scale }: Canvas, round: number, shown: Map<number, Soldier>): void {
    for (const [attacker, x, y, damage] of this.frame.rounds[round]?.attacks ?? []) {
      const from = shown.get(attacker);
      if (!from) continue;
      context.strokeStyle = palette.seat(from.side);
      context.globalAlpha = damage > 0 ? 0.85 : 0.3;
      context.lineWidth = Math.max(0.07, 1 / scale) * (Math.hypot(x - from.x, y - from.y) < 1.5 ? 2.5 : 1);
      context.stroke(new Path2D(`M${from.x + 0.5} ${from.y + 0.5}L${x + 0.5} ${y + 0.5}`));
    }
    context.globalAlpha = 1;
  }

  /** Hidden units are pale, and those that are only remembered are outlines. */
  private drawSigns({ context, palette, scale }: Canvas, units: Soldier[], areRemembered: boolean): void {
    for (const [side, isHidden] of [0, 1].flatMap((it) => [[it, false] as const, [it, true] as const])) {
      const [signs, steps] = [new Path2D(), new Path2D()];
      for (const unit of units.filter((it) => it.side === side && it.isHidden === isHidden && it.health > 0)) {
        addSign(signs, unit.kind, placeOf(unit));
        if (!unit.step || areRemembered || scale < 14) continue;
        steps.moveTo(unit.x + 0.5, unit.y + 0.5);
        steps.lineTo(unit.x + 0.5 + unit.step.x, unit.y + 0.5 + unit.step.y);
      }
      context.fillStyle = context.strokeStyle = palette.seat(side);
      context.lineWidth = areRemembered ? 0.12 : 0.06;
      context.stroke(areRemembered ? signs : steps);
      if (areRemembered) continue;
      context.strokeStyle = palette.ground;
      context.lineWidth = 0.16;
      if (scale > 5) context.stroke(signs);
      context.globalAlpha = isHidden ? 0.45 : 1;
      context.fill(signs);
      context.globalAlpha = 1;
    }
  }

  private drawHealth({ context, palette, scale }: Canvas, living: Soldier[]): void {
    const [whole, left] = [new Path2D(), new Path2D()];
    for (const unit of scale > 5 ? living : []) {
      const [share, { x, y }] = [unit.health / numbersOf(this.frame, unit.kind).health, placeOf(unit)];
      if (share === 1) continue;
      whole.rect(x + 0.08, y + 0.88, 0.84, 0.16);
      left.rect(x + 0.08, y + 0.88, 0.84 * share, 0.16);
    }
    context.fillStyle = palette.seat(3);
    context.fill(whole);
    context.fillStyle = palette.food;
    context.fill(left);
  }

  /** A jammed base is fenced in red, and a message rings the place that it names. */
  private drawRadio({ context, palette }: Canvas, base: Soldier, side?: BattleSide): void {
    context.lineWidth = 0.22;
    context.strokeStyle = palette.seat(3);
    context.setLineDash([0.5, 0.4]);
    if (side?.jammed_for) context.strokeRect(base.x - 2, base.y - 2, 5, 5);
    context.setLineDash([]);
    context.lineWidth = 0.1;
    context.strokeStyle = palette.seat(base.side);
    context.beginPath();
    for (const [, place] of side?.messages ?? []) {
      const [x, y] = place ?? [base.x, base.y];
      for (const radius of [1.3, 1.8])
        context.roundRect(x + 0.5 - radius, y + 0.5 - radius, 2 * radius, 2 * radius, radius);
    }
    context.stroke();
  }

  private drawChosen({ context, palette, scale }: Canvas, unit: Soldier, round: number): void {
    const [{ x, y }, { range }] = [placeOf(unit), numbersOf(this.frame, unit.kind)];
    context.strokeStyle = palette.ink;
    context.lineWidth = 2 / scale;
    context.beginPath();
    context.arc(x + 0.5, y + 0.5, 0.62 + 2 / scale, 0, 2 * Math.PI);
    context.stroke();
    context.lineWidth = 1 / scale;
    context.setLineDash([3 / scale, 3 / scale]);
    context.beginPath();
    context.rect(unit.x - range, unit.y - range, 2 * range + 1, 2 * range + 1);
    context.moveTo(x + 0.5, y + 0.5);
    for (let back = 0; back < TRAIL; back++) {
      const before = soldierAt(this.frame, unit.id, round - back);
      if (before) context.lineTo(before.x + 0.5, before.y + 0.5);
    }
    context.stroke();
    context.setLineDash([]);
  }
}

/** A unit leans into its step, but stays mostly in the cell that it holds. */
function placeOf({ x, y, step }: Soldier): Point {
  const lean = Math.min(0.4, 0.7 * (step?.done ?? 0));
  return { x: x + lean * (step?.x ?? 0), y: y + lean * (step?.y ?? 0) };
}
