import {
  EMBED_PHRASES,
  LOAD_MODELS,
  MARK_TEXT,
  type MarkRequest,
  type ModelChoice,
  type ModelInfo,
} from '../protocol/engine';
import type { Marks } from '../text/record';
import { Child } from './child';

/** A running engine process with its models loaded. */
export class Engine {
  private constructor(
    private readonly child: Child,
    readonly info: ModelInfo,
  ) {}

  static async start(choice: ModelChoice = {}): Promise<Engine> {
    const child = new Child('engine');
    try {
      return new Engine(child, await child.request(LOAD_MODELS, choice));
    } catch (error) {
      await child.kill();
      throw error;
    }
  }

  get exited(): Promise<void> {
    return this.child.exited;
  }

  mark(request: MarkRequest): Promise<Marks> {
    return this.child.request(MARK_TEXT, request);
  }

  embed(phrases: string[]): Promise<number[][]> {
    return this.child.request(EMBED_PHRASES, { phrases });
  }

  stop(): Promise<void> {
    return this.child.kill();
  }
}

export async function withEngine<T>(choice: ModelChoice, work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = await Engine.start(choice);
  try {
    return await work(engine);
  } finally {
    await engine.stop();
  }
}
