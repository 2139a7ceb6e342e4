#!/usr/bin/env bash
# sbatch scripts/annotate.slurm FILE…   Each task of the array writes marks-N.jsonl.
#SBATCH --job-name=outcome-lens
#SBATCH --array=1-32
#SBATCH --cpus-per-task=2
#SBATCH --mem=2G
#SBATCH --time=04:00:00
set -euo pipefail

outcome-lens annotate "$@" --format jsonl --device cpu --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --output "marks-$SLURM_ARRAY_TASK_ID.jsonl"
