import { add } from './arithmetic';
import { backpropagate } from './gradients';
import { zerosLike } from './shapes';
import { type Backward, input, operation, type Tensor } from './tensor';

export interface Loop {
  /** The state before the first step. */
  initial: Tensor[];
  /** Tensors [time, …] that are read one slice a step. */
  steps: Tensor[];
  /** Tensors that every step reads whole. The body must use no others. */
  shared: Tensor[];
  reverse: boolean;
}

type Body<Result> = (state: Tensor[], step: Tensor[], shared: Tensor[]) => Result;

/** ONNX's Scan. Returns the last state, then each emitted tensor stacked over time. */
function loop(
  { initial, steps, shared, reverse }: Loop,
  body: Body<{ next: Tensor[]; emitted: Tensor[] }>,
  backward?: Backward,
): Tensor[] {
  const state = initial.map(({ shape }) => input('state', shape));
  const step = steps.map(({ shape }) => input('step', shape.slice(1)));
  const standIns = shared.map(({ shape }) => input('shared', shape));
  const { next, emitted } = body(state, step, standIns);
  const time = steps[0].shape[0];
  return operation(
    'Scan',
    [...initial, ...steps],
    [...next, ...emitted.map(({ shape }) => ({ shape: [time, ...shape] }))],
    {
      attributes: {
        body: {
          inputs: [...state, ...step],
          outputs: [...next, ...emitted],
          captured: new Map(standIns.map((standIn, index) => [standIn, shared[index]])),
        },
        num_scan_inputs: steps.length,
        scan_input_directions: steps.map(() => Number(reverse)),
        scan_output_directions: emitted.map(() => Number(reverse)),
      },
      dependencies: [...initial, ...steps, ...shared],
      backward,
    },
  );
}

/**
 * Runs a recurrence and returns each part of its state after every step, as [time, …].
 * Its gradient is a second loop the other way, which works each step out again from the state before it.
 */
export function scan(forward: Loop, body: Body<Tensor[]>): Tensor[] {
  const { initial, steps, shared, reverse } = forward;
  const parts = initial.length;

  const backward: Backward = (gradients, outputs) => {
    const dAfter = outputs.slice(parts, 2 * parts).map((after, part) => gradients[parts + part] ?? zerosLike(after));
    const before = outputs.slice(2 * parts);
    const zeros = [...initial, ...shared].map((tensor) => zerosLike(tensor));
    const results = loop(
      { initial: zeros, steps: [...dAfter, ...before, ...steps], shared, reverse: !reverse },
      (carried, slices, standIns) => {
        const state = slices.slice(parts, 2 * parts);
        const step = slices.slice(2 * parts);
        const seeds = state.map((_, part) => add(carried[part], slices[part]));
        const found = backpropagate(body(state, step, standIns), seeds, [...state, ...standIns, ...step]);
        const next = carried.map((soFar, index) => (index < parts ? found[index] : add(soFar, found[index])));
        return { next, emitted: found.slice(carried.length) };
      },
    );
    return [...results.slice(0, parts), ...results.slice(zeros.length), ...results.slice(parts, zeros.length)];
  };

  const outputs = loop(
    forward,
    (state, step, standIns) => {
      const next = body(state, step, standIns);
      return { next, emitted: [...next, ...state] };
    },
    backward,
  );
  return outputs.slice(parts, 2 * parts);
}
