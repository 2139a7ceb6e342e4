import type { Device } from '../protocol/devices';
import { LOAD_MODELS, type ModelChoice, type ModelInfo } from '../protocol/engine';
import { Child } from './child';

export interface LoadedEngine {
  child: Child;
  info: ModelInfo;
}

/** Starts an engine process on exactly the device that is named. */
export async function loadEngine(
  choice: ModelChoice & { device: Device },
  child: Child = new Child('engine'),
): Promise<LoadedEngine> {
  try {
    return { child, info: await child.request(LOAD_MODELS, choice) };
  } catch (error) {
    await child.kill();
    throw error;
  }
}
