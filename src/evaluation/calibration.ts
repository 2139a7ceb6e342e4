import { groupBy, rounded, total } from '../base/lists';
import { calibrated, type Calibration, logOdds, UNCALIBRATED } from '../text/calibration';
import type { Scored } from './ranking';

const BINS = 10;
const NEWTON_STEPS = 50;
/** Pulls the line towards no change, which keeps it finite on a dev set with no mistakes. */
const PRIOR = 1;

/** Expected calibration error over ten equal bins, from 0 to 1. */
export function calibrationError(cases: readonly Scored[]): number | null {
  const bins = groupBy(cases, ({ score }) => Math.min(BINS - 1, Math.floor(score * BINS)));
  const gaps = [...bins.values()].map((bin) => Math.abs(total(bin.map(({ score, holds }) => score - Number(holds)))));
  return cases.length > 0 ? rounded(total(gaps) / cases.length, 4) : null;
}

/** Logistic regression on the scores' log odds, by damped Newton steps. */
export function fitCalibration(cases: readonly Scored[]): Calibration {
  let { slope, shift } = UNCALIBRATED;
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let dSlope = PRIOR * (slope - 1);
    let dShift = PRIOR * shift;
    let xx = PRIOR;
    let x1 = 0;
    let ones = PRIOR;
    for (const { score, holds } of cases) {
      const x = logOdds(score);
      const p = calibrated(score, { slope, shift });
      const error = p - Number(holds);
      const curvature = p * (1 - p);
      dSlope += error * x;
      dShift += error;
      xx += curvature * x * x;
      x1 += curvature * x;
      ones += curvature;
    }
    const determinant = xx * ones - x1 * x1;
    const move = [(ones * dSlope - x1 * dShift) / determinant, (xx * dShift - x1 * dSlope) / determinant];
    const damping = Math.min(1, 0.25 / Math.hypot(...move));
    slope = slope - damping * move[0];
    shift = shift - damping * move[1];
  }
  return { slope: rounded(slope, 4), shift: rounded(shift, 4) };
}
