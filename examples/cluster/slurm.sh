#!/bin/sh
# One shard for each task of a Slurm array. The file needs a seed, and all nodes must see this folder.
#
#   sbatch --wait --array=1-8 examples/cluster/slurm.sh class.toml
#   battleship merge shards/* --out merged
#
# To finish a shard that was cut short, submit its task again, as with --array=3.
# Further arguments, like --update, are passed on.
#SBATCH --job-name=battleship
#SBATCH --cpus-per-task=2
#SBATCH --time=01:00:00
#SBATCH --signal=B:TERM@120
set -eu

# The first array fixes the number of shards. A task that is submitted again alone is an array of one.
mkdir -p shards
[ -s shards/.count ] || echo "$SLURM_ARRAY_TASK_COUNT" >shards/.count
count=$(cat shards/.count)
task=$SLURM_ARRAY_TASK_ID

# SQLite is not safe on a shared folder, so the games are played on this node's disk and then copied back.
local=$(mktemp -d)
trap 'rm -rf "$local"' EXIT
[ -d "shards/$task" ] || [ ! -d "shards/.$task.old" ] || mv "shards/.$task.old" "shards/$task"
[ ! -d "shards/$task" ] || cp -Rp "shards/$task" "$local/out"

battleship tournament "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$task/${count:-$SLURM_ARRAY_TASK_COUNT}" --out "$local/out" &
runner=$!
trap 'kill "$runner"' TERM INT
status=0
wait "$runner" || status=$?
# A signal ends the first wait early, while the runner still lets its games end.
while kill -0 "$runner" 2>/dev/null; do wait "$runner" || true; done

if [ -d "$local/out" ]; then
    rm -rf "shards/.$task.new" "shards/.$task.old"
    cp -Rp "$local/out" "shards/.$task.new"
    [ ! -d "shards/$task" ] || mv "shards/$task" "shards/.$task.old"
    mv "shards/.$task.new" "shards/$task"
    rm -rf "shards/.$task.old"
fi
exit "$status"
