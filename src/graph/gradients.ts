import { add } from './arithmetic';
import { zerosLike } from './shapes';
import { ancestry, type Operation, operation, scalar, type Tensor } from './tensor';

/**
 * Reverse-mode differentiation: given the gradient at each of `outputs`, builds the gradient at each of `targets`.
 * Gradients that lead to no target cost nothing, because no output of the graph refers to them.
 */
export function backpropagate(
  outputs: readonly Tensor[],
  seeds: readonly Tensor[],
  targets: readonly Tensor[],
): Tensor[] {
  const gradients = new Map<Tensor, Tensor>();
  const collect = (tensor: Tensor | undefined, gradient: Tensor | undefined): void => {
    if (!tensor || !gradient) return;
    const earlier = gradients.get(tensor);
    gradients.set(tensor, earlier ? add(earlier, gradient) : gradient);
  };
  outputs.forEach((output, index) => collect(output, seeds[index]));

  const sources = new Set(ancestry(outputs).map((tensor) => tensor.source));
  const operations = [...sources].filter((source): source is Operation => source.kind === 'operation');
  for (const { outputs: results, dependencies, backward } of operations.reverse()) {
    const arriving = results.map((result) => gradients.get(result));
    if (arriving.some(Boolean))
      backward?.(arriving, results).forEach((gradient, index) => collect(dependencies[index], gradient));
  }
  return targets.map((target) => gradients.get(target) ?? zerosLike(target));
}

export function gradientsOf(loss: Tensor, targets: readonly Tensor[]): Tensor[] {
  return backpropagate([loss], [scalar(1)], targets);
}

/** `y`, with a gradient for what it was made `from` in place of the one that its operations would give. */
export function withGradient(y: Tensor, from: readonly Tensor[], gradient: (dy: Tensor) => Tensor[]): Tensor {
  return operation('Identity', [y], [y], { dependencies: from, backward: ([dy]) => (dy ? gradient(dy) : []) })[0];
}
