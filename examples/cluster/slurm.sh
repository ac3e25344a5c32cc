#!/bin/sh
# One shard for each task of a Slurm array. The file needs a seed, and all nodes must see this folder.
#
#   sbatch --wait --array=1-8 examples/cluster/slurm.sh class.toml
#   battleship merge shards/* --out results
#
# To finish shards that were cut short, submit the same array again.
#SBATCH --job-name=battleship
#SBATCH --cpus-per-task=2
#SBATCH --time=01:00:00
set -eu

exec battleship tournament "$1" --jobs "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "shards/$SLURM_ARRAY_TASK_ID"
