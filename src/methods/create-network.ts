import { Tokeniser } from '../encoders/tokeniser';
import type { NetworkArchitecture } from '../protocol/architecture';
import type { Schemes } from '../text/scheme';
import { AbstractNetwork } from './abstract-network';
import type { Network } from './network';

/** All that defines a model, apart from its weights. */
export interface Blueprint {
  architecture: NetworkArchitecture;
  schemes: Schemes;
  /** A tokeniser's definition, or a linear model's n-grams. */
  vocabulary: object;
}

export function createNetwork({ architecture, schemes, vocabulary }: Blueprint): Network {
  if (architecture.kind !== 'abstract') throw new Error('Unknown architecture.');
  return new AbstractNetwork(architecture, schemes, new Tokeniser(vocabulary));
}
