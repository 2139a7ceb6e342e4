import { reshape, shapeOf, zerosLike } from './shapes';
import { ANY, apply, type Tensor } from './tensor';

/** The rows of `table` [rows, width] at `indices`, which may repeat and have any shape. */
export function gather(table: Tensor, indices: Tensor): Tensor {
  const width = table.shape[1];
  return apply('Gather', [table, indices], {
    shape: [...indices.shape, width],
    gradient: (dy) => {
      const updates = reshape(dy, [ANY, width]);
      const targets = apply('Expand', [reshape(indices, [ANY, 1]), shapeOf(updates)], { shape: updates.shape });
      // ScatterND would be quicker, but its threads add to a repeated row in no fixed order.
      return [apply('ScatterElements', [zerosLike(table), targets, updates], { attributes: { reduction: 'add' } })];
    },
  });
}

/** The rows of `grid` [a, b, width] at `places` [rows, 2], none of which repeats. */
export function pick(grid: Tensor, places: Tensor): Tensor {
  return apply('GatherND', [grid, places], {
    shape: [places.shape[0], grid.shape[2]],
    gradient: (dy) => [place(dy, places, grid)],
  });
}

/** The reverse of `pick`: lays rows into zeros, whose first two dimensions are those of `like`. */
export function place(rows: Tensor, places: Tensor, like: Tensor): Tensor {
  return apply('ScatterND', [zerosLike(like, [rows.shape[1]], 2), places, rows], {
    gradient: (dy) => [undefined, undefined, pick(dy, places)],
  });
}
