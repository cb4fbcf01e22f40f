// Working weeks that the tests of the burnout rules share.
import { dates, Life } from "./burnout";

/** Seven days of 5 h: 21:00–23:30 on the first two and 14:00–16:30 on the rest, after 09:00–11:30 on all. */
export function hardWeek() {
  const life = new Life();
  for (const [index, { date }] of dates("2026-03-02", 7).entries()) {
    life.work(`${date}T09:00`, 150);
    life.work(`${date}T${index < 2 ? "21:00" : "14:00"}`, 150);
  }
  return life;
}

/** Ten days of 10 h into the night: every term is 1. */
export function worstWeek() {
  const life = new Life();
  for (const { date } of dates("2026-03-02", 10)) life.work(`${date}T13:30`, 600);
  return life;
}

export const rested = () => new Life().at("2026-03-02T12:00");
