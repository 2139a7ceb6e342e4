import type { LabCalls } from './lab';
import type { ReviewCalls } from './review';

/** A table of calls, each declared as a function from its parameters to its result. */
export type ParamsOf<Call> = Call extends (params: infer P) => unknown ? P : never;
export type ResultOf<Call> = Call extends (params: never) => infer R ? R : never;

export type Handlers<Calls> = {
  [Name in keyof Calls]: (params: ParamsOf<Calls[Name]>) => ResultOf<Calls[Name]> | Promise<ResultOf<Calls[Name]>>;
};
export type Caller<Calls> = <Name extends keyof Calls & string>(
  name: Name,
  params: ParamsOf<Calls[Name]>,
) => Promise<ResultOf<Calls[Name]>>;

export type ServerCalls = ReviewCalls & LabCalls;

export function methodOf(call: string): string {
  return `outcomeLens/${call}`;
}
