import { seededRandom } from '../../base/random';
import { centroid, dot, unit, type Vector, weightedSum } from '../../base/vectors';

const POWER_ITERATIONS = 100;

/**
 * A map to the plane in which `anchors` are most spread out: their first two principal components. Vectors are scaled
 * to length 1 first, so that distances on the map follow cosine distances.
 */
export function planeOf(anchors: readonly Vector[]): (vector: Vector) => { x: number; y: number } {
  const middle = centroid(anchors.map(unit));
  const centred = (vector: Vector): Vector => unit(vector).map((value, index) => value - middle[index]);
  const points = anchors.map(centred);
  const axes: Vector[] = [];
  for (const name of ['x', 'y']) {
    const random = seededRandom('projection', name);
    let axis: Vector = middle.map(() => random() - 0.5);
    for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
      const stretched = weightedSum(points, (point) => dot(point, axis));
      axis = unit(weightedSum([stretched, ...axes], (vector, index) => (index === 0 ? 1 : -dot(stretched, vector))));
    }
    axes.push(axis);
  }
  return (vector) => {
    const point = centred(vector);
    return { x: dot(point, axes[0]), y: dot(point, axes[1]) };
  };
}
