export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

export function cosineDistance(a: Vector, b: Vector): number {
  return 1 - dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export function weightedSum(vectors: readonly Vector[], weightOf: (vector: Vector, index: number) => number): Vector {
  const sum = new Float64Array(vectors[0].length);
  vectors.forEach((vector, place) => {
    const weight = weightOf(vector, place);
    for (let index = 0; index < sum.length; index++) sum[index] += weight * vector[index];
  });
  return Float32Array.from(sum);
}

export function centroid(vectors: readonly Vector[]): Vector {
  return weightedSum(vectors, () => 1 / vectors.length);
}

export function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}
